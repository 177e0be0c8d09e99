"""One cell of a spreadsheet, as people type it and as Kaer writes it."""

import re
from decimal import Decimal
from typing import Any

from django.db import models
from django.utils.translation import gettext as _

from campaign.files.text import NO_FIGURE, squash, tidy, untranslated, visible

# A spreadsheet would run these as a formula, or turn them into a number or a date.
_NOT_LEFT_AS_TEXT = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n]|\d[\d .,:/%eE-]*$)")
_YES = frozenset({"yes", "y", "true", "1", "x", "ja", "wahr"})
_NO = frozenset({"no", "n", "false", "0", "nein", "falsch"})
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:([.,' ’])\d{3})(?:\1\d{3}){0,3}", re.ASCII)
_NUMBER = re.compile(r"([+-]?[\d.,' ’]{0,15}?)(?:[.,](\d{1,2}|\d{4,9}))?", re.ASCII)
_UNITS = {
    name: re.compile(rf" ?(?:{words})\.?$", re.IGNORECASE)
    for names, words in (
        (["price_silver"], "sp|silver"),
        (["weight"], "lbs?|pounds?"),
        (["short_range", "long_range"], "yds?|yards?"),
    )
    for name in names
}


def written(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str) and _NOT_LEFT_AS_TEXT.match(value):
        return f"'{value}"
    return "" if value is None else value


def as_typed(cell: str) -> str:
    """Without the apostrophe that `written` puts in front."""
    return visible(cell[1:] if cell.startswith("'") and _NOT_LEFT_AS_TEXT.match(cell[1:]) else cell)


def value_for(field: "models.Field[Any, Any]", cell: str) -> object:
    """None leaves the field to its default. A ValueError says what the cell should be."""
    if isinstance(field, models.TextField):
        return cell.replace("\r\n", "\n").replace("\r", "\n")
    if field.choices:
        return _choice(field, squash(cell))
    if isinstance(field, models.CharField):
        return tidy(cell)
    if (word := squash(cell)) in NO_FIGURE:
        return None
    if isinstance(field, models.BooleanField):
        if word not in _YES | _NO:
            raise ValueError(_("Write yes or no."))
        return word in _YES
    unit = _UNITS.get(field.name)
    return number(
        unit.sub("", tidy(cell)) if unit else tidy(cell), whole=not isinstance(field, models.DecimalField)
    )


def number(text: str, *, whole: bool = True) -> int | Decimal:
    if text.isascii() and text.isdigit() and len(text) < 16:
        return int(text)
    text = text.replace("−", "-").replace("–", "-")
    if re.fullmatch(r"[0-9]([.,][0-9]{1,9})?[eE][+-]?0?[0-9]", text):
        text = f"{Decimal(text.replace(',', '.')):.4f}"
    if not whole and re.fullmatch(r"0?[.,][0-9]{3}", text):
        text += "0"
    if not whole and re.fullmatch(r"[0-9]{1,3}[.,][0-9]{3}", text):
        fraction = text[:-1] if text.endswith("0") else f"{text}0"
        raise ValueError(
            _("That could be thousands or a fraction. Write %(whole)s or %(fraction)s.")
            % {"whole": re.sub("[.,]", "", text), "fraction": fraction}
        )
    match = _NUMBER.fullmatch(text)
    digits = match[1].lstrip("+-") if match else ""
    if not match or not (digits.isdigit() or _THOUSANDS.fullmatch(digits) or (match[2] and not digits)):
        raise ValueError(_("Write a number."))
    value = Decimal(f"{re.sub(r'[^0-9-]', '', match[1])}.{match[2] or 0}")
    if value == value.to_integral():
        return int(value)
    if whole:
        raise ValueError(_("Write a whole number."))
    return value.normalize()


def _choice(field: "models.Field[Any, Any]", word: str) -> object:
    with untranslated():
        labels = {key: str(label) for key, label in field.flatchoices}
    for key, label in labels.items():
        if word in (squash(str(key)), squash(label)):
            return key
    begun = [key for key in labels if len(word) > 2 and squash(str(key)).startswith(word)]
    if len(begun) == 1:
        return begun[0]
    if word in NO_FIGURE:
        return None
    raise ValueError(_("Choose one of: %(choices)s.") % {"choices": ", ".join(map(str, labels))})
