"""The attacks that a talent gives, as they are built."""

import pytest

from rules.dice.rolls import Karma
from rules.editions.rulesets import ED1
from tests.rules.table import hero, invented

SERIES = {"op": "attack", "series": {"per_rank": 1}}


def with_the_sword(talent, **more):
    abilities = hero((), talent, **more).profile.abilities
    return [one for one in abilities if one.granted and one.weapon == "sword"]


@pytest.mark.parametrize(("rank", "uses"), [(1, [1]), (2, [1, 1]), (4, [1, 3])])
def test_a_series_has_one_attack_for_each_rank(rank, uses):
    assert [one.uses for one in with_the_sword(invented(rank=rank, effects=[SERIES]))] == uses


def test_only_the_first_of_a_series_takes_the_action():
    first, further = with_the_sword(invented(effects=[SERIES]))
    assert (first.definition.takes_action, further.definition.takes_action) == (True, False)


def test_the_further_attacks_of_a_series_are_named_and_counted_apart():
    first, further = with_the_sword(invented(effects=[SERIES]))
    assert (str(first.label), first.deed_key) == ("Sword (Own)", "Own")
    assert (str(further.label), further.deed_key) == ("Sword (Own) again", "Own:again")


def test_only_the_first_of_a_series_must_be_paid_with_karma():
    series = with_the_sword(invented(requires_karma=True, effects=[SERIES]), ruleset=ED1)
    assert [one.karma for one in series] == [Karma.REQUIRED, Karma.ALLOWED]


def test_a_series_that_stops_at_a_miss_can_be_begun_after_one():
    terms = {"when": ["armed", "not:has_missed"]}
    first, further = with_the_sword(invented(effects=[SERIES | terms]))
    (single,) = with_the_sword(invented(effects=[{"op": "attack"} | terms]))
    assert first.granted.when == ("armed",)
    assert further.granted.when == single.granted.when == ("armed", "not:has_missed")


def test_the_steps_that_a_talent_adds_to_the_damage_bear_its_name():
    (attack,) = with_the_sword(invented(effects=[{"op": "attack", "damage": {"per_rank": 1}}]))
    assert (attack.effect_step.value, str(attack.effect_step.modifiers[-1])) == (6 + 5 + 3, "Own +3")


@pytest.mark.parametrize(("harmless", "buys"), [(True, ["duration"]), (False, [])])
def test_extra_successes_buy_the_talents_extras_only_where_there_is_no_damage_to_add_to(harmless, buys):
    talent = invented(
        extra_successes=[{"buys": "duration"}], effects=[{"op": "attack", "harmless": harmless}]
    )
    (attack,) = with_the_sword(talent)
    assert [one.buys for one in attack.definition.extra_successes] == buys


@pytest.mark.parametrize(("trigger", "left"), [("always", "the distance"), ("turn", "")])
def test_the_attack_tells_what_is_left_to_the_gm_unless_its_talent_is_used_first(trigger, left):
    talent = invented(trigger=trigger, left="the distance", effects=[{"op": "attack", "step": "usual"}])
    (attack,) = with_the_sword(talent)
    assert attack.definition.left == left
