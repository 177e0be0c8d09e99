"""A paste's lines, without the markup and the breaks of the page that they came from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _

from campaign.files.sources import Unreadable
from campaign.files.text import squash, thousands, tidy
from combat.importing.grids import UNPAIRED, Row, under_their_labels
from combat.importing.labels import PROSE, Piece, is_figure, key_of
from combat.importing.page_headers import is_page_header
from rules.limits import MAX_NOTE

LINE = re.compile(r"([^\r\n\f\v\u2028\u2029]*)(?:\r\n|.|$)", re.DOTALL)
_HEADINGS = frozenset({"attributes", "gameinformation", "statistics", "stats", "spielwerte"})
_OPENING_MARKUP = re.compile(r"^\s*(?:#+ (?!of )|> |[-+•] (?=[\w*])|\* (?=\*\*))")
_BETWEEN_COLUMNS = re.compile(r"[|\t]")
_FIRST_ATTRIBUTE = re.compile(r"(?<=[^\s(,;]) (?=(?:DEX|GES) ?:? ?[0-9])")
_SEVERAL_ATTACKS = re.compile(r"[0-9] ?[×x] ?(?!SR)[^\W\d]")
_ENDS_IN_DAMAGE = re.compile(r"\b(?:damage|schaden) ?:?$", re.IGNORECASE)
_HALF_A_LABEL = re.compile(
    r"\b(?:physical|spell|mystic|social|wound|death|recovery|combat|full|legend|karma|number of)\n"
    r"(?:defen[sc]e|armou?r|threshold|rating|tests|movement|points|award|step|attacks|spells) ?:",
    re.IGNORECASE,
)

Typed = tuple[int, int, str]  # A line's number, offset and words.


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    pieces: list[Piece]
    offset: int  # In the paste.

    @property
    def key(self) -> str:
        return self.pieces[0].key

    @property
    def is_unpaired(self) -> bool:
        """It is a table whose labels and figures don't line up."""
        return UNPAIRED in self.text

    @property
    def figured(self) -> set[str]:
        """The labels that come with a figure."""
        if self.is_unpaired:
            return set(map(key_of, self.text.split(UNPAIRED))) - {""}
        return {piece.key for piece in self.pieces if piece.key and is_figure(piece.value)}

    @property
    def has_figures(self) -> bool:
        return bool(self.figured - {"name", "challenge", *PROSE})

    @property
    def runs_on(self) -> bool:
        """It is prose that stops in the middle of a sentence."""
        return not self.key and self.text[0] != "*" and self.text[-1].isalpha() and self.text.count(" ") > 2


def lines_in(text: str) -> Iterator[Typed]:
    return _joined(_lines(text))


def _lines(text: str) -> Iterator[Typed]:
    for row in under_their_labels(_rows(text)):
        for part in _FIRST_ATTRIBUTE.split(_as_one_line(row.cells)):
            if squash(part[:30]) not in _HEADINGS:
                yield row.number, row.offset, part


def _rows(text: str) -> Iterator[Row]:
    for number, match in enumerate(LINE.finditer(text), 1):
        if len(match[1]) > MAX_NOTE:
            raise Unreadable(
                _("Line %(number)s is over the limit of %(limit)s characters.")
                % {"number": number, "limit": thousands(MAX_NOTE)}
            )
        if match[1]:
            columns = _BETWEEN_COLUMNS.split(_OPENING_MARKUP.sub("", match[1]))
            parts = [list(filter(None, map(tidy, column.split("**")))) for column in columns]
            if cells := [cell for part in parts for cell in part]:
                yield Row(number, match.start(), cells, list(map(" ".join, parts)))


def _as_one_line(cells: list[str]) -> str:
    """A label that has a cell to itself, or is set in bold, often has no colon."""
    labels = (
        f"{cell}:" if ":" not in cell[-1] + following[0] and key_of(cell) else cell
        for cell, following in pairwise(cells)
    )
    return " ".join([*labels, cells[-1]])


def _joined(lines: Iterator[Typed]) -> Iterator[Typed]:
    """A narrow column breaks a label in two, and a web page's table gives each value a line."""
    start, held = (0, 0), ""
    for number, offset, line in lines:
        is_value, key = is_figure(line) and not _SEVERAL_ATTACKS.match(line), key_of(held)
        if is_value and _ENDS_IN_DAMAGE.search(held[-10:]) and is_page_header(line):
            is_value = False  # Of all the labels, only this one is often left blank.
        if key and (is_value or key in ("name", "challenge", "powers")) and not held.endswith(":"):
            held += ":"
        goes_on = held.endswith(":") and (is_value or key in ("name", "challenge"))
        if (goes_on or _HALF_A_LABEL.search(f"{held[-12:]}\n{line[:12]}")) and len(held) < MAX_NOTE:
            held = f"{held} {line}"
            continue
        if held:
            yield *start, held
        start, held = (number, offset), line
    if held:
        yield *start, held
