"""Cutting a paste into one block for each creature."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise

from campaign.files.sources import Unreadable
from campaign.files.text import squash, tidy
from combat.importing.labels import PROSE, Piece, pieces_of
from rules.limits import MAX_NOTE

# Of one block, with the text around it. Its notes could hold no more.
MAX_LINES, MAX_CHARACTERS = 2000, 2 * MAX_NOTE
# When one of these comes a second time, another creature has begun.
_ONCE_EACH = frozenset({"dexterity_step", "initiative_step", "physical_defense", "death"})
_ABOVE_THE_FIGURES = frozenset({"", "name", "challenge"})
_LINE = re.compile(r"([^\r\n\f\v\u2028\u2029]*)(?:\r\n|.|$)", re.DOTALL)
_HEADINGS = frozenset({"attributes", "gameinformation", "statistics", "stats"})
_RULE = re.compile(r"[=\-_~—–*]{3,}")
_MARKUP = re.compile(r"\||\*\*|^ ?(?:#+ (?!of )|> )")
_FIRST_ATTRIBUTE = re.compile(r"(?<=[^\s(,;]) (?=DEX ?: ?[0-9])")
_BARE_VALUE = re.compile(r"\(?[0-9][0-9,/]*\)?(?![0-9]| ?[×x] ?[A-Za-z])|(?:NA|N/A|Immune)\b", re.IGNORECASE)
_HALF_A_LABEL = re.compile(
    r"\b(?:physical|spell|mystic|social|wound|death|recovery|combat|full|legend|karma|number of)\n"
    r"(?:defen[sc]e|armou?r|threshold|rating|tests|movement|points|award|step|attacks|spells) ?:",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    pieces: list[Piece]
    offset: int  # In the paste.


@dataclass
class Block:
    lines: list[Line] = field(default_factory=list)
    seen: set[str] = field(default_factory=set)
    as_typed: str = ""

    @property
    def has_figures(self) -> bool:
        return bool(self.seen & _ONCE_EACH) or len(self.seen) > 3

    def title(self) -> Line | None:
        """The nearest line above the figures that reads like a name."""
        head = []
        for line in self.lines:
            if any(piece.key not in _ABOVE_THE_FIGURES for piece in line.pieces):
                break
            head.append(line)
        return next(filter(_is_title, reversed(head)), None)


def blocks_in(text: str) -> Iterator[Block]:
    start = 0
    for block, following in pairwise(chain(_blocks(text), [None])):
        assert block
        last_line = _LINE.match(text, block.lines[-1].offset)
        assert last_line
        # Two blocks can share a line, and then each gets all of it.
        end = following.lines[0].offset if following else len(text)
        block.as_typed, start = text[start : max(end, last_line.end())], end
        yield block


def _blocks(text: str) -> Iterator[Block]:
    """Text between two blocks stays with the first, up to the second's name."""
    block, in_prose, start, size = Block(), False, 1, 0
    for number, offset, words in _joined(_lines(text)):
        size += len(words)
        if number - start > MAX_LINES or size > MAX_CHARACTERS:
            limits = f"{MAX_LINES:,} lines or {MAX_CHARACTERS:,} characters"
            raise Unreadable(f"Line {start}: no stat block ends within {limits}.")
        if _RULE.fullmatch(words.replace(" ", "")):
            # A table's own rules, and a line under the name, end nothing.
            if {"death", "physical_defense", "wound_threshold"} <= block.seen and words[0] == "=":
                yield block
                block, in_prose, start, size = Block(), False, number, 0
            continue
        pieces = pieces_of(words)
        if in_prose and not pieces[0].key:
            pieces = [Piece("", "", words)]
        keys = {piece.key for piece in pieces if piece.key}
        if {piece.key for piece in pieces if piece.value[:1].isdigit()} & block.seen & _ONCE_EACH:
            following = _cut_head(block)
            yield block
            block, in_prose, start, size = following, False, number, 0
        block.lines.append(Line(number, words, pieces, offset))
        block.seen |= keys
        in_prose = bool(keys & PROSE) or (in_prose and not keys)
    if block.lines:
        yield block


def _cut_head(block: Block) -> Block:
    start = _head_above(block.lines, len(block.lines))
    if start == len(block.lines):
        start = _head_with_attributes(block.lines)
    head, block.lines = block.lines[start:], block.lines[:start]
    return Block(head, {piece.key for line in head for piece in line.pieces if piece.key})


def _head_with_attributes(lines: list[Line]) -> int:
    """After a block without attributes, the next one's repeat nothing, and so were taken for its own."""
    for index, line in enumerate(lines):
        if line.pieces[0].key == "dexterity_step" and (start := _head_above(lines, index)) < index:
            above = {piece.key for line in lines[:start] for piece in line.pieces}
            return start if above & _ONCE_EACH else len(lines)
    return len(lines)


def _head_above(lines: list[Line], end: int) -> int:
    start = end
    for index in reversed(range(end)):
        line = lines[index]
        if _is_title(line):
            start = index
            break
        if any(piece.key not in _ABOVE_THE_FIGURES for piece in line.pieces):
            break
        if line.pieces[0].key and index == start - 1:
            start = index
    return start


def _is_title(line: Line) -> bool:
    if line.pieces[0].key == "name":
        return True
    words = line.pieces[0].value
    return (
        not line.pieces[0].key
        and len(words) <= 100
        and len(words.split()) <= 8
        and any(map(str.isalpha, words[:2]))
        and not re.search(r"[.,;]$|:|\([0-9]+\)|^strength rating|^page [0-9]", words, re.IGNORECASE)
    )


def _lines(text: str) -> Iterator[tuple[int, int, str]]:
    """Each one's number, offset and words."""
    for number, match in enumerate(_LINE.finditer(text), 1):
        if len(match[1]) > MAX_NOTE:
            raise Unreadable(f"Line {number} is over the limit of {MAX_NOTE:,} characters.")
        if match[1] and (line := " ".join(_MARKUP.sub(" ", tidy(match[1])).split())):
            parts = _FIRST_ATTRIBUTE.split(line)
            yield from ((number, match.start(), part) for part in parts if squash(part[:30]) not in _HEADINGS)


def _joined(lines: Iterator[tuple[int, int, str]]) -> Iterator[tuple[int, int, str]]:
    """A narrow column breaks a label in two, and a web page's table gives each value a line."""
    start, held = (0, 0), ""
    for number, offset, line in lines:
        goes_on = held.endswith(":") and _BARE_VALUE.match(line)
        if (goes_on or _HALF_A_LABEL.search(f"{held[-12:]}\n{line[:12]}")) and len(held) < MAX_NOTE:
            held = f"{held} {line}"
            continue
        if held:
            yield *start, held
        start, held = (number, offset), line
    if held:
        yield *start, held
