"""What an ability's operations say about it as a whole."""

import pytest

from rules.abilities.terms import Resisted
from tests.rules.abilities.wording import DAMAGE, HEAL, own
from tests.rules.table import modify

NOTE = {"op": "note", "text": "It glows"}


def choice(*operations):
    return {"op": "choose", "options": [{"name": op["op"], "effects": [op]} for op in operations]}


@pytest.mark.parametrize(
    ("operation", "resisted"),
    [
        (DAMAGE, Resisted.PHYSICAL),
        (DAMAGE | {"on": "user"}, None),
        ({"op": "if", "when": ["other:undead"], "effects": [DAMAGE]}, Resisted.PHYSICAL),
        (choice(HEAL, DAMAGE | {"resisted": "mystic_armor"}), Resisted.MYSTIC),
        (choice(HEAL, NOTE), None),
    ],
)
def test_the_armor_that_counts_is_that_of_its_damage_to_the_target_in_any_branch(operation, resisted):
    assert own(3, effects=[operation]).resisted is resisted


@pytest.mark.parametrize(
    ("operation", "at_once"),
    [
        (DAMAGE, True),
        (HEAL, True),
        (DAMAGE | {"points": 3}, False),
        (modify("attack", {"effect_step": True}), False),
        (choice(NOTE, DAMAGE), True),
        ({"op": "test", "on_failure": [DAMAGE]}, True),
        ({"op": "repeat", "effects": [DAMAGE]}, False),
    ],
)
def test_whether_the_effect_step_is_rolled_with_the_attempt(operation, at_once):
    assert own(3, effect_step=11, effects=[operation]).rolls_effect is at_once


@pytest.mark.parametrize(
    ("operation", "only_tells"),
    [
        (NOTE, True),
        (modify("attitude", 1), True),
        (modify("attack", 1), False),
        ({"op": "handler", "name": "small_favor"}, True),
        ({"op": "handler", "name": "forge"}, False),
        ({"op": "if", "effects": [NOTE]}, True),
        ({"op": "if", "effects": [NOTE], "otherwise": [DAMAGE]}, False),
    ],
)
def test_talk_and_notes_change_no_figure_of_a_fight(operation, only_tells):
    assert own(3, effects=[operation]).only_tells is only_tells
