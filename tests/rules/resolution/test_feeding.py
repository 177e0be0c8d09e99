"""Karma that is fed on, drained or made void."""

import pytest

from rules.abilities.effects import Effect
from rules.abilities.parts import Part, PartKind
from rules.abilities.terms import Tally
from rules.resolution import feeding
from rules.resolution.events import Affected, Ended, Noted
from tests.rules.table import Table, creature, hero, invented, with_profile

FEEDS, DRAINS = {"op": "feed"}, {"op": "feed", "drains": True}
NOTHING_TO_TAKE = ("user", "There is no karma to take")


def fed(operation, *targets, karma=0, victims=(5, 5), against="spell_defense"):
    """The pool holds 10. The test has three successes against the soft one, and one against the hard."""
    table = Table(
        user=with_profile(hero({}, invented(against=against, effects=[operation]), karma=karma), karma=10),
        soft=creature(karma=victims[0]),
        hard=creature(karma=victims[1], stats={"spell_defense": 16}),
    )
    return table.use("user", "Own", *targets, answers=[16])


def karma_of(table):
    return [table[who].karma for who in ("user", "soft", "hard")]


def notes(table):
    return [(note.who, str(note.text)) for note in table.of(Noted)]


@pytest.mark.parametrize(("operation", "karma"), [(FEEDS, [4, 5, 5]), (DRAINS, [4, 2, 4])])
def test_each_victim_gives_a_point_for_each_success_against_it(operation, karma):
    assert karma_of(fed(operation, "soft", "hard")) == karma


@pytest.mark.parametrize(
    ("before", "after", "said"), [(6, 9, []), (9, 10, []), (10, 10, [("user", "It can hold no more karma")])]
)
def test_feeding_stops_at_a_full_pool(before, after, said):
    table = fed(FEEDS, "soft", karma=before)
    assert (table["user"].karma, notes(table)) == (after, said)


def test_feeding_on_nothing_gives_nothing():
    assert karma_of(fed(FEEDS | {"amount": 0}, "soft")) == [0, 5, 5]


@pytest.mark.parametrize(("has", "gained", "said"), [(0, 0, [NOTHING_TO_TAKE]), (1, 1, []), (3, 3, [])])
def test_a_victim_has_only_so_much_to_lose(has, gained, said):
    table = fed(DRAINS, "soft", victims=(has, 5))
    assert (karma_of(table), notes(table)) == ([gained, 0, 5], said)


def test_an_empty_victim_does_not_save_the_next():
    assert karma_of(fed(DRAINS, "soft", "hard", victims=(0, 5))) == [1, 0, 4]


@pytest.mark.parametrize(("operation", "gained", "said"), [(FEEDS, 1, []), (DRAINS, 0, [NOTHING_TO_TAKE])])
def test_only_draining_needs_a_victim(operation, gained, said):
    table = fed(operation, against="nothing")
    assert (table["user"].karma, notes(table)) == (gained, said)


class TestVoidedKarma:
    LAME = Effect("Lame", (Part(PartKind.ADD, "attack", 2),), "lame")

    def curse(self, rolls, *more, id="curse"):
        return Effect(id, (Part(PartKind.ADD, Tally.VOIDED_KARMA, rolls), *more), id)

    def wasted(self, *effects):
        table = Table(hero=hero(effects=effects))
        return table.play((), first=feeding.voided(table["hero"], "hero"))

    @pytest.mark.parametrize(("rolls", "event"), [(2, Affected), (1, Ended)])
    def test_a_wasted_point_is_told_but_not_how_many_are_to_come(self, rolls, event):
        table = self.wasted(self.curse(rolls))
        assert notes(table) == [("hero", "The karma is spent, and gives nothing")]
        assert [one.quietly for one in table.of(event)] == [True]

    def test_the_rest_of_the_curse_and_other_effects_stay_as_they_are(self):
        weak = Part(PartKind.ADD, "damage", -2)
        lame, curse = self.wasted(self.LAME, self.curse(1, weak))["hero"].effects
        assert (lame, curse.parts) == (self.LAME, (weak,))

    def test_of_two_curses_one_is_worked_off_first(self):
        table = self.wasted(self.curse(2), self.curse(2, id="later"))
        assert [effect.parts[0].amount for effect in table["hero"].effects] == [1, 2]
