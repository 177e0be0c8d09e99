"""Text as it comes out of PDFs, web pages and spreadsheets."""

import re
import unicodedata

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from campaign.log.messages import worded

_LIGATURES_AND_WIDE_FORMS = re.compile("[\ufb00-\ufb06\uff01-\uff5e]+")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff]")
NO_FIGURE = frozenset({"", "na", "none", "immune", "null"})  # Once squashed.


def without_unseen(text: str) -> str:
    return _UNSEEN.sub("", text)


def visible(text: str) -> str:
    return without_unseen(text).strip()


def tidy(text: str) -> str:
    """One line, without a PDF's ligatures and odd spaces."""
    if text.isascii():
        return " ".join(visible(text).split())
    plain = _LIGATURES_AND_WIDE_FORMS.sub(lambda run: unicodedata.normalize("NFKC", run[0]), visible(text))
    return " ".join(unicodedata.normalize("NFC", plain).split())


def squash(text: str) -> str:
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKC", text).casefold())


def quoted(text: object) -> str:
    whole = str(text)
    return _("“%(text)s”") % {"text": f"{whole[:60]}…" if len(whole) > 60 else whole}


def thousands(count: int) -> str:
    return worded(f"{count:,}")


def untranslated() -> translation.override:
    """For labels that are matched or stored: a file must mean the same whoever imports it."""
    return translation.override(settings.LANGUAGE_CODE)
