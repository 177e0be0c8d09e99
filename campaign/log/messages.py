"""Wording a stored message for the reader of this request."""

import re

from django.conf import settings
from django.utils.formats import get_format
from django.utils.translation import get_language
from msgspec import Struct

from campaign.language.names import named
from rules.messages import ENGLISH, Message, Text, in_words
from rules.web.labels import Translated, with_die_letter

_DICE = re.compile(r"[\d D+\-−×/()]*")
_NUMBER = re.compile(r"[+\-−]?(?:\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+\.\d+)")


class Titles(Struct, frozen=True, omit_defaults=True):
    gm: Text
    public: Text = ""


class _Active(Translated):
    def pattern(self, key: str, several: str, count: int) -> str:
        found = super().pattern(key, several, count) if key else ""
        return named(key) if found == key and not several else found  # A modifier's source can be a talent.

    def name(self, text: str) -> str:
        return named(text)

    def plain(self, text: str) -> str:
        """What is nothing but dice, or a number, is spelt the reader's way."""
        if _NUMBER.fullmatch(text):
            marks = {",": get_format("THOUSAND_SEPARATOR"), ".": get_format("DECIMAL_SEPARATOR")}
            return text.translate(str.maketrans(marks))
        return with_die_letter(text) if _DICE.fullmatch(text) else text


def worded(text: object) -> str:
    """A message, or dice or a number as English writes them."""
    said = text if isinstance(text, Message | tuple) else "" if text is None else str(text)
    return in_words(said, ENGLISH if get_language() == settings.LANGUAGE_CODE else _Active())


def term(stored: object) -> str:
    """For a word that is stored in English, and is Kaer's or the catalogue's: an effect's name, say."""
    return worded(Message(str(stored)))
