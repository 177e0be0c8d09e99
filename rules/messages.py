"""Words as a key and its arguments, so that they can be stored now and worded for each reader later.

The key is the English text, as gettext has it. `msg`, `plural` and `word` mark it for translation.
"""

import re
from collections.abc import Iterable

from msgspec import Struct

_PLACE = re.compile(r"\{(\w+)\}")
# A handout can be called “D4”, and a chapter “1.2”. In any other place, that is a die and a number.
WRITTEN_BY_PEOPLE = frozenset(
    {"name", "hero", "target", "player", "creature", "title", "fight", "scene", "table", "item"}
    | {"reason", "old_reason", "about", "question", "place", "text", "line", "month", "era"}
)


class Message(Struct, frozen=True, omit_defaults=True):
    key: str
    args: "dict[str, Argument]" = {}
    plural: str = ""  # The key for any `count` but 1.
    is_name: bool = False  # The key is then no text of Kaer's, but a name that the catalogue may know.

    def __str__(self) -> str:
        return in_words(self, ENGLISH)

    def __hash__(self) -> int:
        return hash(self.key)


# A plain string is what somebody wrote, a name, dice or a number. It is never translated.
Text = str | Message
Argument = Text | int | tuple[Text, ...]


class Language:
    """English, which leaves everything as it is."""

    def pattern(self, key: str, several: str, count: int) -> str:
        return several if several and count != 1 else key

    def name(self, text: str) -> str:
        return text

    def plain(self, text: str) -> str:
        return text


ENGLISH = Language()


def msg(key: str, /, **args: Argument) -> Message:
    return Message(key, args)


def plural(one: str, several: str, /, count: int, **args: Argument) -> Message:
    return Message(one, {"count": count, **args}, several)


def word(text: str) -> str:
    """For a name that is stored as it is, such as a modifier's source."""
    return text


def name_of(text: str) -> Message:
    """For a talent, spell, race, discipline or piece of gear. Never for a person or a creature."""
    return Message(text, is_name=True)


def in_a_row(parts: Iterable[Text | None]) -> Text:
    """Whole messages, one after another."""
    first, *rest = [part for part in parts if part] or [""]
    return msg("{first}; {rest}", first=first, rest=in_a_row(rest)) if rest else first


def in_words(text: Argument, language: Language) -> str:
    if isinstance(text, tuple):
        return ", ".join(in_words(item, language) for item in text)
    if not isinstance(text, Message):
        return language.plain(str(text))
    if text.is_name:
        return language.name(text.key)
    count = text.args.get("count")
    pattern = language.pattern(text.key, text.plural, count if isinstance(count, int) else 1)
    # Not str.format: a key can come from an archive, and must reach nothing but its arguments.
    return _PLACE.sub(lambda place: _filled(place[1], text.args.get(place[1], place[0]), language), pattern)


def _filled(place: str, value: Argument, language: Language) -> str:
    return value if isinstance(value, str) and place in WRITTEN_BY_PEOPLE else in_words(value, language)
