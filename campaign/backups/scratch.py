"""Folders for unfinished work, and clearing away those that a killed Kaer left."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

_PREFIX = "kaer-unfinished-"  # It may be among the user's own files.
_LOCK = "in-use"  # The system lets go of it however its holder ends.


@contextmanager
def scratch(parent: Path) -> Iterator[Path]:
    sweep(parent)
    with TemporaryDirectory(prefix=_PREFIX, dir=parent) as folder, ExitStack() as held:
        with suppress(OSError):  # Some network shares have no locks. Nothing is swept away there.
            held.enter_context(FileLock(Path(folder, _LOCK)))
        yield Path(folder)


def sweep(parent: Path) -> None:
    for left in parent.glob(f"{_PREFIX}*/"):
        with suppress(OSError):  # In use, or not ours to remove.
            with FileLock(left / _LOCK, blocking=False):
                pass
            shutil.rmtree(left)
