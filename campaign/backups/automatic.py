"""The backups that Kaer makes by itself on SQLite: before a migration, and on each day that it runs."""

import logging
import shutil
import time
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from campaign.backups.files import SCRATCH, backups_folder, stamped, write_backup
from campaign.models import Campaign

KEPT_FROM_UPGRADES = 5
_FIRST_LOOK, _NEXT_LOOK = 3, 10 * 60  # Seconds. The first lets the start finish.
_ABANDONED = 24 * 60 * 60

logger = logging.getLogger(__name__)


def before_migrating() -> Path:
    return _add("before-upgrade", KEPT_FROM_UPGRADES)


def daily() -> None:
    made_today = any(backups_folder().glob(f"daily-{timezone.now():%Y-%m-%d}-*.zip"))
    if settings.KAER_KEEP_BACKUPS and not made_today and Campaign.objects.exists():
        _add("daily", settings.KAER_KEEP_BACKUPS)


def every_day() -> None:
    """For a thread. It looks often, since a laptop sleeps through any long wait."""
    time.sleep(_FIRST_LOOK)
    while True:
        try:
            daily()
        except Exception as error:  # A full disk must not end the game, or tomorrow's backup.
            logger.error("kaer: the daily backup failed: %s", error)
        finally:
            connection.close()
        time.sleep(_NEXT_LOOK)


def _add(kind: str, keep: int) -> Path:
    made = write_backup(stamped(kind))
    # The new one is kept whatever its name, in case the clock has been set back.
    others = sorted(set(made.parent.glob(f"{kind}-*.zip")) - {made}, reverse=True)
    for old in others[keep - 1 :]:
        old.unlink()
    _sweep()
    return made


def _sweep() -> None:
    """What was left by a Kaer that stopped in the middle of a backup."""
    for path in backups_folder().glob(f"{SCRATCH}*"):
        if time.time() - path.stat().st_mtime > _ABANDONED:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
