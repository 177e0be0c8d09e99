"""Penalties that are shaken off point by point, and one too great to face its source."""

from dataclasses import replace

import pytest

from rules.abilities.effects import Effect
from rules.abilities.parts import Part, PartKind
from rules.actors.attributes import Attribute
from rules.actors.from_stat_block import StatBlock, profile
from rules.editions.rulesets import ED4
from rules.resolution.events import Ended
from rules.resolution.penalties import why_not_against
from tests.rules.table import STATS, Table, creature, hero, invented, modify


def dazed(by, *changes, times=1):
    shakes_it_off = {"op": "grant", "aim": "self", "uses": 0, "effects": [{"op": "ease", "by": by}]}
    table = Table(
        hero=hero({}, invented("Daze", aim="foe", effects=[*changes, shakes_it_off])), foe=creature()
    )
    for _ in range(times):
        table.use("hero", "Daze", "foe", answers=[5])
    return table.use("foe", table["foe"].effects[-1].grants[0], "foe")


def amounts(table):
    return [[part.amount for part in effect.parts] for effect in table["foe"].effects]


@pytest.mark.parametrize(
    ("by", "left"), [(-1, [[-4, -2, 2]]), (1, [[-2, 0, 2]]), (2, [[-1, 0, 2]]), (3, []), (4, [])]
)
def test_only_penalties_shrink_and_the_effect_ends_with_the_last(by, left):
    assert amounts(dazed(by, modify("attack", -3), modify("damage", -1), modify("casting", 2))) == left


def test_an_older_copy_does_not_bring_the_penalty_back():
    table = dazed(1, modify("attack", -3), times=2)
    assert (amounts(table), [one.quietly for one in table.of(Ended)]) == ([[-2]], [True])


def cowed(state, penalty, **victim):
    parts = (Part(PartKind.STATE, state), *[Part(PartKind.ADD, "actions", -penalty)] * bool(penalty))
    rat = replace(creature(), effects=(Effect("Dread", parts),), **victim)
    return Table(rat=rat, it=hero(), other=hero()).state


@pytest.mark.parametrize(
    ("state", "penalty", "against", "barred"),
    [
        ("cowed:it", 6, "it", True),
        ("cowed:it", 5, "it", False),
        ("cowed:it", 0, "it", False),
        ("cowed:it", 6, "other", False),
        ("cowed", 6, "other", True),
        ("cowed", 6, "rat", False),
        ("harried", 6, "it", False),
    ],
)
def test_the_cowed_cannot_act_against_others_while_the_penalty_is_above_willpower(
    state, penalty, against, barred
):
    assert bool(why_not_against(cowed(state, penalty), "rat", against)) is barred


def test_the_refusal_names_the_effect():
    why = why_not_against(cowed("cowed", 6), "rat", "it")
    assert str(why) == "rat can't act against it while Dread is above their Willpower step."


@pytest.mark.parametrize(("willpower", "barred"), [(5, True), (6, False)])
def test_no_other_attribute_counts_against_being_cowed(willpower, barred):
    block = StatBlock(STATS, 4, 6, dict.fromkeys(Attribute, 5) | {Attribute.WILLPOWER: willpower})
    assert bool(why_not_against(cowed("cowed", 6, profile=profile(block, ED4)), "rat", "it")) is barred
