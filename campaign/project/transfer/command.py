"""`kaer import`."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

import msgspec
from django.core.management import CommandError
from django.db import transaction
from django.forms import model_to_dict

from campaign.campaigns import editing
from campaign.errors import Refused
from campaign.files.duplicates import Duplicates
from campaign.files.sources import MAX_BYTES, Source, check_size
from campaign.models import Article, Campaign, Seat, User
from campaign.project.adventures.zips import read_entries
from campaign.project.archive.members import holds_archive, holds_entries
from campaign.project.archive.unpack import refusing_damage, unpack
from campaign.project.transfer.contents import read
from campaign.project.transfer.preview import Preview, character_figures
from campaign.project.transfer.store import store_tables
from characters.actors.party import in_play, load_characters
from characters.importing.files import is_character_file
from characters.importing.store import enlist_hero, rehearse
from rules.editions.rulesets import ED4


class _Counter:
    """On a terminal, one line that counts up. In a log, a line every so often."""

    _LOGGED_EVERY = 1000

    def __init__(self, doing: str, total: int = 0) -> None:
        self.doing, self.done, self.of = doing, 0, f" of {total:,}" if total else ""

    def __call__(self, count: int) -> None:
        before, self.done = self.done, self.done + count
        if sys.stderr.isatty():
            print(f"\033[K{self.doing} {self.done:,}{self.of}", end="\r", file=sys.stderr, flush=True)
        elif before // self._LOGGED_EVERY != self.done // self._LOGGED_EVERY:
            print(f"{self.doing} {self.done:,}{self.of}", file=sys.stderr, flush=True)


def run(options: argparse.Namespace, prepare: Callable[[], None]) -> None:
    try:
        if holds_archive(options.file):
            prepare()
            _import_archive(options)
            return
        if holds_entries(options.file):
            prepare()
            _import_entries(options)
            return
        source = _source(options.file)
        if options.campaign or not options.dry_run or is_character_file(source):
            prepare()
        (_show if options.dry_run else _import)(options, source)
    except Refused as refusal:
        raise CommandError(str(refusal)) from refusal
    finally:
        if sys.stderr.isatty():
            print("\033[K", end="", file=sys.stderr)


def _source(path: Path) -> Source:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    check_size(path.name, len(data))
    return Source(path.name, data)


def _print_json(document: object) -> None:
    sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(document)) + b"\n")


def _show(options: argparse.Namespace, source: Source) -> None:
    gm = _gm_of(options.campaign) if options.campaign else None
    progress = _Counter("Reading") if sys.stderr.isatty() else lambda count: None
    contents = read(source, progress, campaign=gm.campaign if gm else None)
    enlisted = None
    if contents.hero:
        with transaction.atomic():
            by = gm or Campaign.objects.create(ruleset=contents.hero.ruleset).seats.create(role=Seat.Role.GM)
            enlisted = rehearse(by, contents.hero, lambda comparison: not options.derived)
            transaction.set_rollback(True)
    _print_json(Preview(gm.campaign if gm else None, contents, enlisted).as_json())


def _import(options: argparse.Namespace, source: Source) -> None:
    gm = _gm_of(options.campaign)
    contents = read(source, _Counter("Reading"), campaign=gm.campaign)
    warnings = Preview(gm.campaign, contents).all_warnings
    with editing(gm.campaign_id) as campaign:
        if contents.hero:
            enlisted = enlist_hero(gm, contents.hero, lambda comparison: not options.derived)
            warnings = Preview(campaign, contents, enlisted).all_warnings
            summary = f"Imported {enlisted.actor.name}."
        else:
            counter = _Counter("Storing", contents.size)
            summary = store_tables(campaign, contents, Duplicates(options.duplicates), counter)
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)
    print(summary)


def _gm_of(name: str | None, *, with_steps: bool = True) -> Seat:
    gms = (
        Seat.objects.unarchived("campaign")
        .filter(role=Seat.Role.GM, is_second_gm=False)
        .select_related("campaign")
    )
    seats = {seat.campaign: seat for seat in gms if seat.campaign.rules.uses_steps or not with_steps}
    named = [each for each in seats if not name or name.casefold() in (each.name.casefold(), str(each.pk))]
    if not seats:
        raise CommandError("there is no campaign with steps to import into. Start one, or use --dry-run.")
    if len(named) != 1:
        choices = ", ".join(f"“{each}” ({each.pk})" for each in named or seats)
        raise CommandError(f"give --campaign the name or id of one of these: {choices}.")
    return seats[named[0]]


def _import_entries(options: argparse.Namespace) -> None:
    if options.dry_run and not options.campaign:  # Its database is in memory.
        gm = Campaign.objects.create(ruleset=ED4.key).seats.create(role=Seat.Role.GM)
    else:
        gm = _gm_of(options.campaign, with_steps=False)
    with options.file.open("rb") as file, refusing_damage():
        incoming = read_entries(file, gm)
        if options.dry_run:
            texts = [
                model_to_dict(one, ["title", "kind", "tags", "text", "gm_text"])
                for one in incoming.rows[Article]
            ]
            _print_json({"adds": incoming.listed, "entries": texts, "warnings": incoming.warnings})
            return
        incoming.store(_Counter("Storing pictures", len(incoming.pictures)))
    for warning in incoming.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    print(f"Imported {', '.join(f'{len(names):,} × {kind}' for kind, names in incoming.listed.items())}.")


def _import_archive(options: argparse.Namespace) -> None:
    with options.file.open("rb") as file:
        if not options.dry_run:
            campaign = unpack(file, _account(options.gm), _Counter("Storing"))
            print(f"Imported the campaign {campaign} ({campaign.pk}).")
            return
        with transaction.atomic():
            campaign = unpack(file, None)
            found = {
                "name": campaign.name,
                "ruleset": campaign.ruleset,
                "log_entries": campaign.entries.count(),
            }
            heroes = in_play(load_characters(campaign))
            document = {
                "campaign": found,
                "characters": [character_figures(hero, campaign.ruleset) for hero in heroes],
                "creatures": [model_to_dict(row, exclude=["campaign"]) for row in campaign.creatures.all()],
                "warnings": [],
            }
            transaction.set_rollback(True)
    _print_json(document)


def _account(username: str | None) -> User:
    accounts = User.objects.filter(is_active=True, is_guest=False)
    named = list(accounts.filter(username=username) if username else accounts)
    if not accounts:
        raise CommandError("there is no account to run the campaign. Start Kaer once and make one.")
    if len(named) != 1:
        raise CommandError(f"give --gm one of these: {', '.join(user.username for user in accounts)}.")
    return named[0]
