"""The same effect twice, and what effects make of a figure."""

import pytest
from msgspec.structs import replace

from rules.abilities.ability import Ability
from rules.abilities.effects import Effect, alike, as_one, changed, modifiers
from rules.abilities.parts import Part, PartKind
from rules.abilities.terms import Kind
from rules.dice.modifiers import Figure

PENALTY = Part(PartKind.ADD, "attack", -2)
PILING_UP = replace(PENALTY, stacks=True)
EXPOSURE = Part(PartKind.ADD, "physical_defense", -1)


def curse(*parts, **more):
    return Effect("Curse", parts, **more)


@pytest.mark.parametrize(
    ("first", "second", "are_one"),
    [
        (curse(PENALTY), curse(replace(PENALTY, amount=-4)), True),
        (curse(PENALTY), Effect("Taunt", (PENALTY,)), False),
        (curse(PENALTY), curse(EXPOSURE), False),
        (curse(PENALTY), curse(PENALTY, EXPOSURE), False),
        (curse(PILING_UP), curse(PILING_UP, EXPOSURE), True),
        (curse(PENALTY), curse(PENALTY, secret=True), False),
        (curse(), curse(grants=(Ability("lash", "Lash", Kind.SPELL),)), False),
    ],
)
def test_two_effects_are_the_same_if_they_share_a_name_and_change_the_same(first, second, are_one):
    assert alike([first, second]) == ([[first, second]] if are_one else [[first], [second]])


@pytest.mark.parametrize(
    ("stacks", "amounts", "shown"),
    [
        (False, [-4], -4),
        (False, [-4, -1], -1),
        (False, [-4, -1, -2], -2),
        (True, [-4, -1], -5),
        (True, [-4, -1, -2], -7),
    ],
)
def test_the_same_effect_shows_as_its_latest_with_the_sum_of_what_adds_up(stacks, amounts, shown):
    same = [
        curse(replace(PENALTY, amount=amount, stacks=stacks), last_round=round)
        for round, amount in enumerate(amounts, 1)
    ]
    one = as_one(same)
    assert ([part.amount for part in one.parts], one.last_round) == ([shown], len(amounts))


def test_what_an_effect_adds_to_a_roll_bears_its_name_and_is_not_from_the_sheet():
    parts = [("Taunt", Part(PartKind.RESULT, "all", -2)), ("Curse", PENALTY)]
    (taunt,) = modifiers(parts, PartKind.RESULT)
    assert (str(taunt), taunt.passing) == ("Taunt −2", True)


def test_a_defense_is_replaced_before_a_penalty_counts():
    parts = [("Curse", EXPOSURE), ("Maneuver", Part(PartKind.REPLACE, "physical_defense", 14))]
    assert changed(Figure("Dexterity", 8), parts).reasons == "Dexterity 8, Maneuver +6, Curse −1"
