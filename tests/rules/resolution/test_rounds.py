"""What repeats: round by round, by the clock, and in a zone on a map."""

import pytest

from rules.downtime.time import HOUR, MINUTE
from rules.map.areas import Area
from rules.map.field import Field, Token
from rules.map.terrain import Terrain
from rules.resolution import rounds
from rules.resolution.events import Began, Ended, Hurt, TimePassed
from rules.resolution.questions import Purpose
from rules.resolution.state import Phase
from tests.rules.table import Table, creature, hero, invented

STING = {"op": "damage", "points": {"per_success": 1}, "resisted": "none"}


def repeating(*effects, **terms):
    return {"op": "repeat", "effects": effects} | terms


def used(operation, *targets, phase=Phase.RUNNING, answers=(), **written):
    """With two successes against the foe, and one against the ork."""
    talent = invented(against="spell_defense", effects=[operation], **written)
    table = Table(
        phase=phase, hero=hero({}, talent), foe=creature(), ork=creature(stats={"spell_defense": 11})
    )
    return table.at(clock=100).use("hero", "Own", *targets or ["foe"], answers=[11, *answers])


def times(table):
    return [one.attempt.at for one in table.of(Began) if one.attempt.effect]


def test_each_round_goes_by_the_successes_that_began_it_for_that_target():
    table = used(repeating(STING), "foe", "ork").next_round()
    assert (table["foe"].damage, table["ork"].damage) == (2, 1)


def test_what_grows_gains_its_steps_in_each_round_that_is_played():
    table = used(repeating({"op": "damage"}, grows=2))
    steps = [table.next_round(1).asked[0].options[0].pool.step for _ in range(3)]
    assert [step.value for step in steps] == [9 + 2, 9 + 4, 9 + 6]
    assert steps[0].reasons.endswith("Own +2")


def test_drowning_does_not_grow_while_no_rounds_are_played():
    table = used(repeating({"op": "damage", "step": 4}, grows=2))
    table.play((), first=[TimePassed(8 * HOUR)])
    assert [table.next_round(1).steps for _ in range(2)] == [[4 + 2], [4 + 4]]


def test_what_each_round_leaves_piles_up():
    weaker = {"op": "modify", "what": "physical_armor", "amount": -1, "stacks": True}
    table = used(repeating(weaker)).next_round().next_round()
    assert (table.stat("foe", "physical_armor"), len(table["foe"].effects)) == (3 - 2, 1 + 2)


def test_outside_a_fight_its_rounds_follow_each_other_and_then_it_ends():
    table = used(repeating(STING), phase=None, lasts={"base": 3})
    assert (times(table), table["foe"].damage, table["foe"].effects) == ([106, 112, 118], 3 * 2, ())


class TestByTheClock:
    @pytest.mark.parametrize(("after", "damage"), [({"base": 99}, 2), ({"base": 10, "unit": "minutes"}, 0)])
    def test_outside_a_fight_what_is_due_in_under_ten_minutes_happens_at_once(self, after, damage):
        assert used(repeating(STING, every=after), phase=None)["foe"].damage == damage

    def test_each_time_falls_due_as_the_clock_moves_and_the_last_ends_it_untold(self):
        table = used(repeating(STING, every={"base": 1, "unit": "hours"}, times=3), phase=None)
        damage = []
        for seconds in (HOUR - MINUTE, MINUTE, 2 * HOUR):
            table.play((), first=[TimePassed(seconds)])
            due = [task for tasks in rounds.as_time_has_passed(table.state, "rest") for task in tasks]
            damage.append(table.play(tuple(reversed(due)))["foe"].damage)
        assert (damage, table["foe"].effects) == ([0, 2, 6], ())
        assert [one.quietly for one in table.of(Ended)] == [True]

    def test_its_last_time_comes_even_as_its_rounds_run_out(self):
        table = used(repeating(STING, every={"base": 2}, times=2), lasts={"base": 1})
        assert [table.next_round()["foe"].damage for _ in range(5)] == [0, 2, 2, 4, 4]


class TestAZoneOnAMap:
    """It reaches two hexes from its center."""

    AREA = Area("cave", (5, 5), 4)
    INSIDE, EDGE, OUTSIDE = (5, 5), (7, 5), (8, 5)

    def zone(self, on="cave", **places):
        """It caught the foe as it was cast, with two successes."""
        talent = invented(aim="area", against="spell_defense", effects=[repeating(STING, on="user")])
        table = Table(hero=hero({}, talent), foe=creature(), ork=creature())
        table.use("hero", "Own", "foe", area=self.AREA, answers=[11])
        tokens = {who: Token(at) for who, at in ({"hero": (0, 0)} | places).items()}
        return table.at(field=Field(on, Terrain(12, 12), tokens))

    @pytest.mark.parametrize(
        ("foe", "ork", "caught"),
        [
            (INSIDE, OUTSIDE, ["foe"]),
            (OUTSIDE, EDGE, ["ork"]),
            (INSIDE, EDGE, ["foe", "ork"]),
            (OUTSIDE, OUTSIDE, []),
        ],
    )
    def test_it_acts_unasked_on_whoever_stands_in_it(self, foe, ork, caught):
        table = self.zone(foe=foe, ork=ork).next_round()
        assert [(one.who, one.hit.taken) for one in table.of(Hurt)] == [(who, 2) for who in caught]
        assert (table.question, table["hero"].effects[0].inside) == (None, tuple(caught))

    @pytest.mark.parametrize("state", [{"damage": 40}, {"is_fighting": False}])
    @pytest.mark.parametrize("places", [{"ork": EDGE}, {}])
    def test_it_neither_catches_nor_asks_about_the_dead_and_the_fled(self, state, places):
        table = self.zone(foe=self.INSIDE, **places)
        table.change("ork", **state)
        assert ([one.who for one in table.next_round().of(Hurt)], table.question) == (["foe"], None)

    @pytest.mark.parametrize(
        ("places", "ticked"),
        [({"ork": EDGE}, ("foe", "ork")), ({"ork": OUTSIDE}, ("foe",)), ({"foe": OUTSIDE}, ())],
    )
    def test_the_gm_is_asked_while_someone_is_not_placed_who_stays_where_they_were(self, places, ticked):
        question = self.zone(**places).next_round().question
        assert (question.purpose, question.who, question.default) == (Purpose.AREA, None, ticked)

    def test_it_has_no_place_on_another_map(self):
        question = self.zone(on="forest", foe=self.OUTSIDE, ork=self.INSIDE).next_round().question
        assert (question.purpose, question.default) == (Purpose.AREA, ("foe",))
