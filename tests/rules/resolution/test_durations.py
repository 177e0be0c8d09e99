"""Durations that go by the rank, the successes or the result."""

import pytest

from rules.downtime.time import MINUTE
from tests.rules.table import Table, creature, hero, invented, modify


def used(operation, *targets, against="spell_defense"):
    """At rank 3, with a result of 12: two successes against the soft one, and one against the hard."""
    talent = invented(against=against, effects=[operation])
    table = Table(hero=hero({}, talent), soft=creature(), hard=creature(stats={"spell_defense": 11}))
    return table.use("hero", "Own", *targets, answers=[12])


@pytest.mark.parametrize(("lasts", "rounds"), [({"per_success": 1}, [2, 1]), ({"margin": True}, [6, 1])])
def test_it_lasts_by_what_was_won_against_each_target(lasts, rounds):
    table = used(modify("attack", -1, lasts=lasts), "soft", "hard")
    assert [table[who].effects[0].last_round - table.state.round for who in ("soft", "hard")] == rounds


def test_with_no_difficulty_there_is_no_margin():
    margin = {"base": 2, "margin": True}
    (effect,) = used(modify("attack", margin, on="user", lasts=margin), against="nothing")["hero"].effects
    assert (effect.parts[0].amount, effect.last_round) == (2, 1 + 2)


@pytest.mark.parametrize(
    ("every", "minutes"), [({"per_rank": 10}, 30), ({"per_success": 10}, 20), ({"result": True}, 12)]
)
def test_the_time_between_repeats_can_go_by_the_test(every, minutes):
    repeats = {"op": "repeat", "every": every | {"unit": "minutes"}, "effects": [{"op": "damage"}]}
    assert used(repeats, "soft")["soft"].effects[0].due == (minutes * MINUTE,)


@pytest.mark.parametrize(("entry", "last_round"), [({}, 1 + 3 + 2), ({"lasts": {"base": 9}}, 1 + 3)])
def test_an_extra_success_lengthens_an_operations_own_time_where_the_entry_has_none(entry, last_round):
    jeer = invented(
        aim="foe",
        against="social_defense",
        effects=[modify("tests", -1, lasts={"per_rank": 1})],
        extra_successes=[{"buys": "duration", "by": 2}],
        **entry,
    )
    table = Table(hero=hero((), jeer), foe=creature()).use("hero", "Own", "foe", answers=[12])
    assert [effect.last_round for effect in table["foe"].effects] == [last_round]
