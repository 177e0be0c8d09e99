"""What takes no talent: half-magic, potions, and karma by the GM's leave."""

import pytest

from rules.abilities import basic
from rules.abilities.karma_uses import karma_traits
from rules.abilities.operations import Heal, Modify, Recover
from rules.abilities.potions import Dose
from rules.actors.attributes import Attribute
from rules.actors.state import RecoveryTest
from rules.dice.modifiers import Figure
from rules.dice.rolls import Karma
from rules.editions.rulesets import ED3
from tests.rules.table import hero

STEPS = {Attribute.PERCEPTION: Figure("Perception", 6), Attribute.WILLPOWER: Figure("Willpower", 5)}


def test_half_magic_is_an_attributes_step_plus_the_circle_with_karma():
    assert [(one.key, one.step.reasons, one.karma) for one in basic.half_magic(STEPS, 4)] == [
        ("half_magic:perception", "Perception 6, Circle +4", Karma.ALLOWED),
        ("half_magic:willpower", "Willpower 5, Circle +4", Karma.ALLOWED),
    ]


def test_half_magic_is_a_test_of_its_attribute_and_no_deed_in_a_fight():
    roll, _ = basic.half_magic(STEPS, 4)
    assert (roll.name, str(roll.label)) == ("Half-magic (Perception)", "Half-magic (Perception)")
    assert (roll.tags, roll.is_deed) == (("perception",), False)


@pytest.mark.parametrize(
    ("dose", "tests_made", "does"),
    [
        (Dose(8), 0, [Modify(what="recovery", amount=8, once=True)]),
        (Dose(0, 2), 0, [Heal(wounds=2)]),
        (Dose(8, 1), 0, [Modify(what="recovery", amount=8, once=True), Heal(wounds=1)]),
        (Dose(8, 1), 9, [Heal(wounds=1), Recover(8, costs="if_any")]),
    ],
)
def test_a_potions_steps_go_into_the_next_recovery_test_or_are_rolled_alone(dose, tests_made, does):
    drinker = hero(recoveries=(RecoveryTest(0, True),) * tests_made)
    assert list(dose.effects_on(drinker, 0)) == does


def test_the_karma_that_the_gm_allows_is_one_trait_that_takes_no_action():
    (trait,) = karma_traits(ED3, {"initiative", "recovery"})
    assert (trait.name, trait.definition.takes_action) == ("Discipline karma", False)
