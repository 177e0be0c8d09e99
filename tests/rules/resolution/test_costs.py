"""What an attempt uses up, and what is remembered of it."""

import pytest

from rules.abilities.effects import Effect
from rules.abilities.parts import Part, PartKind
from rules.abilities.terms import Kind
from rules.editions.rulesets import ED4, QUICKSTART
from rules.resolution import costs
from rules.resolution.events import Affected, Noted
from tests.rules.table import Table, creature, hero, invented, modify


def test_each_spent_charm_has_a_mark_of_its_own_to_end():
    charms = (invented(name, Kind.CHARM, attribute=None, charged=True) for name in ("Amulet", "Ring"))
    table = Table(hero=hero({}, *charms, effects=(Effect("Wings", (Part(PartKind.STATE, "flying"),)),)))
    wearer = table.use("hero", "Amulet").use("hero", "Ring")["hero"]
    assert [effect.name for effect in wearer.effects if costs.is_a_spent_mark(effect)] == ["Amulet", "Ring"]
    assert [effect.name for effect in costs.spent_marks(wearer, "Ring")] == ["Ring"]
    assert [(one.who, one.by) for one in table.of(Affected)] == [("hero", "hero")]


@pytest.mark.parametrize(("ruleset", "strain"), [(ED4, 2), (QUICKSTART, 0)])
def test_what_is_put_into_an_effect_step_costs_its_strain_though_that_is_never_rolled(ruleset, strain):
    spell = invented(kind=Kind.SPELL, effects=[modify("social_defense", {"effect_step": True})])
    force = invented("Force", trigger="roll", strain=2, effects=[modify("effect", 1)])
    table = Table(hero=hero({}, spell, force, ruleset=ruleset))
    assert table.use("hero", "Own", "hero", boosts=["Force"], answers=[5])["hero"].damage == strain


def test_an_ability_with_no_target_costs_its_karma_too():
    assert Table(hero=hero({}, invented(karma=2))).use("hero", "Own", answers=[5])["hero"].karma == 3


@pytest.mark.parametrize("is_cursed", [False, True])
def test_only_karma_that_a_curse_voids_is_said_to_give_nothing(is_cursed):
    curse = Effect("Curse", (Part(PartKind.ADD, "voided_karma", 1),), "curse")
    table = Table(hero=hero({"True Shot": 1}, effects=(curse,) * is_cursed), foe=creature())
    table.use("hero", "Bow", "foe", boosts=["True Shot"], answers=[8])
    assert (table["hero"].karma, len(table.of(Noted))) == (4, is_cursed)


def follower(*after):
    return invented(
        "Follow", trigger="always", takes_action=False, effects=[{"op": "attack", "after": after}]
    )


@pytest.mark.parametrize(("total", "may"), [(22, False), (23, True)])
def test_an_extraordinary_hit_is_four_successes(total, may):
    table = Table(hero=hero({}, follower("extraordinary"), initiative=9), foe=creature())
    table.use("hero", "Sword", "foe", answers=[total, 1])
    assert bool(table.objections("hero", "Follow+sword", "foe")) is not may


@pytest.mark.parametrize(
    ("ability", "answers", "counts"), [("Ram", [8, 1], True), ("Trip+sword", [8], True), ("Jeer", [8], False)]
)
def test_any_blow_or_attack_is_a_hit_to_follow_but_no_other_success(ability, answers, counts):
    known = (
        invented("Ram", against="physical_defense", effects=[{"op": "damage"}]),
        invented("Trip", trigger="always", effects=[{"op": "attack", "harmless": True}]),
        invented("Jeer", against="social_defense"),
    )
    table = Table(hero=hero({}, follower("hit"), *known, initiative=9), foe=creature())
    table.use("hero", ability, "foe", answers=answers)
    assert bool(table.objections("hero", "Follow+sword", "foe")) is not counts


@pytest.mark.parametrize("order", [1, -1])
def test_a_boost_strains_whichever_of_its_changes_comes_first(order):
    own = invented(trigger="roll", strain=2, effects=[modify("piercing", 1), modify("attack", 1)][::order])
    table = Table(hero=hero((), own), foe=creature()).use(
        "hero", "Sword", "foe", boosts=["Own"], answers=[9, 4]
    )
    assert table["hero"].damage == 2
