"""Finding an archive's files in a zip file. Nothing here needs Django to be set up."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

MANIFEST = "kaer-campaign.json"
ADVENTURE_MANIFEST = "kaer-adventure.json"
CUT_SHORT = (BadZipFile, zlib.error, EOFError, NotImplementedError)
_FROM_WINDOWS = ("Thumbs.db", "desktop.ini")


def members_of(archive: ZipFile, called: str = MANIFEST) -> dict[str, ZipInfo]:
    """By their paths from the manifest's folder: Safari unzips a download, and its user zips the folder."""
    paths = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
    files = {path: member for path, member in paths.items() if not _is_from_the_system(path)}
    manifest = next((path for path in files if PurePosixPath(path).name == called), "")
    return {path.removeprefix(manifest.removesuffix(called)): member for path, member in files.items()}


def _is_from_the_system(path: str) -> bool:
    """A folder's own entry, or what Finder and Explorer keep beside people's files."""
    # Obsidian's settings and trash are hidden folders too.
    is_hidden = any(part.startswith(".") and part != ".." for part in PurePosixPath(path).parts)
    return path.endswith("/") or is_hidden or PurePosixPath(path).name in _FROM_WINDOWS


def is_note(path: str) -> bool:
    return path.lower().endswith((".md", ".markdown"))


def is_for_the_journal(file: IO[bytes]) -> bool:
    """An adventure, or a zip of Markdown files."""
    found = False
    with suppress(*CUT_SHORT, ValueError), ZipFile(file) as opened:
        paths = members_of(opened, ADVENTURE_MANIFEST)
        found = MANIFEST not in members_of(opened) and (
            ADVENTURE_MANIFEST in paths or any(map(is_note, paths))
        )
    file.seek(0)
    return found


def is_archive(file: IO[bytes], name: str) -> bool:
    """Any zip file but a workbook, so that a wrong one is told what an archive lacks."""
    start = file.read(64)
    found = b"rows/" in start  # For one that is cut short.
    with suppress(*CUT_SHORT, ValueError), ZipFile(file) as opened:
        found = MANIFEST in members_of(opened)
    file.seek(0)
    return start.startswith(b"PK") and (found or name.lower().endswith(".zip"))


def holds_archive(path: Path) -> bool:
    return _holds(path, lambda file: not is_for_the_journal(file) and is_archive(file, path.name))


def holds_entries(path: Path) -> bool:
    return _holds(path, is_for_the_journal)


def _holds(path: Path, test: Callable[[IO[bytes]], bool]) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return test(file)
