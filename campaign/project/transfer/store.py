"""Storing what was read: all of it in one transaction, or none."""

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.files.duplicates import Duplicates, Progress
from campaign.files.text import thousands
from campaign.models import Campaign
from campaign.project.transfer.contents import Contents
from characters.importing.entries import store_entries
from combat.importing.store import store_beasts


def store_tables(campaign: Campaign, contents: Contents, duplicates: Duplicates, progress: Progress) -> str:
    """Call it with the campaign locked. Returns a summary."""
    # Entries first: a creature in the same workbook may have one as its power.
    entries = store_entries(campaign, contents.entry_records, duplicates, progress)
    creatures = store_beasts(campaign, contents.beasts, duplicates, progress)
    stored = []
    if contents.beasts:
        stored.append(_counted(ngettext("%(count)s creature", "%(count)s creatures", creatures), creatures))
    if contents.entry_records:
        phrase = ngettext("%(count)s catalogue entry", "%(count)s catalogue entries", entries)
        stored.append(_counted(phrase, entries))
    parts = {"stored": get_text_list(list(stored), _("and"))}
    if not (left_out := contents.size - entries - creatures):
        return _("Imported %(stored)s.") % parts
    return ngettext(
        "Imported %(stored)s, and left out %(count)s duplicate.",
        "Imported %(stored)s, and left out %(count)s duplicates.",
        left_out,
    ) % (parts | {"count": thousands(left_out)})


def _counted(phrase: str, count: int) -> str:
    return phrase % {"count": thousands(count)}
