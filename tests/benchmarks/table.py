"""Speed at the table, on the real server over loopback: `uv run python -m tests.benchmarks.table [ROW ...]`.

Things that are compared take turns, so that a busy moment slows both. `--scale` multiplies the combatants,
the hexes, the log and the bestiary, as far as Kaer's limits allow.
"""

import argparse
import asyncio
import os
import platform
import random
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter
from urllib.parse import urljoin

import django

from rules.limits import MAX_COMBATANTS, MAX_MAP_SIDE
from tests import services
from tests.benchmarks.clients import GM, REFRESH, Browser, Screen, Script, attack_and_watch, move_and_watch
from tests.benchmarks.panning import frames_while_panning
from tests.processes import KAER, Server

WARM_UP = 10
# A word in every attack's title, one in a fight of long ago, one in the bestiary, and one that is nowhere.
SEARCHES = {"a common word": "brute", "an old foe": "horror7x", "a creature": "mask", "no match": "obsidiman"}
_CHANGES = (
    ("steps", "attack"),
    ("steps", "damage"),
    ("results", "tests"),
    ("adjust", "physical_defense"),
    ("adjust", "physical_armor"),
)
_ASSET = re.compile(r"""(?:src="|href="|url\("|from "|import ")((?:/static/|\.\.?/)[^"#]+)""")


class Bench:
    """A throwaway installation. This process fills its database; servers of their own answer."""

    def __init__(self, stack, options, **settings):
        self.stack, self.options = stack, options
        self.kaer = [options.python, *KAER[1:]]
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kaer-benchmark-")))
        self.data = self.folder / "data"
        self.settings = {"KAER_DATA_DIR": str(self.data), "KAER_KEEP_BACKUPS": "0", **settings}
        for name in [name for name in os.environ if name.startswith("KAER_")]:
            del os.environ[name]
        os.environ.update(self.settings, DJANGO_SETTINGS_MODULE="campaign.project.settings")
        django.setup()
        from django.core.management import call_command
        from django.db import connection

        from tests.benchmarks import stage

        stack.callback(connection.close)
        call_command("migrate", verbosity=0)
        self.stage = stage

    def server(self, command=None, **settings):
        return Server(command or self.kaer, self.folder / "output", **self.settings | settings)

    def table(self, combatants=20):
        return self.stage.set_table(min(MAX_COMBATANTS, combatants * self.options.scale))

    def map(self, table):
        wider = self.options.scale**0.5
        return self.stage.set_map(table, *(min(MAX_MAP_SIDE, round(side * wider)) for side in (60, 40)))

    def in_turns(self, *works):
        """Each work's times in milliseconds."""
        rounds = [[work().ms for work in works] for _ in range(WARM_UP + self.options.times)]
        return list(zip(*rounds[WARM_UP:], strict=True))


def p95(times):
    return quantiles(times, n=20, method="inclusive")[-1]


def report(what, figure, unit, most=None):
    verdict = "" if most is None else f"at most {most:<5g} {'met' if figure <= most else 'MISSED'}"
    print(f"  {what:<52}{figure:>9.{2 if unit in '×s' else 1}f} {unit:<4}{verdict}", flush=True)


def attack(bench):
    """An attack in a 20-combatant fight, rendered reply included"""
    table, other = bench.table(), bench.table()
    with (
        bench.server() as server,
        bench.server([bench.options.python, "-m", "tests.benchmarks.floor"]) as bare,
    ):
        visitor = Browser(bare, table.gm)
        floors, attacks, calls = bench.in_turns(
            lambda: visitor.ask("/floor/", {}), GM(server, table).attack, Script(server, other).attack
        )
    report("floor, median", median(floors), "ms")
    report("attack, median", median(attacks), "ms")
    report("attack over floor", median(attacks) / median(floors), "×", 3.4)
    report("attack, p95", p95(attacks), "ms", 60)
    report("attack through the API, median", median(calls), "ms")
    report("attack through the API over floor", median(calls) / median(floors), "×", 3.4)


def effects(bench):
    """An attack with five effects on the attacker and five on the target, against a plain one"""
    tables = [replace(table, foes=table.foes[:2] * 7) for table in (bench.table(), bench.table())]
    with bench.server() as server:
        gms = [GM(server, table) for table in tables]
        for foe in tables[1].foes[:2]:
            for does, what in _CHANGES:
                gms[1].act("condition", target=foe, name=f"On {what}", does=does, applies_to=what, amount=1)
        plain, affected = bench.in_turns(*(gm.attack for gm in gms))
    report("plain attack, median", median(plain), "ms")
    report("with ten effects, median", median(affected), "ms")
    report("ten effects over none", median(affected) / median(plain), "×", 1.25)


def phones(bench):
    """From the GM's click to six phones showing it"""
    table = bench.table()

    async def play(server):
        gm, screens = GM(server, table), [Screen(server, table, *phone) for phone in table.phones]
        for screen in screens:
            await screen.open()
        times = []
        for _ in range(WARM_UP + bench.options.times):
            if gm.is_due_a_round:
                await asyncio.to_thread(gm.next_round)
                await asyncio.sleep(0.5)  # The phones show the new round before the next click.
            times.append((await attack_and_watch(gm, screens))[1])
        for screen in screens:
            await screen.close()
        return times[WARM_UP:]

    with bench.server() as server:
        times = run_loop(play(server))
    report("the last phone, median", median(times), "ms")
    report("the last phone, p95", p95(times), "ms", 100)


def moves(bench):
    """On 60 × 40 hexes with 30 tokens, from the GM's drop of one to six phones showing it"""
    table = bench.table(30)
    hexes = bench.map(table)

    async def play(server):
        gm, screens = GM(server, table), [Screen(server, table, *phone) for phone in table.phones]
        for screen in screens:
            await screen.open()
        rounds = range(WARM_UP + bench.options.times)
        figures = [await move_and_watch(gm, screens, table.foes[0], hexes[n % 2]) for n in rounds]
        for screen in screens:
            await screen.close()
        return zip(*figures[WARM_UP:], strict=True)

    with bench.server() as server:
        times, sizes = run_loop(play(server))
    report("the last phone, median", median(times), "ms")
    report("the last phone, p95", p95(times), "ms", 100)
    report("sent to one phone, at most", max(sizes) / 1000, "KB", 20)


def panning(bench):
    """That map on a phone, in Chromium with the processor slowed four times"""
    table = bench.table(30)
    bench.map(table)
    with bench.server() as server:
        frames = frames_while_panning(server, *table.phones[0])
    report(f"one of {len(frames)} frames, median", median(frames), "ms")
    report("a frame, p95", p95(frames), "ms", 34)


def history(bench):
    """With 100,000 log entries and 5,000 creatures, against a small campaign"""
    table, young = bench.stage.set_table(), bench.folder / "young"
    with bench.server() as server:
        gm = GM(server, table)
        for _ in range(14):
            gm.attack()
        gm.next_round()
    # The small campaign has a database of its own, where a scan of a whole table would cost nothing.
    young.mkdir()
    shutil.copy(bench.data / "secret-key", young)
    with (
        closing(sqlite3.connect(bench.data / "kaer.sqlite3")) as source,
        closing(sqlite3.connect(young / "kaer.sqlite3")) as target,
    ):
        source.backup(target)
    bench.stage.age(table, entries=100_000 * bench.options.scale, creatures=5_000 * bench.options.scale)
    works = {
        "attack": GM.attack,
        "dashboard": lambda gm: gm.ask(table.home, headers={}),
        **{
            f"search for {what}": lambda gm, word=word: gm.ask(f"{table.home}search/?q={word}", headers={})
            for what, word in SEARCHES.items()
        },
    }
    with bench.server(KAER_DATA_DIR=young) as small, bench.server() as large:
        gms = GM(small, table), GM(large, table)
        for name, work in works.items():
            before, after = bench.in_turns(*(lambda gm=gm, work=work: work(gm) for gm in gms))
            report(f"{name}, small, median", median(before), "ms")
            is_search = "search" in name
            report(f"{name}, large, median", median(after), "ms", 100 if is_search else None)
            if not is_search:
                report(f"{name}, large over small", median(after) / median(before), "×", 1.25)


def crowd(bench):
    """An encounter of 200 against one of 20"""
    tables = bench.stage.set_table(20), bench.stage.set_table(200)
    with bench.server() as server:
        few, many = bench.in_turns(*(GM(server, table).attack for table in tables))
    report("attack among 20, median", median(few), "ms")
    report("attack among 200, median", median(many), "ms")
    report("200 over 20", median(many) / median(few), "×", 10)


def sheet(bench):
    """A phone's first load of its sheet"""
    session, path = bench.table().phones[0]
    with bench.server() as server:
        phone, replies, wanted = Browser(server, session), {}, [path]
        while wanted:
            if (address := wanted.pop()) not in replies:
                replies[address] = phone.ask(address, headers={})
                wanted += [urljoin(address, link) for link in _ASSET.findall(replies[address].text)]
        refetch = phone.ask(path)  # The socket's first "changed".
    assets = {address: reply.headers for address, reply in replies.items() if address != path}
    texts = [a for a in assets if not a.endswith(".woff2") and len(replies[a].text) > 1000]
    size = refetch.size + sum(reply.size for reply in replies.values())
    report(f"the page, one refresh and {len(assets)} files", size / 1000, "KB", 150)
    report("files not compressed", sum("content-encoding" not in assets[a] for a in texts), "", 0)
    report(
        "files not cached for good",
        sum("immutable" not in h["cache-control"] for h in assets.values()),
        "",
        0,
    )


def laptop(bench):
    """Laptop mode"""
    table, starts = bench.table(), []
    for _ in range(6):
        began = perf_counter()
        with bench.server() as server:
            Browser(server, table.gm).ask(table.home, headers={})
            starts.append(perf_counter() - began)
    with bench.server() as server, ThreadPoolExecutor(len(table.phones)) as pool:
        gm, looks = GM(server, table), [(Browser(server, session), path) for session, path in table.phones]
        for _ in range(bench.options.times):
            gm.attack()
            list(pool.map(lambda look: look[0].ask(look[1], headers=REFRESH), looks))
        resident = int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)]))
    report("from a later start to the dashboard, median of 5", median(starts[1:]), "s", 2)
    report(f"resident after {bench.options.times} attacks seen by six phones", resident / 1024, "MB", 120)


def club(bench):
    """Club mode: tables of six sockets, each acting every 10 s, on two workers"""
    tables = [bench.table() for _ in range(bench.options.tables)]
    replies, shown, errors = [], [], []

    async def play(gm, screens, first):
        for turn in range(bench.options.seconds // 10):
            await asyncio.sleep(first + 10 * turn - perf_counter())
            try:
                reply, ms = await attack_and_watch(gm, screens)
                replies.append(reply.ms)
                shown.append(ms)
            except (AssertionError, OSError, TimeoutError) as error:
                errors.append(error)

    async def evening(server, gms):
        seated = [[Screen(server, table, *phone) for phone in table.phones] for table in tables]
        for screens in seated:
            await asyncio.gather(*(screen.open() for screen in screens))
        chance, evenly = random.Random(1), [10 * n / len(tables) for n in range(len(tables))]
        offsets = [chance.uniform(0, 10) for _ in tables] if bench.options.bunched else evenly
        firsts = [perf_counter() + 1 + offset for offset in offsets]
        await asyncio.gather(*map(play, gms, seated, firsts))
        everyone = [screen for screens in seated for screen in screens]
        errors.extend(task for screen in everyone for task in screen.tasks if task.done())
        await asyncio.gather(*(screen.close() for screen in everyone))

    with bench.server([*bench.kaer, "serve", "--workers", "2"]) as server:
        gms = [GM(server, table) for table in tables]
        for gm in gms:
            gm.ask(gm.table.page, headers={})  # Each GM has the page open, as each phone has.
        run_loop(evening(server, gms))
    report(f"the reply to {len(replies)} attacks at {len(tables)} tables, p95", p95(replies), "ms", 250)
    report("the last of six phones, median", median(shown), "ms")
    report("the last of six phones, p95", p95(shown), "ms", 250)
    report("errors", len(errors), "", 0)
    report("lost updates", sum(bench.stage.lost_updates(gm.table, gm.attacks) for gm in gms), "", 0)


def run_loop(work):
    with asyncio.Runner() as runner:
        # A thread for each request in flight, so that none waits on this side.
        runner.get_loop().set_default_executor(ThreadPoolExecutor(700))
        return runner.run(work)


ROWS = {
    row.__name__: row
    for row in (attack, effects, phones, moves, panning, history, crowd, sheet, laptop, club)
}


def processor_ticks():
    """On Linux. The last is the time stolen from a virtual machine, which spoils every figure."""
    stat = Path("/proc/stat")
    return [int(ticks) for ticks in stat.read_text().split()[1:9]] if stat.exists() else []


def measure(row, options):
    print(row.__doc__, flush=True)
    with ExitStack() as stack:
        settings = {}
        if row is club:
            settings["KAER_DATABASE_URL"] = stack.enter_context(services.postgres())
            settings["KAER_REDIS_URL"] = stack.enter_context(services.Redis()).url
        before = processor_ticks()
        row(Bench(stack, options, **settings))
        if spent := [now - then for now, then in zip(processor_ticks(), before, strict=True)]:
            report("processor time that the host took away", 100 * spent[-1] / sum(spent), "%")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)}; default: all")
    for name, default, allowed in (
        ("times", 140, range(5, 2001)),
        ("tables", 100, range(2, 201)),
        ("seconds", 60, range(10, 601)),
        ("scale", 1, range(1, 11)),
    ):
        bounds = f"{allowed[0]}..{allowed[-1]}"
        parser.add_argument(f"--{name}", type=int, default=default, choices=allowed, metavar=bounds)
    parser.add_argument("--bunched", action="store_true", help="tables start at random, not evenly spread")
    parser.add_argument("--language", choices=["en", "de"], default="en", help="of all the browsers")
    parser.add_argument("--python", default=sys.executable, help="the one that runs the servers")
    options = parser.parse_args()
    Browser.language = options.language
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"there is no row named {unknown.pop()}")
    if len(options.rows) == 1:
        try:
            return measure(ROWS[options.rows[0]], options)
        except services.Missing as error:
            sys.exit(f"  not measured: {error}")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}", flush=True)
    # A process for each row, since Django is set up for one installation only.
    passed_on = ("times", "tables", "seconds", "scale", "language", "python")
    sizes = [f"--{name}={getattr(options, name)}" for name in passed_on]
    sizes += ["--bunched"] * options.bunched
    runs = [
        subprocess.run([sys.executable, "-m", __spec__.name, row, *sizes]) for row in options.rows or ROWS
    ]
    sys.exit(max(run.returncode != 0 for run in runs))


if __name__ == "__main__":
    main()
