"""How long a bestiary takes to import: `uv run python -m tests.benchmarks.importing`.

Each figure is one run of the real `kaer import` command into a new campaign, start-up included.
"""

import csv
import os
import platform
import subprocess
import sys
import tempfile
import time
from io import StringIO
from pathlib import Path

from openpyxl import Workbook

from tests.processes import ROOT, environment

FILES = ROOT / "tests" / "importing" / "files"
SIZES = (1, 2500, 5000, 10_000)
KAER = [sys.executable, "-c", "from campaign.project.cli import main; main()"]
START_CAMPAIGN = (
    "from campaign.models import Campaign; Campaign.objects.create(name={name!r}).seats.create(role='gm')"
)


def table(count):
    header, *rows = csv.reader(StringIO((FILES / "creatures.csv").read_text(encoding="utf-8")))
    return [header, *([f"Beast {n}", *rows[n % len(rows)][1:]] for n in range(count))]


def write_csv(path, count):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(table(count))


def write_workbook(path, count):
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in table(count):
        sheet.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save(path)


def write_stat_blocks(path, count):
    block = (FILES / "third_edition.txt").read_text(encoding="utf-8").partition("=====")[0]
    path.write_text(
        "".join(block.replace("Flint Hound", f"Beast {n}") for n in range(count)), encoding="utf-8"
    )


def kaer(folder, *arguments):
    started, settings = time.perf_counter(), environment(KAER_DATA_DIR=folder)
    done = subprocess.run(
        [*KAER, *map(str, arguments)], cwd=ROOT, env=settings, capture_output=True, check=True
    )
    return time.perf_counter() - started, done.stdout.decode()


def processor_time():
    """On a busy machine, this is the steadier figure."""
    return os.times().children_user + os.times().children_system


def main():
    print(f"{platform.machine()}, Python {platform.python_version()}, SQLite. Seconds (processor seconds):")
    print(f"{'':12}", *(f"{size:>14,}" for size in SIZES))
    for kind, write in (("CSV", write_csv), ("Excel", write_workbook), ("Stat blocks", write_stat_blocks)):
        with tempfile.TemporaryDirectory() as folder:
            kaer(folder, "manage", "migrate")
            print(f"{kind:12}", end="")
            for size in SIZES:
                write(path := Path(folder) / "bestiary", size)
                kaer(folder, "manage", "shell", "-c", START_CAMPAIGN.format(name=str(size)))
                before = processor_time()
                seconds, said = kaer(folder, "import", path, "--campaign", size)
                assert said.startswith(f"Imported {size:,} creature"), said
                print(f" {seconds:7.1f} ({processor_time() - before:4.1f})", end="", flush=True)
            print()


if __name__ == "__main__":
    main()
