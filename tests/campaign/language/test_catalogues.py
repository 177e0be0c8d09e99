"""`.ci/run` runs makemessages first, so a text that is new or gone fails these."""

import re

import polib
import pytest
from django.conf import settings

CATALOGUES = sorted(settings.LOCALE_PATHS[0].glob("*/*/django.po"))
each_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.parts[-3])


def places(text):
    return set(re.findall(r"%\(\w+\)[.\d]*[a-z]|%[sd%]|\{\w*\}|</?\w+|\"", text))


def said(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def by_key(entries):
    return {(entry.msgctxt, entry.msgid): said(entry) for entry in entries}


def test_each_catalogue_is_a_language():
    assert [code for code, _ in settings.LANGUAGES] == ["en", *(path.parts[-3] for path in CATALOGUES)]
    assert "de" in dict(settings.LANGUAGES)


@each_catalogue
def test_nothing_is_missing_or_stale(path):
    entries = polib.pofile(path)
    assert [entry.msgid for entry in entries if entry.obsolete or not entry.translated()] == []
    assert by_key(polib.mofile(str(path.with_suffix(".mo")))) == by_key(entries), "Run compilemessages."


@each_catalogue
def test_no_placeholder_or_tag_has_changed(path):
    """Nor is there a new straight quote, which would end an attribute. “One” can go without its count."""
    changed = [
        entry.msgid
        for entry in polib.pofile(path)
        if (own := places(entry.msgid_plural or entry.msgid)) - {'"'} - places(said(entry)[-1])
        or places("".join(said(entry))) - own - places(entry.msgid)
    ]
    assert changed == []
