"""A file means the same, whichever language its importer reads."""

import pytest
from django.forms import model_to_dict
from django.utils import translation

from campaign.project.transfer.contents import LAYOUTS
from characters.importing.store import enlist_hero
from tests.importing.given import contents_of, text_of

WITH_LABELS = (
    "Name,Kind,Attribute,Strain,Aim,Against\nRead the Tides,Skill,Perception,1,A foe,Spell Defense\n"
)


def forget_headings():
    for layout in LAYOUTS:
        vars(layout).pop("headings", None)


def rows_in(text, language):
    forget_headings()
    with translation.override(language):
        contents = contents_of(text)
        rows = [*contents.entries, *(row for one in contents.beasts for row in (one.creature, *one.attacks))]
        return [model_to_dict(row, exclude=["creature"]) for row in rows], [
            layout.headings for layout in LAYOUTS
        ]


@pytest.mark.parametrize("name", ["", "creatures.csv", "first_edition.txt", "fourth_edition.txt"])
def test_a_file_gives_the_same_rows_in_german(name):
    text = text_of(name) if name else WITH_LABELS
    assert rows_in(text, "de") == rows_in(text, "en")


@pytest.mark.parametrize("name", ["editor_third.xml", "editor_german.xml", "second_step.json"])
def test_a_hero_is_stored_the_same_in_german(game, name):
    def stored(language):
        with translation.override(language):
            enlisted = enlist_hero(game.gm, contents_of(text_of(name)).hero, lambda comparison: True)
        sheet = enlisted.actor.character
        return (
            [comparison.key for comparison in enlisted.comparisons],
            sorted(sheet.adjustment_set.values_list("name", "applies_to", "test_name", "amount")),
            sorted(sheet.legend_set.values_list("reason", "amount")),
            enlisted.file.notes,
        )

    assert stored("de") == stored("en")
