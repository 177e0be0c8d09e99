"""Putting a backup in place of the installation."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command

from campaign import live
from campaign.backups import databases
from campaign.backups.files import DATABASE, KEY, UPLOADS, scratch, stamped, unpack, uploads_in, write_backup
from campaign.backups.versions import Standing
from campaign.models import Campaign
from campaign.revisions import revise


@dataclass(frozen=True)
class Restored:
    made: datetime
    set_aside: Path | None
    needs_restart: bool


def restore(file: Path) -> Restored:
    """Nothing of the installation is touched until the backup is checked and up to date."""
    with scratch() as staged:
        manifest = unpack(file, staged)
        _migrate(staged)
        uploads, key = uploads_in(staged), (staged / KEY).read_text(encoding="ascii").strip()
        target = databases.live_file()
        set_aside = _into_sqlite(staged, target) if target else _into_postgres(staged)
        (staged / KEY).replace(settings.DATA_DIR / KEY)
    # Only now, so that wherever a restore is cut off, the database has its uploads.
    for name in set(uploads_in(settings.DATA_DIR)) - set(uploads):
        (settings.DATA_DIR / name).unlink(missing_ok=True)
    call_command("migrate", verbosity=0, skip_checks=True)  # Installs this version's catalogue.
    revise(Campaign.objects.all())
    live.start_over()
    # A running Kaer holds on to its key, and to a damaged database even once that is moved away.
    needs_restart = set_aside is not None and (key != settings.SECRET_KEY or set_aside.is_dir())
    return Restored(manifest.made, set_aside, needs_restart)


def _migrate(staged: Path) -> None:
    with databases.opened(staged / DATABASE) as database:
        if not Standing(database).is_behind:
            return
    # In a process of its own, where no migration can reach the live database or uploads.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("KAER_")}
    environment |= {"KAER_DATA_DIR": str(staged), "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    command = [sys.executable, "-P", "-m", "django", "migrate", "--skip-checks", "--no-backup"]
    run = subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace")
    if run.returncode:
        cause = run.stderr.strip().rpartition("\n")[2]
        raise CommandError(f"the backup can't be brought up to date: {cause}")


def _into_sqlite(staged: Path, target: Path) -> Path | None:
    moved = kept = None
    try:
        databases.check(target)
        kept = None if _is_new() else stamped("before-restore")
    except databases.Damaged:
        moved = _move_damaged(target)

    def make_way() -> None:
        if kept:
            write_backup(kept)
        _add_uploads(staged)

    databases.replace_file(staged / DATABASE, target, first=make_way)
    return moved or kept


def _into_postgres(staged: Path) -> Path | None:
    was_new = _is_new()
    call_command("migrate", verbosity=0, skip_checks=True)
    with databases.replacing_rows(staged / DATABASE):
        set_aside = None if was_new else write_backup(stamped("before-restore"))
        _add_uploads(staged)
    return set_aside


def _is_new() -> bool:
    return Standing(databases.live()).is_empty and not uploads_in(settings.DATA_DIR)


def _move_damaged(database: Path) -> Path:
    """It can't be backed up, but someone may yet mend it."""
    databases.live().close()
    folder = stamped("damaged", suffix="")
    folder.mkdir()
    shutil.copy(settings.DATA_DIR / KEY, folder)
    for path in (settings.DATA_DIR / UPLOADS, *(Path(f"{database}{end}") for end in ("-wal", "-shm", ""))):
        if path.exists():
            shutil.move(path, folder)
    return folder


def _add_uploads(staged: Path) -> None:
    for name in uploads_in(staged):
        (settings.DATA_DIR / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(staged / name, settings.DATA_DIR / name)
