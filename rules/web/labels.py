import re
from fractions import Fraction

from django.utils.formats import get_format
from django.utils.translation import gettext, ngettext, pgettext

from rules.messages import Language, Message, in_words


class Translated(Language):
    """The active language. The apps' `worded` adds the catalogue's names to it."""

    def pattern(self, key: str, several: str, count: int) -> str:
        return ngettext(key, several, count) if several else gettext(key)

    def plain(self, text: str) -> str:
        return with_die_letter(text) if re.fullmatch(r"[\dD+\-− ]+", text) else text


def with_die_letter(dice: str) -> str:
    return re.sub(r"D(?=\d)", pgettext("a die, as in 2D6", "D"), dice)


def translated(message: Message) -> str:
    return in_words(message, Translated())


def percent(chance: float | Fraction, digits: int = 0) -> str:
    """Rounding never makes the unlikely impossible, or the likely certain."""
    least, share = 10**-digits, 100 * float(chance)
    if 0 < share < least:
        number = f"<{least:g}"
    elif 100 - least < share < 100:
        number = f">{100 - least:g}"
    else:
        number = f"{share:.{digits}f}"
    return f"{number.replace('.', get_format('DECIMAL_SEPARATOR'))}%"


def span(numbers: range | list[int]) -> str:
    return f"{numbers[0]}–{numbers[-1]}" if len(numbers) > 1 else str(numbers[0])
