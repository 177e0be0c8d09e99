"""A creature's challenge, immunities and ways of moving, which books give in words."""

import re
from collections.abc import Iterable

from django.utils.translation import gettext as _

from campaign.files.text import NO_FIGURE, quoted, squash
from combat.creatures.challenges import CIRCLES, TIERS
from combat.importing.labels import items_in
from rules.abilities.conditions import IMMUNITIES

_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth "
    "eleventh twelfth thirteenth fourteenth fifteenth"
)
_GERMAN_ORDINALS = (
    "erster zweiter dritter vierter fünfter sechster siebter achter neunter zehnter "
    "elfter zwölfter dreizehnter vierzehnter fünfzehnter"
)
_CIRCLES = {
    f"{word} {noun}": circle
    for noun, ordinals in (("circle", _ORDINALS), ("kreis", _GERMAN_ORDINALS))
    for circle, word in enumerate(ordinals.split(), 1)
}
_IN_DIGITS = re.compile(
    r"\b([0-9]{1,2})(?:st|nd|rd|th|\.)? (?:circle|kreis)|(?:circle|kreis) ([0-9]{1,2})\b"
    r"|^\w+ \(([0-9]{1,2})\)"
)
_WAYS = {
    "flight": r"fly(?:ing)?|flight|flieg\w{0,4}|flug",
    "swimming": r"swim(?:ming)?|schwimm\w{0,4}",
    "climbing": r"climb(?:ing)?|kletter\w{0,3}",
    "burrowing": r"burrow(?:ing)?|grab(?:en|end)",
}
_NAMED = {way: re.compile(rf"\b(?:{words})\b", re.IGNORECASE) for way, words in _WAYS.items()}
_SPEEDS = {
    way: re.compile(rf"\b(?:{words}):? ?([0-9]{{1,3}})\b|\b([0-9]{{1,3}}) (?:{words})\b(?!:? ?[0-9])", re.I)
    for way, words in _WAYS.items()
}
_FOOTNOTED = re.compile(r"([0-9]{1,3})(?: ?/ ?([0-9]{1,3}))? ?(\*+)")
_IMMUNE_TO = re.compile(r"(?:immun(?:e|ity|ities) ?(?:to\b|:)|immun gegen) ?(.*)", re.IGNORECASE)
_IMMUNITIES = {spelling: one for one in IMMUNITIES for spelling in (one, f"{one}s")} | {
    "lightning": "electricity",
    "furcht": "fear",
    "gift": "poison",
    "krankheit": "disease",
    "feuer": "fire",
    "kälte": "cold",
}
_BETWEEN = re.compile(r"[,;/&\n]|\b(?:and|und)\b", re.IGNORECASE)


def circle_in(text: str) -> int | None:
    text = text.casefold()
    if match := _IN_DIGITS.search(text):
        circle = int(match[1] or match[2] or match[3])
        return circle if circle in CIRCLES else None
    return next((circle for words, circle in _CIRCLES.items() if words in text), None)


def start_of_tier(text: str) -> int | None:
    return TIERS[tier][0] if (tier := squash(text)) in TIERS else None


def ways_in(movement: str, lines: Iterable[str]) -> dict[str, int]:
    """From "6 (Flying 18)", from "6/8 *" and its footnote, or from a line such as "Flight: 40"."""
    starred = _FOOTNOTED.match(movement)
    ways: dict[str, int] = {}
    for line in lines:
        if starred and line.startswith(starred[3]) and not line.startswith(f"{starred[3]}*"):
            ways |= {way: int(starred[2] or starred[1]) for way in _WAYS if _NAMED[way].search(line)}
        elif flight := _SPEEDS["flight"].match(line):  # The other three are also the names of powers.
            ways["flight"] = int(flight[1] or flight[2])
    for way, speed in _SPEEDS.items():
        if match := speed.search(movement):
            ways[way] = int(match[1] or match[2])
    return {way: yards for way, yards in ways.items() if yards}


def immunities_in(lines: Iterable[str]) -> list[str]:
    """Only where a line or a list says so, since prose also speaks of what its victims are immune to."""
    found: set[str | None] = set()
    for line in (line for line in lines if "immun" in line.casefold()):
        items = items_in(line)
        for index, item in enumerate(items):
            if match := _IMMUNE_TO.match(item):
                listed = re.split(r"[:.(]", ",".join([match[1], *items[index + 1 :][: len(IMMUNITIES)]]))[0]
                for word in filter(None, map(squash, _BETWEEN.split(listed))):
                    if word not in _IMMUNITIES:
                        break
                    found.add(_IMMUNITIES[word])
            elif ":" in item or item.count(" ") > 4:
                break
    return [one for one in IMMUNITIES if one in found]


def immunities_of_cell(cell: str) -> tuple[list[str], list[str]]:
    """Those that Kaer applies, and a remark on each of the others."""
    words = [word.strip() for word in _BETWEEN.split(cell) if squash(word) not in NO_FIGURE]
    found = {_IMMUNITIES.get(squash(word)) for word in words}
    others = [word for word in words if squash(word) not in _IMMUNITIES]
    remarks = [
        _("Kaer knows no immunity to %(word)s. It is kept in the notes.") % {"word": quoted(word)}
        for word in others[:5]
    ]
    return [one for one in IMMUNITIES if one in found], remarks
