"""Cutting a paste into one block for each creature."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise, takewhile

from django.utils.translation import gettext as _

from campaign.files.sources import Unreadable
from campaign.files.text import squash, thousands
from combat.importing.grids import RULE
from combat.importing.headings import Heading, likely_names
from combat.importing.labels import PROSE, Piece, pieces_of
from combat.importing.lines import LINE, Line, lines_in
from rules.limits import MAX_NOTE

# Of one block, with the text around it. Its notes could hold no more.
MAX_LINES, MAX_CHARACTERS = 2000, 2 * MAX_NOTE
# When one of these comes a second time, another creature has begun.
_ONCE_EACH = frozenset({"dexterity_step", "initiative_step", "physical_defense", "death"})
_ABOVE_THE_FIGURES = ("challenge", "herausforderung")  # "Legend Award" stands below them.
_A_STEP = re.compile(r"\([0-9]+\)")


@dataclass
class Block:
    lines: list[Line] = field(default_factory=list)
    seen: set[str] = field(default_factory=set)  # The labels that came with a figure.
    as_typed: str = ""
    names: list[Heading] | None = None

    @property
    def has_figures(self) -> bool:
        labels = {piece.key for line in self.lines for piece in line.pieces if piece.key}
        return bool((labels | self.seen) & _ONCE_EACH) or len(labels) > 3

    @property
    def head(self) -> list[Line]:
        """All that stands above the figures."""
        return list(takewhile(lambda line: not line.has_figures, self.lines))

    @property
    def title(self) -> Heading | None:
        return _best(self.names or [])


def blocks_in(text: str) -> Iterator[Block]:
    start, counts = 0, Counter(map(str.strip, text.splitlines()))
    for block, following in pairwise(chain(_blocks(text, counts), [None])):
        assert block
        if block.names is None:
            block.names = likely_names(block.head, counts, opening=True)
        last_line = LINE.match(text, block.lines[-1].offset)
        assert last_line
        # Two blocks can share a line, and then each gets all of it.
        end = following.lines[0].offset if following else len(text)
        block.as_typed, start = text[start : max(end, last_line.end())], end
        yield block


def _blocks(text: str, counts: Counter[str]) -> Iterator[Block]:
    """Text between two blocks stays with the first, up to the second's name."""
    block, in_prose, start, size = Block(), False, 1, 0
    for number, offset, words in lines_in(text):
        size += len(words)
        if number - start > MAX_LINES or size > MAX_CHARACTERS:
            most_lines, characters = thousands(MAX_LINES), thousands(MAX_CHARACTERS)
            raise Unreadable(
                _("Line %(start)s: no stat block ends within %(lines)s lines or %(characters)s characters.")
                % {"start": start, "lines": most_lines, "characters": characters}
            )
        if RULE.fullmatch(words):
            # A table's own rules, and a line under the name, end nothing.
            if {"death", "physical_defense", "wound_threshold"} <= block.seen and words[0] == "=":
                yield block
                block, in_prose, start, size = Block(), False, number, 0
            continue
        pieces = pieces_of(words, in_a_sentence=bool(block.lines) and block.lines[-1].runs_on)
        if in_prose and not pieces[0].key:
            pieces = [Piece("", "", words)]
        line = Line(number, words, pieces, offset)
        if line.figured & block.seen & _ONCE_EACH:
            following = _cut_head(block, counts)
            yield block
            block, in_prose, start, size = following, False, number, 0
        block.lines.append(line)
        block.seen |= line.figured
        keys = {piece.key for piece in pieces if piece.key}
        in_prose = bool(keys & PROSE) or (in_prose and not keys)
    if block.lines:
        yield block


def _figured(lines: list[Line]) -> set[str]:
    return {key for line in lines for key in line.figured}


def _best(names: list[Heading]) -> Heading | None:
    return names[0] if names and names[0].is_taken else None


def _cut_head(block: Block, counts: Counter[str]) -> Block:
    lines = block.lines
    for end in (len(lines), *_late_attributes(lines)):
        first = next(index for index in range(end, 0, -1) if lines[index - 1].has_figures)
        names = likely_names(lines[first:end], counts, opening=False)
        if title := _best(names):
            # The name can head the prose, and come again above the figures.
            words = squash(title.lines[0].text)
            start = next(i for i in range(first, end) if squash(lines[i].text) == words)
            break
    else:
        names = [] if end < len(lines) else names
        opens_a_block = squash(lines[-1].pieces[0].label) in _ABOVE_THE_FIGURES and not lines[-1].has_figures
        start = _last_paragraph(lines) or len(lines) - opens_a_block
    head, block.lines = lines[start:], lines[:start]
    return Block(head, _figured(head), names=names)


def _last_paragraph(lines: list[Line]) -> int | None:
    """With no name to go by, a block starts below a blank line, at words that end no sentence."""
    if all(lower.number - upper.number > 1 for upper, lower in pairwise(lines)):
        return None  # The paste has a blank line below every line.
    for index in range(len(lines) - 1, 0, -1):
        line = lines[index]
        if line.has_figures or line.key in PROSE or _A_STEP.search(line.text):
            break
        if line.number - lines[index - 1].number > 1 and not line.key and line.text[-1] != ".":
            return index
    return None


def _late_attributes(lines: list[Line]) -> list[int]:
    """After a block without attributes, the next one's repeat nothing, and so were taken for its own."""
    index = next((i for i, line in enumerate(lines) if line.key == "dexterity_step"), 0)
    return [index] if _figured(lines[:index]) & _ONCE_EACH else []
