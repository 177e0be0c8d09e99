"""The options of `kaer import`. Nothing here needs Django to be set up."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path

import django

from campaign.project.archive.members import holds_archive


def add_parser(
    commands: "argparse._SubParsersAction[argparse.ArgumentParser]", prepare: Callable[[], None]
) -> None:
    """`prepare` sets Django up and migrates the database."""
    parser = commands.add_parser(
        "import",
        help="import stat blocks, a spreadsheet, a hero, an adventure, Markdown notes or a campaign archive",
    )
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument(
        "--dry-run", action="store_true", help="print what is read as JSON, and store nothing"
    )
    parser.add_argument("--campaign", metavar="NAME", help="its name or id; needed if there are several")
    parser.add_argument(
        "--duplicates", choices=["skip", "replace", "add"], default="skip", help="default: skip"
    )
    parser.add_argument(
        "--derived", action="store_true", help="use Kaer's figures where a hero's file has others"
    )
    parser.add_argument(
        "--gm", metavar="USERNAME", help="who runs an archive's campaign; needed if there are several"
    )
    parser.set_defaults(run=lambda options: _run(options, prepare))


def _run(options: argparse.Namespace, prepare: Callable[[], None]) -> None:
    if options.dry_run and (not options.campaign or holds_archive(options.file)):
        os.environ["KAER_DATABASE_URL"] = "sqlite:///:memory:"  # The installation's is not even opened.
    django.setup()
    from campaign.project.transfer.command import run

    run(options, prepare)
