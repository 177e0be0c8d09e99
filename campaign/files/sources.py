"""A file or a paste, on its way in."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.text import get_text_list

from campaign.errors import Refused

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_RECORDS = 50_000
MAX_LINES = 1_100_000  # Excel can save a million empty rows.
MAX_FAULTS = 50
_IN_ONE_MESSAGE = 5
TOO_MANY = f"The file is over the limit of {MAX_RECORDS:,} creatures and entries. Split it."
# Figures look like noise to the library's test for prose, which then takes good UTF-8 for Windows-1252.
_FIRST_THAT_FITS: dict[str, Any] = {
    "cp_isolation": ["utf_8", "utf_16", "cp1252"],
    "steps": 1,
    "chunk_size": 1,
    "threshold": 10,
    "preemptive_behaviour": False,
}
_LIGATURES_AND_WIDE_FORMS = re.compile("[\ufb00-\ufb06\uff01-\uff5e]+")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff]")


class Unreadable(Refused):
    """Nothing of the file is imported."""

    def __init__(self, *faults: str) -> None:
        more = f" And {len(faults) - _IN_ONE_MESSAGE} more." if faults[_IN_ONE_MESSAGE:] else ""
        super().__init__(" ".join(faults[:_IN_ONE_MESSAGE]) + more, "file")
        self.faults = faults


def check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable(f"“{name}” is over the limit of {MAX_MEGABYTES} MB for an imported file.")


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes

    @property
    def is_zip(self) -> bool:
        return self.data.startswith(b"PK\x03\x04")

    @cached_property
    def text(self) -> str:
        from charset_normalizer import from_bytes

        best = from_bytes(self.data, **_FIRST_THAT_FITS).best()
        if best is None or len(_CONTROLS.findall(str(best), 0, 4096)) > 2:
            raise Unreadable(
                f"“{self.name}” is not text, CSV, XML, JSON or an .xlsx workbook. "
                "Save an older workbook as .xlsx, and copy the text out of a PDF."
            )
        if max(map(str(best).count, "\r\n\f")) > MAX_LINES:
            raise Unreadable(f"“{self.name}” is over the limit of {MAX_LINES:,} lines.")
        return _UNSEEN.sub("", str(best))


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
            raise Unreadable(*faults)


def visible(text: str) -> str:
    return _UNSEEN.sub("", text).strip()


def tidy(text: str) -> str:
    """One line, without a PDF's ligatures and odd spaces."""
    if text.isascii():
        return " ".join(visible(text).split())
    plain = _LIGATURES_AND_WIDE_FORMS.sub(lambda run: unicodedata.normalize("NFKC", run[0]), visible(text))
    return " ".join(unicodedata.normalize("NFC", plain).split())


def squash(text: str) -> str:
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKC", text).casefold())


def quoted(text: object) -> str:
    whole = str(text)
    return f"“{whole[:60]}…”" if len(whole) > 60 else f"“{whole}”"


def complaints(row: Model) -> list[str]:
    """What a form would say about an unsaved row's own values."""
    found, missing = [], []
    for own in row._meta.fields:
        value = getattr(row, own.attname)
        if own.is_relation or not own.editable or (own.blank and value in (None, "")):
            continue
        if value in (None, ""):
            missing.append(str(own.verbose_name))
            continue
        try:
            setattr(row, own.attname, own.clean(value, row))
        except ValidationError as error:
            found.append(f"{own.verbose_name} is {quoted(value)}. {error.messages[0]}")
        if own.max_length and own.get_internal_type() == "TextField" and len(value) > own.max_length:
            found.append(f"{own.verbose_name} is over the limit of {own.max_length:,} characters.")
    if missing:
        found.insert(0, f"{get_text_list(list(missing), 'and')} {'are' if missing[1:] else 'is'} missing.")
    return found
