"""The backups that Kaer makes by itself on SQLite.

Each kind is counted apart, so that an evening of restarts pushes out no earlier day.
"""

import logging
import threading
import time
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from campaign.backups.files import stamped, write_backup
from campaign.backups.scratch import sweep
from campaign.models import Campaign

KEPT_FROM_UPGRADES = KEPT_FROM_NIGHTS = 5
KEPT_FROM_STOPS = 3
_FIRST_LOOK, _NEXT_LOOK = 3, 10 * 60  # Seconds. The first lets the start finish.

_one_at_a_time = threading.Lock()  # So a stop also waits for the backup that is under way.

logger = logging.getLogger(__name__)


def before_migrating() -> Path:
    return _add("before-upgrade", KEPT_FROM_UPGRADES)


def daily() -> None:
    if not any(settings.DATA_DIR.glob(f"backups/daily-{timezone.now():%Y-%m-%d}-*.zip")):
        _try_to_add("daily", settings.KAER_KEEP_BACKUPS)


def every_day() -> None:
    """For a thread. It looks often, since a laptop sleeps through any long wait."""
    time.sleep(_FIRST_LOOK)
    sweep(settings.DATA_DIR / "backups")
    while True:
        daily()
        connection.close()
        time.sleep(_NEXT_LOOK)


def after_night() -> None:
    """Once the night's end is saved, and in a thread, so that the GM doesn't wait for it."""

    def back_up() -> None:
        _try_to_add("night", KEPT_FROM_NIGHTS)
        connection.close()

    transaction.on_commit(threading.Thread(target=back_up, name="backup").start, robust=True)


def on_stopping() -> None:
    _try_to_add("stop", KEPT_FROM_STOPS)


def _try_to_add(kind: str, keep: int) -> None:
    try:
        if connection.vendor == "sqlite" and settings.KAER_KEEP_BACKUPS and Campaign.objects.exists():
            _add(kind, keep)
    except Exception as error:  # A full disk must not end the game, or tomorrow's backup.
        logger.error("kaer: the %s backup failed: %s", kind, error)


def _add(kind: str, keep: int) -> Path:
    with _one_at_a_time:
        made = write_backup(stamped(kind))
        # The new one is kept whatever its name, in case the clock has been set back.
        others = sorted(set(made.parent.glob(f"{kind}-*.zip")) - {made}, reverse=True)
        for old in others[keep - 1 :]:
            old.unlink()
    return made
