import re
import unicodedata

_MARKS = re.compile("[\u0300-\u036f]")


def fold(text: str) -> str:
    """Text as it is compared, so that “me’gana” finds Me'gana, and “dampfe” Dämpfe."""
    plain = _MARKS.sub("", unicodedata.normalize("NFD", text.casefold()))
    return " ".join(plain.replace("’", "'").split())


def has_words(text: str, typed: str) -> bool:
    folded = fold(text)
    return all(word in folded for word in fold(typed).split())
