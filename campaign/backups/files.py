"""Writing a backup file, and checking and unpacking one."""

import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from campaign.backups import databases
from campaign.backups.scratch import scratch
from campaign.backups.storage import is_unwritable
from campaign.backups.versions import SchemaVersion

FORMAT = 1
MANIFEST, DATABASE, KEY, UPLOADS = "kaer-backup.json", "kaer.sqlite3", "secret-key", "uploads"
# What zipfile raises for a torn, encrypted or strangely compressed file.
_UNREADABLE = (BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError)


@dataclass(frozen=True)
class Manifest:
    format: int
    made: datetime
    files: list[str]


def backups_folder() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    return folder


def stamped(kind: str, suffix: str = ".zip") -> Path:
    """A name that sorts by time."""
    return backups_folder() / f"{kind}-{timezone.now():%Y-%m-%d-%H%M%S-%f}{suffix}"


def uploads_in(folder: Path) -> list[str]:
    found = (folder / UPLOADS).rglob("*")
    return sorted(path.relative_to(folder).as_posix() for path in found if path.is_file())


def is_backup(file: Path) -> bool:
    with suppress(*_UNREADABLE), ZipFile(file) as archive:
        return MANIFEST in archive.namelist()
    return False


def write_backup(target: Path) -> Path:
    """The file appears whole, or not at all."""
    with scratch(target.parent) as work, _snapshot(work) as database:
        partial = work / "backup.part"
        partial.touch(mode=0o600)
        with partial.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                _fill(archive, database)
            file.flush()
            os.fsync(file.fileno())
        return partial.replace(target)


@contextmanager
def _snapshot(spare: Path) -> Iterator[Path]:
    """In the data folder if it can be: the backup may go to a network disk, which SQLite can't lock."""
    with ExitStack() as stack:
        try:
            database = stack.enter_context(scratch(backups_folder())) / DATABASE
            databases.snapshot(database)
        except Exception as error:
            if not is_unwritable(error):
                raise
            stack.close()
            databases.snapshot(database := spare / DATABASE)
        yield database


def _fill(archive: ZipFile, database: Path) -> None:
    archive.write(database, DATABASE)
    # Sessions are signed with the key, and a player's phone has no other way back in.
    archive.writestr(KEY, settings.SECRET_KEY)
    # After the database, so that every upload that it names is already there.
    for name in uploads_in(settings.DATA_DIR):
        with suppress(FileNotFoundError):
            archive.write(settings.DATA_DIR / name, name, ZIP_STORED)
    archive.writestr(MANIFEST, msgspec.json.encode(Manifest(FORMAT, timezone.now(), archive.namelist())))


def unpack(file: Path, folder: Path) -> Manifest:
    """Lay the backup out as a data folder, and refuse it unless every part is sound."""
    if not is_backup(file):
        raise CommandError(f"{file} is not a Kaer backup, or is cut short.")
    try:
        with ZipFile(file) as archive:
            written = archive.read(MANIFEST)
            if msgspec.json.decode(written, type=_Format).format > FORMAT:
                raise CommandError(f"{file} is from a newer version of Kaer. Upgrade Kaer to open it.")
            manifest = msgspec.json.decode(written, type=Manifest)
            _extract(archive, manifest.files, folder)
        databases.check(folder / DATABASE)
    except (*_UNREADABLE, msgspec.MsgspecError, databases.Damaged) as error:
        raise CommandError(f"{file} is damaged: {error}") from error
    with databases.opened(folder / DATABASE) as database:
        standing = SchemaVersion(database)
        standing.refuse_if_newer(str(file))
        if standing.is_empty:
            raise CommandError(f"{file} is damaged: its database is empty")
    return manifest


@dataclass(frozen=True)
class _Format:
    format: int


def _extract(archive: ZipFile, names: list[str], folder: Path) -> None:
    if missing := {DATABASE, KEY, *names} - (set(archive.namelist()) & set(names)):
        raise BadZipFile(f"it lacks {min(missing)}")
    for name in set(names) - {DATABASE, KEY}:
        if not (folder / name).resolve().is_relative_to(folder.resolve() / UPLOADS):
            raise BadZipFile(f"{name} has no place in a backup")
    size = sum(archive.getinfo(name).file_size for name in names)
    if size > shutil.disk_usage(folder).free:
        raise CommandError(f"the backup unpacks to {size // 10**6} MB, and the disk has less free.")
    archive.extractall(folder, names)  # This checks each file against its checksum.
    if not (key := (folder / KEY).read_bytes().strip()) or not key.isascii():
        raise BadZipFile("its secret key is unreadable")
