"""Telling the character files apart, by what they hold and not by their names."""

import re

import msgspec
from django.utils.translation import gettext as _

from campaign.files.sources import Source, Unreadable
from campaign.files.text import thousands
from characters.importing import kaer_json
from characters.importing.editor_xml import hero_in_xml
from characters.importing.heroes import Hero
from characters.importing.second_step import hero_in_second_step

MAX_VALUES = 200_000
_XML = re.compile(r"\s*<[?!\w]")
_JSON = re.compile(r"""\s*(?:\{|\[\s*[\[\]{"])""")


def is_character_file(source: Source) -> bool:
    return not source.is_zip and bool(_XML.match(source.text) or _JSON.match(source.text))


def hero_in(source: Source) -> Hero:
    if _XML.match(source.text):
        return hero_in_xml(source.text)
    if sum(map(source.text.count, ",{[")) > MAX_VALUES:
        raise Unreadable(
            _("The JSON is over the limit of %(limit)s values.") % {"limit": thousands(MAX_VALUES)}
        )
    try:
        document = msgspec.json.decode(source.text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unreadable(_("The JSON is damaged or cut short: %(error)s.") % {"error": error}) from error
    if isinstance(document, dict) and document.get("format") == kaer_json.FORMAT:
        return kaer_json.hero_in_kaer_json(document)
    if isinstance(document, dict) and "stepsversion" in map(str.casefold, document):
        return hero_in_second_step(document)
    raise Unreadable(_("The JSON is not a character from Second Step or from Kaer."))
