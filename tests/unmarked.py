"""Finding text that no translation would reach."""

import gettext
import re
from contextlib import contextmanager
from html.parser import HTMLParser

from django.test import override_settings
from django.utils.translation import trans_real

SAID_IN = ("title", "aria-label", "placeholder", "alt", "label", "data-says", "hx-confirm")
_WORDS = re.compile("[A-Za-z]{2,}")
_LETTERS = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "абцдефгхийклмнопщрстувшжызАБЦДЕФГХИЙКЛМНОПЩРСТУВШЖЫЗ",
)
_NOT_WORDS = re.compile(r"(%\(\w+\)[.\d]*[a-z]|%[sd%]|\{\w*\}|<[^>]*>|&\w+;)")
_SAME_EVERYWHERE = re.compile(r"\b(Kaer|Esc|CSV|JSON|XML|API|QR|XLSX|PDF|Wi-Fi|Markdown|SR)\b")
_BOTH_NAMES = re.compile(r"(?<=[А-я\])!\d]) / [A-Z].*")  # As a picker shows them.
_INITIALS = re.compile("[A-Z][A-Za-z]")


def in_cyrillic(text):
    return "".join(
        part if at % 2 else part.translate(_LETTERS) for at, part in enumerate(_NOT_WORDS.split(text))
    )


class _Pseudo(gettext.NullTranslations):
    def gettext(self, message):
        return in_cyrillic(message.rpartition("\x04")[2])

    def ngettext(self, one, several, count):
        return self.gettext(one if count == 1 else several)


@contextmanager
def pseudo_language(name_tables):
    """Russian, with Django's own words, and all of Kaer's in Cyrillic letters."""

    class Names:
        def get(self, name):
            return in_cyrillic(name)

    with override_settings(LANGUAGES=[("en", "English"), ("ru", "Русский")]):
        trans_real.translation("ru").add_fallback(_Pseudo())
        name_tables.insert(0, lambda code: Names() if code == "ru" else {})
        try:
            yield
        finally:
            del name_tables[0]


class _Texts(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self.numbers, self._unread = [], [], None

    def handle_starttag(self, tag, attributes):
        values = dict(attributes)
        if not self._unread and (
            tag in ("script", "style", "code", "kbd", "textarea")
            or values.get("translate") == "no"
            or "excerpt" in (values.get("class") or "")
        ):
            self._unread = tag if tag != "input" else None
        if values.get("translate") != "no":
            self.texts += [values[name] for name in SAID_IN if values.get(name)]
            self.texts += [values.get("value") or ""] * (values.get("type") == "submit")
        machine_read = (value or "" for name, value in attributes if name not in SAID_IN)
        if values.get("type") != "text" and (tag != "input" or "type" in values):
            self.numbers += [value for value in machine_read if re.fullmatch(r"-?\d+,\d+(%|px)", value)]
            self.numbers += [
                value
                for name, value in attributes
                if name in _DRAWN and re.fullmatch(r"-?\d+,\d+", value or "")
            ]

    def handle_endtag(self, tag):
        self._unread = None if tag == self._unread else self._unread

    def handle_data(self, data):
        if not self._unread:
            self.texts.append(data)


_DRAWN = ("x", "y", "x1", "x2", "y1", "y2", "cx", "cy", "r", "width", "height", "max", "step")


def texts_in(html):
    parser = _Texts()
    parser.feed(html)
    return parser.texts


def latin_in(html, written=()):
    """What is in Latin letters, but for what people have `written`; and numbers that no browser reads."""
    parser = _Texts()
    parser.feed(html)
    found = set(parser.numbers)
    for text in (" ".join(text.split()) for text in parser.texts if _WORDS.search(text)):
        rest = _BOTH_NAMES.sub("", text)
        for own in written:
            rest = rest.replace(own, "")
        if _WORDS.search(_SAME_EVERYWHERE.sub("", rest)) and not _INITIALS.fullmatch(rest):
            found.add(text[:120])
    return found


def bare_in(template):
    """Words of a template's own that stand outside any translation tag."""
    template = re.sub(r"{% blocktranslate.*?endblocktranslate %}|{#.*?#}", "", template, flags=re.DOTALL)
    template = re.sub(r"{% block (page|body_attributes) %}.*?{% endblock %}", "", template, flags=re.DOTALL)
    return latin_in(re.sub(r"{%.*?%}|{{.*?}}", " ", template))
