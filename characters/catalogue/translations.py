"""Catalogue rows in the reader's language. What is stored stays English."""

import re
from functools import cache

from django.conf import settings
from django.utils.translation import get_language, gettext

from campaign.language.names import named
from campaign.log.messages import term, worded
from characters.catalogue.texts import shipped_texts
from rules.editions.rulesets import Ruleset
from rules.messages import word

NOTE_LENGTH = 300
THREADS_VARY = word("The number of threads varies.")
_NOTE = re.compile(r"(Unconfirmed\.(?: |$))?(?:Page (.{1,50}?)\.(?: |$))?(.*)", re.DOTALL)
_REACHES = (word("self"), word("touch"))
_RACES_TRAITS = (
    *(word("Astral Sight"), word("Astral-Sensitive Sight"), word("Flight"), word("Heat Sight")),
    *(word("Increased Physical Defense"), word("Increased Wound Threshold"), word("Living Armor Only")),
    *(word("Low-Light Vision"), word("Natural Armor"), word("Strong Back")),
    *(word("Tail Attack"), word("Tail Combat")),
)


def _reads_english() -> bool:
    return get_language() in (None, settings.LANGUAGE_CODE)


def in_edition(text: object, rules: Ruleset) -> str:
    """Fourth Edition says Mystic Defense. The text can be English, or translated already."""
    said = rules.word(worded(text))
    for usual, own in rules.words:
        said = said.replace(term(usual), term(own))
    return said


def lowered(label: object) -> str:
    """A label inside a sentence. A German noun keeps its capital there."""
    return str(label).lower() if _reads_english() else str(label)


def with_english(name: str) -> str:
    """For a list to pick from, since the book on the table can be in either language."""
    return name if named(name) == name else f"{named(name)} / {name}"


def shown_traits(traits: str) -> str:
    return "; ".join(term(one) if one in _RACES_TRAITS else named(one) for one in traits.split("; "))


def shown_range(reach: str) -> str:
    if yards := re.fullmatch(r"([0-9]+) yards", reach):
        return gettext("%(yards)s yards") % {"yards": yards[1]}
    return term(reach) if reach in _REACHES else reach


@cache
def _shipped_notes() -> dict[str, str]:
    return {text[:NOTE_LENGTH]: text for text in (*shipped_texts(), THREADS_VARY)}


def shown_note(stored: str) -> str:
    """A `Listed.stored_note`, which has lost its row. Only words that Kaer ships are translated."""
    if _reads_english() or not stored or not (match := _NOTE.fullmatch(stored)):
        return stored
    unconfirmed, page, notes = match.groups()
    shipped = _shipped_notes().get(notes)
    return note_of(confirmed=not unconfirmed, page=page, notes=gettext(shipped) if shipped else notes)


def note_of(*, confirmed: bool, page: str, notes: str) -> str:
    parts = [
        "" if confirmed else gettext("Unconfirmed."),
        page and gettext("Page %(page)s.") % {"page": page},
        notes,
    ]
    return " ".join(filter(None, parts))
