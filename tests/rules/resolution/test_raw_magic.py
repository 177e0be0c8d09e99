"""Warping, its damage and the Horror mark, as the table is asked for them and told of them."""

import pytest

from rules.abilities.terms import Kind, Stat
from rules.resolution.attempts import Casting
from rules.resolution.events import Noted, Rolled
from rules.resolution.questions import Purpose
from tests.rules.table import Table, creature, hero, invented, with_profile

WARPS = [{"op": "handler", "name": "warp"}]


def spell(**written):
    return invented("Bolt", Kind.SPELL, 3, aim="foe", against="spell_defense", **written)


def cast_raw(*answers, caster=None):
    """In open astral space. The first answer is the casting's."""
    table = Table(hero=caster or hero({}, spell()), foe=creature()).at(clock=100)
    return table.use("hero", "Bolt", "foe", casting=Casting.RAW, answers=answers)


def beacon(*answers, **foes):
    table = Table(hero=hero({}, spell(effects=WARPS, extra_successes=[{"buys": "effect"}])), **foes)
    return table.use("hero", "Bolt", *foes, answers=answers)


def test_the_gm_rolls_the_circle_and_the_region_for_the_mark_the_warping_and_its_damage():
    mark, warping, damage = cast_raw(2, 8, 8, 7).asked[1:]
    assert [(one.who, one.purpose, str(one.name)) for one in (mark, warping, damage)] == [
        (None, Purpose.HORROR_MARK, "Horror mark"),
        (None, Purpose.WARPING, "Warping"),
        (None, Purpose.EFFECT, "Damage"),
    ]
    step = warping.options[0].pool.step
    assert (step.source, [(one.source, one.amount) for one in step.modifiers]) == (
        "The spell's circle",
        [("Astral region", 5)],
    )


def test_its_damage_is_told_as_warping_within_the_casting():
    casting, *_, damage = (one.attempt for one in cast_raw(2, 8, 8, 7).of(Rolled))
    assert (damage.ability.name, str(damage.ability.called), damage.whom) == ("Warping", "Warping", ("hero",))
    assert (damage.id, damage.at, damage.is_nested) == (casting.id, 100, True)


def test_warping_that_misses_says_so():
    (note,) = cast_raw(2, 7, 7).of(Noted)
    assert (note.who, str(note.text)) == ("hero", "The raw magic does no harm")


@pytest.mark.parametrize(("warping", "damage"), [([4], 0), ([5, 7], 7)])
def test_gear_helps_neither_against_warping_nor_against_its_damage(warping, damage):
    caster = with_profile(hero({}, spell()), natural={Stat.SPELL_DEFENSE: 5, Stat.MYSTIC_ARMOR: 0})
    table = cast_raw(2, 2, *warping, caster=caster)
    assert (table["hero"].damage, table.question) == (damage, None)


@pytest.mark.parametrize(("tag", "is_warped"), [("spirit", False), ("horror", False), ("undead", True)])
def test_astral_space_does_not_harm_those_who_are_at_home_in_it(tag, is_warped):
    assert bool(cast_raw(2, caster=with_profile(hero({}, spell()), tags=(tag,))).question) is is_warped


def test_more_effect_adds_circles_to_a_victims_warping_and_not_to_the_casters():
    boost = invented(trigger="roll", buys=[{"buys": "effect"}])
    table = Table(
        hero=hero({}, spell(effects=WARPS, extra_successes=[{"buys": "effect"}]), boost), foe=creature()
    )
    table.use("hero", "Bolt", "foe", boosts=["Own"], casting=Casting.RAW, answers=[11, 2, 2, 2, 2])
    assert table.steps[1:] == [5 + 2, 5 + 5, 3 + 2, 3 + 5]


def test_a_victim_without_mystic_armor_takes_all_of_it():
    assert beacon(6, 2, 6, 7, foe=creature(stats={"mystic_armor": None}))["foe"].damage == 7


def test_each_victim_and_each_casting_has_a_mark_of_its_own():
    table = beacon(6, 6, 2, 6, 2, foe=creature(), ork=creature())
    table.use("hero", "Bolt", "foe", answers=[6, 6, 2])
    assert len({effect.id for who in ("foe", "ork") for effect in table[who].effects}) == 3
