"""The catalogue's names in other languages. One that has no known form there stays English."""

import re
from collections.abc import Callable, Mapping

from django.conf import settings
from django.utils.translation import get_language

# Each gives a language's names, by the English in lower case.
NAME_TABLES: list[Callable[[str], Mapping[str, str]]] = []
_WITH_A_SPECIALITY = re.compile(r"(.+?) \((.+)\)")
_LONGEST = 210  # A name with its speciality. A file can bring any length.
_NUMBERED = re.compile(r"(.+\D) (\d+)")  # “Standard Matrix 2”.


def named(name: object, language: str = "") -> str:
    """“Thread Weaving (Elementalism)” is looked up whole, and then by its two parts."""
    text, code = str(name), language or get_language() or settings.LANGUAGE_CODE
    if code == settings.LANGUAGE_CODE or len(text) > _LONGEST:
        return text
    for table in NAME_TABLES:
        if found := table(code).get(text.lower()):
            return found
    if numbered := _NUMBERED.fullmatch(text):
        return f"{named(numbered[1], code)} {numbered[2]}"
    parts = _WITH_A_SPECIALITY.fullmatch(text)
    return f"{named(parts[1], code)} ({named(parts[2], code)})" if parts else text


def spellings_of(name: object) -> list[str]:
    """In each language, English first."""
    return list(dict.fromkeys(named(name, code) for code, _name in settings.LANGUAGES))


def every_name(name: object) -> str:
    """For searching, which finds a thing by its name in any language."""
    return " ".join(spellings_of(name))
