"""Opening an archive. Nothing is ever unpacked to a path that the archive names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec
from django.utils.translation import gettext as _

from campaign.files.sources import Unreadable
from campaign.files.text import quoted, thousands
from campaign.project.archive.contents import (
    MAX_MEGABYTES,
    VERSION,
    Model,
    archived,
    picture_name,
    table_name,
)
from campaign.project.archive.members import MANIFEST, is_for_the_journal, members_of
from campaign.project.archive.upgrades import upgrade_row

MAX_ROWS = 1_000_000
MAX_ROW_MEGABYTES = 16
_MEMBER = re.compile(r"kaer-\w+\.json|rows/\w+\.\w+\.jsonl|pictures/[0-9a-f-]{36}\.webp")


@dataclass
class _Manifest:
    format: str
    version: int
    rows: dict[str, int] = field(default_factory=dict)
    ruleset: str = ""  # Of an adventure.


def _too_large() -> Unreadable:
    return Unreadable(
        _("The archive is over the limit of %(limit)s MB once unpacked.") % {"limit": MAX_MEGABYTES}
    )


def opened(file: IO[bytes]) -> ZipFile:
    if file.seek(0, 2) > MAX_MEGABYTES * 2**20:
        raise _too_large()
    archive = ZipFile(file)
    # zipfile never reads past a member's stated size, so these sizes can be trusted.
    if sum(member.file_size for member in archive.infolist()) > MAX_MEGABYTES * 2**20:
        raise _too_large()
    return archive


class Reader:
    def __init__(self, file: IO[bytes], called: str = MANIFEST) -> None:
        self._zip = opened(file)
        self.members = members_of(self._zip, called)
        if called not in self.members and is_for_the_journal(file):
            raise Unreadable(_("That file goes into a campaign: open one, then Menu → Import and export."))
        self._check_members(called)
        with self.open(called) as member:
            manifest = msgspec.json.decode(member.read(2**20), type=_Manifest)
        if f"{manifest.format}.json" != called or not 1 <= manifest.version <= VERSION:
            raise Unreadable(
                _("The archive's format is version %(version)s, and this Kaer reads 1 to %(latest)s.")
                % {"version": manifest.version, "latest": VERSION}
            )
        self.ruleset = manifest.ruleset
        self.counts, self.is_old = manifest.rows, manifest.version < VERSION
        known = {model._meta.label for model in archived()}
        if unknown := [label for label, count in self.counts.items() if count and label not in known]:
            raise Unreadable(
                _("The archive holds %(what)s, which this Kaer doesn't import.")
                % {"what": quoted(unknown[0])}
            )
        if sum(map(abs, self.counts.values())) > MAX_ROWS:
            raise Unreadable(
                _("The archive is over the limit of %(limit)s rows.") % {"limit": thousands(MAX_ROWS)}
            )

    def _check_members(self, called: str) -> None:
        if called not in self.members:
            raise Unreadable(
                _("That zip file is not a campaign archive from Kaer: it has no %(name)s.")
                % {"name": MANIFEST}
            )
        for path, member in self.members.items():
            if not _MEMBER.fullmatch(path) or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise Unreadable(
                    _("The archive holds %(path)s, a path that Kaer never writes.") % {"path": quoted(path)}
                )

    def open(self, path: str) -> IO[bytes]:
        return self._zip.open(self.members[path])

    def picture(self, picture_id: object) -> IO[bytes]:
        member = self.open(picture_name(picture_id))
        start = member.peek(12)  # type: ignore[attr-defined]
        if (start[:4], start[8:12]) != (b"RIFF", b"WEBP"):
            raise ValueError(f"{picture_name(picture_id)} is not a WebP picture")
        return member

    def rows(self, model: Model) -> Iterator[dict[str, Any]]:
        """A model that an older Kaer didn't have has no rows."""
        count = self.counts.get(model._meta.label, 0)
        if not count:
            return
        with self.open(table_name(model)) as table:
            for _row in range(count):
                line = table.readline(MAX_ROW_MEGABYTES * 2**20)
                if not line.endswith(b"\n"):
                    raise ValueError(
                        f"{table_name(model)} is cut short, or has a row over {MAX_ROW_MEGABYTES} MB"
                    )
                values = msgspec.json.decode(line, type=dict[str, Any])
                yield upgrade_row(model, values) if self.is_old else values
            if table.read(1):
                raise ValueError(f"{table_name(model)} has more rows than the manifest says")
