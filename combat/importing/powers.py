"""The powers, maneuvers, talents and spells that a stat block names, in each edition's way."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from campaign.files.text import NO_FIGURE, squash
from combat.importing.creatures import Mention
from combat.importing.labels import PROSE, Piece, items_in
from rules.abilities.terms import Kind

_LONGEST = 200  # Anything longer is a sentence.
_MOST_WORDS = 6  # In a name that has no number to show that it is one.
LISTS = {
    "powers": "",
    "kräfte": "",
    "specialmaneuvers": Kind.POWER,
    "maneuvers": Kind.POWER,
    "spezialmanöver": Kind.POWER,
    "talents": Kind.TALENT,
    "skills": Kind.TALENT,
    "talente": Kind.TALENT,
    "spells": Kind.SPELL,
    "zauber": Kind.SPELL,
}
# "Dive (5)", "Climbing S (3): 10", "Terror 14", "Defang (Opponent)", "Snare (8, Standard): It sticks."
_ITEM = re.compile(
    r"(?P<name>[^\W\d][^:()]{0,89}?)(?: ?\([^()0-9]*\)(?= ?\())?(?:(?: [STD])? ?\((?P<bracket>[^()]*)\))?"
    r"(?: (?P<bare>[0-9]{1,3}))?(?: ?: ?(?:(?P<step>[0-9]{1,3})\.?|.*)|\.)?"
)
_ENDS_IN_A_STEP = re.compile(r": ?[0-9]{1,3}\.?$")
WITH_A_RANK = re.compile(r"\([0-9]+\) ?: ?[0-9]{1,3}\.?(?:$|[,;\n])")
_NUMBER = re.compile(r"(?:step )?([0-9]{1,3})(?:[,;].*)?", re.IGNORECASE)
_BY_RATING = re.compile(r"(?:(?P<share>[A-Z]{3}|[0-9]{1,2}) ?\+ ?)?SR(?: ?\+ ?(?P<more>[0-9]{1,2}))?")
_BY_CIRCLE = re.compile(r"(?:\w+ circle|circle [0-9]+) ?: ?", re.IGNORECASE)
_SPELL_LIST = re.compile(r"spells ?\([^()]*\) ?: ?(.+)", re.IGNORECASE)
_SMALL_WORDS = frozenset({"a", "and", "for", "from", "in", "of", "on", "the", "to", "with"})
# In Fourth Edition, the number after these is a rating and not a step to roll.
_RATED = ("ambush", "charge", "dive", "enhancedsense", "fury", "resistpain", "surprisestrike", "willful")


@dataclass(frozen=True)
class Notation:
    one_a_line: bool  # As in Fourth Edition. The older ones run them together, and break a line anywhere.
    ranks: bool = False  # As in Third Edition, where the number in brackets is no step.
    rating: int = 1
    steps: Mapping[str, int] = field(default_factory=dict)  # By "DEX" and the like.


def mentions_in(pieces: list[Piece], notation: Notation, *, from_the_top: bool = False) -> Iterator[Mention]:
    for kind, lines in _lists(pieces, notation, from_the_top=from_the_top):
        if notation.one_a_line and kind is not Kind.SPELL:
            for line in lines:
                yield from mentions_on(line, kind, notation)
        else:
            for item in items_in(_BY_CIRCLE.sub(", ", _run_together(lines, by_line=notation.one_a_line))):
                if (mention := _mention(item, kind, notation)) and _is_listed(mention):
                    yield mention


def _lists(pieces: list[Piece], notation: Notation, *, from_the_top: bool) -> list[tuple[str, list[str]]]:
    """Fourth Edition's powers follow the actions, often under no heading."""
    lists: list[tuple[str, list[str]]] = [("", [])]
    is_open = from_the_top and notation.one_a_line
    for piece in pieces:
        heading = squash(piece.label or piece.value[:30])
        if heading in LISTS:
            lists.append((LISTS[heading], [piece.value] if piece.key else []))
            is_open = True
        elif piece.key in PROSE:
            is_open = False
        elif piece.key == "actions" and notation.one_a_line and not lists[1:]:
            is_open = True
        elif is_open and not piece.key and not piece.value.casefold().startswith(("*", "immunities:")):
            lists[-1][1].append(piece.value)
    return lists


def _run_together(lines: list[str], *, by_line: bool) -> str:
    parts, last = [], ""
    for line in filter(None, lines):
        is_whole = by_line or last.isdigit() or (last == ")" and line[0] not in ":(")
        parts += [", " if is_whole else " ", line]
        last = line[-1]
    return "".join(parts)


def mentions_on(line: str, kind: str, notation: Notation) -> Iterator[Mention]:
    if spells := _SPELL_LIST.fullmatch(line):
        line, kind = spells[1], Kind.SPELL
    items = items_in(line)
    for index, item in enumerate(items):
        mention = _mention(item, kind, notation)
        if not mention or not _is_listed(mention):
            return
        is_bare = not {":", "("} & set(item) and not mention.step
        if is_bare and not all(_is_a_name(re.split("[:(]", other)[0]) for other in items[index:][:2]):
            return  # It begins a sentence.
        yield mention
        if ":" in item and not _ENDS_IN_A_STEP.search(item):
            return  # The rest describes it.


def _is_listed(mention: Mention) -> bool:
    has_a_name = squash(mention.name) not in NO_FIGURE
    return has_a_name and (mention.is_rolled or len(mention.name.split()) <= _MOST_WORDS)


def _is_a_name(text: str) -> bool:
    words = [word for word in text.split() if word not in _SMALL_WORDS]
    return bool(words) and not any(word[0].islower() for word in words)


def _mention(item: str, kind: str, notation: Notation) -> Mention | None:
    if not (match := _ITEM.fullmatch(item[:_LONGEST])):
        return None
    name, bracket = match["name"].strip(), match["bracket"] or ""
    number = int(found[1]) if (found := _NUMBER.fullmatch(bracket)) else None
    if typed := match["step"] or match["bare"]:
        return Mention(name, kind, int(typed), rank=number, is_rolled=number is not None)
    if formula := _BY_RATING.fullmatch(bracket):
        share, rank = formula["share"] or "0", notation.rating + int(formula["more"] or 0)
        if share in notation.steps:
            return Mention(name, kind, notation.steps[share] + rank, rank=rank, is_rolled=True)
        return Mention(name, kind, rank=rank + int(share) if share.isdigit() else None)
    if notation.ranks:
        return Mention(name, kind, rank=number)
    is_a_step = notation.one_a_line and number is not None and not squash(name).startswith(_RATED)
    return Mention(name, kind, number, is_rolled=is_a_step and kind != Kind.SPELL)
