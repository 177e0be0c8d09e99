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

from campaign.backups import access, databases
from campaign.backups.files import (
    DATABASE,
    KEY,
    UPLOADS,
    backups_folder,
    stamped,
    unpack,
    uploads_in,
    write_backup,
)
from campaign.backups.scratch import scratch
from campaign.backups.versions import SchemaVersion
from campaign.cache.stamps import revise
from campaign.live import notify
from campaign.models import Campaign


@dataclass(frozen=True)
class Restored:
    made: datetime
    set_aside: Path | None
    needs_restart: bool
    kept_access: bool


def restore(file: Path) -> Restored:
    """Nothing of the installation is touched until the backup is checked and up to date."""
    with scratch(backups_folder()) as staged:  # Usually on the disk that the uploads are on.
        manifest = unpack(file, staged)
        _migrate(staged)
        uploads, key = uploads_in(staged), (staged / KEY).read_text(encoding="ascii").strip()
        target = databases.live_file()
        made = manifest.made
        set_aside, kept_access = (
            _into_sqlite(staged, made, target) if target else _into_postgres(staged, made)
        )
        shutil.move(staged / KEY, settings.DATA_DIR / KEY)
    # Only now, so that wherever a restore is cut off, the database has its uploads.
    for name in set(uploads_in(settings.DATA_DIR)) - set(uploads):
        (settings.DATA_DIR / name).unlink(missing_ok=True)
    call_command("migrate", verbosity=0, skip_checks=True)  # Installs this version's catalogue.
    revise(Campaign.objects.all())
    notify.start_over()
    needs_restart = (
        set_aside is not None and key != settings.SECRET_KEY
    )  # A running Kaer holds on to its key.
    return Restored(made, set_aside, needs_restart, kept_access)


def _migrate(staged: Path) -> None:
    with databases.opened(staged / DATABASE) as database:
        if not SchemaVersion(database).is_behind:
            return
    # In a process of its own, where no migration can reach the live database or uploads.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("KAER_")}
    environment |= {"KAER_DATA_DIR": str(staged), "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    command = [sys.executable, "-P", "-m", "django", "migrate", "--skip-checks", "--no-backup"]
    run = subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace")
    if run.returncode:
        cause = run.stderr.strip().rpartition("\n")[2]
        raise CommandError(f"the backup can't be brought up to date: {cause}")


def _into_sqlite(staged: Path, made: datetime, target: Path) -> tuple[Path | None, bool]:
    moved = kept = None
    kept_access = False
    try:
        databases.check(target)
        kept = None if _is_new() else stamped("before-restore")
    except databases.Damaged:
        moved = _move_damaged(target)

    def make_way() -> None:
        nonlocal kept_access
        if kept:
            write_backup(kept)
            kept_access = _keep_access(staged, made)  # SQLite starts the copy over when its source changes.
        _add_uploads(staged)

    databases.replace_file(staged / DATABASE, target, first=make_way)
    return moved or kept, kept_access


def _into_postgres(staged: Path, made: datetime) -> tuple[Path | None, bool]:
    was_new = _is_new()
    call_command("migrate", verbosity=0, skip_checks=True)
    with databases.replacing_rows(staged / DATABASE):
        set_aside = None if was_new else write_backup(stamped("before-restore"))
        kept_access = _keep_access(staged, made)
        _add_uploads(staged)
    return set_aside, kept_access


def _keep_access(staged: Path, made: datetime) -> bool:
    """Before the backup goes in, so that there is no moment at which it lets anyone back."""
    with databases.opened(staged / DATABASE) as backup:
        return access.carry_over(backup.alias, made)


def _is_new() -> bool:
    return SchemaVersion(databases.live()).is_empty and not uploads_in(settings.DATA_DIR)


def _move_damaged(database: Path) -> Path:
    """It can't be backed up, but someone may yet mend it."""
    databases.live().close()
    folder = stamped("damaged", suffix="")
    folder.mkdir()
    shutil.copy(settings.DATA_DIR / KEY, folder)
    # The database first: a running Kaer refuses every request from then on.
    for path in (database, Path(f"{database}-wal"), Path(f"{database}-shm"), settings.DATA_DIR / UPLOADS):
        if path.exists():
            shutil.move(path, folder)
    return folder


def _add_uploads(staged: Path) -> None:
    for name in uploads_in(staged):
        (settings.DATA_DIR / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(staged / name, settings.DATA_DIR / name)
