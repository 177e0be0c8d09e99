"""A file or a paste, on its way in."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.errors import Refused
from campaign.files.text import thousands, without_unseen

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 2**20
# A file is stored in one transaction, for which all other writers wait on SQLite.
MAX_RECORDS = 10_000
MAX_LISTED = 40_000  # The creatures' attacks and powers.
MAX_POWERS = 2_000  # Different ones, since each can become a catalogue entry.
MAX_NOTES = 5_000_000  # Characters in all the creatures' notes, which are indexed as they are stored.
MAX_LINES = 1_100_000  # Excel can save a million empty rows.
MAX_FAULTS = 50
_IN_ONE_MESSAGE = 5
PASTED = gettext_noop("The pasted text")
# Figures look like noise to the library's test for prose, which then takes good UTF-8 for Windows-1252.
_FIRST_THAT_FITS: dict[str, Any] = {
    "cp_isolation": ["utf_8", "utf_16", "cp1252"],
    "steps": 1,
    "chunk_size": 1,
    "threshold": 10,
    "preemptive_behaviour": False,
}
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")


class Unreadable(Refused):
    """Nothing of the file is imported."""

    def __init__(self, *faults: str) -> None:
        shown, count = list(faults[:_IN_ONE_MESSAGE]), len(faults) - _IN_ONE_MESSAGE
        if count > 0:
            shown.append(_("And %(count)s more.") % {"count": count})
        super().__init__(" ".join(shown), "file")
        self.faults = faults


def too_many() -> Unreadable:
    return Unreadable(
        _("The file is over the limit of %(limit)s creatures and entries. Split it.")
        % {"limit": thousands(MAX_RECORDS)}
    )


def check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable(
            _("“%(name)s” is over the limit of %(limit)s MB for an imported file.")
            % {"name": name, "limit": MAX_MEGABYTES}
        )


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes

    @property
    def called(self) -> str:
        return _(PASTED) if self.name == PASTED else self.name

    @property
    def is_zip(self) -> bool:
        return self.data.startswith(b"PK\x03\x04")

    @cached_property
    def text(self) -> str:
        from charset_normalizer import from_bytes

        best = from_bytes(self.data, **_FIRST_THAT_FITS).best()
        if best is None or len(_CONTROLS.findall(str(best), 0, 4096)) > 2:
            raise Unreadable(
                _(
                    "“%(name)s” is not text, CSV, XML, JSON or an .xlsx workbook. Save an older workbook "
                    "as .xlsx, and copy the text out of a PDF."
                )
                % {"name": self.called}
            )
        if max(map(str(best).count, "\r\n\f")) > MAX_LINES:
            raise Unreadable(
                _("“%(name)s” is over the limit of %(limit)s lines.")
                % {"name": self.called, "limit": thousands(MAX_LINES)}
            )
        return without_unseen(str(best))


@dataclass(frozen=True)
class Unfinished:
    """A stat block that can't be imported as it stands, though its neighbors can."""

    fault: str
    text: str  # As it was typed.


@dataclass
class Findings:
    """A warning is shown in the preview. A fault stops the import."""

    warnings: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    unfinished: list[Unfinished] = field(default_factory=list)
    _causes: list[str] = field(default_factory=list)

    def may_explain(self, warning: str) -> None:
        """A warning that a refusal shows too."""
        self.warnings.append(warning)
        self._causes.append(warning)

    def set_aside(self, block: Unfinished) -> None:
        self.unfinished.append(block)
        if len(self.unfinished) >= MAX_FAULTS:
            self.settle()

    def fault(self, text: str) -> None:
        self.faults.append(text)
        if len(self.faults) >= MAX_FAULTS:
            self.settle()

    def settle(self) -> None:
        if faults := [*(block.fault for block in self.unfinished), *self.faults]:
            raise Unreadable(*faults, *self._causes[:MAX_FAULTS])
