"""Recovery tests, sleep, and meditation."""

import pytest

from rules.abilities.effects import Effect
from rules.abilities.parts import Part, PartKind
from rules.abilities.terms import Kind
from rules.actors.state import Matrix, RecoveryTest
from rules.dice.rolls import take
from rules.downtime.time import DAY, HOUR, SLEEP
from rules.editions.rulesets import ED4, QUICKSTART
from rules.resolution.events import Attuned, Ended, Noted, ThreadsLost, TimePassed, WoundsHealed
from rules.resolution.matrices import attuned, held_in_words
from rules.resolution.rest import Rest, rested
from rules.resolution.wounds import wounds_healed
from tests.rules.table import Table, hero, invented, with_profile


def rest(seconds, total=5, start=HOUR, **state):
    table = Table(phase=None, hero=hero(**state)).at(clock=start)
    throw = total and (lambda pool: take(pool, total))
    return table.play((), first=list(rested(Rest(table["hero"], start, seconds), "hero", throw)))


@pytest.mark.parametrize(
    ("seconds", "damage", "tests", "left"),
    [
        (HOUR, 20, 1, 15),
        (HOUR + 1, 20, 2, 10),
        (SLEEP, 20, 3, 5),
        (SLEEP, 6, 2, 0),
        (SLEEP, 0, 0, 0),
        (SLEEP, 32, 0, 32),
    ],
)
def test_tests_come_an_hour_apart_while_there_is_damage_and_the_day_has_any(seconds, damage, tests, left):
    table = rest(seconds, damage=damage)
    assert table["hero"].recoveries == tuple(RecoveryTest((1 + n) * HOUR, True) for n in range(tests))
    assert (table["hero"].damage, sum(one.seconds for one in table.of(TimePassed))) == (
        left,
        max(0, tests - 1) * HOUR,
    )


def test_healing_takes_stun_first():
    after = rest(HOUR, damage=4, stun=3)["hero"]
    assert (after.stun, after.damage) == (0, 2)


def test_a_nights_tests_are_those_of_the_day_that_it_began():
    assert rest(SLEEP, start=DAY - HOUR, damage=20)["hero"].recovery_tests_left(DAY + SLEEP) == 3


@pytest.mark.parametrize(
    ("ruleset", "seconds", "damage", "wounds", "tests", "why"),
    [
        (ED4, SLEEP - 1, 0, 2, 0, None),
        (ED4, SLEEP, 0, 1, 1, None),
        (ED4, SLEEP, 6, 1, 3, None),
        (ED4, SLEEP, 7, 2, 3, "no recovery test is left for it"),
        (ED4, SLEEP, 10, 2, 3, "damage is left"),
        (QUICKSTART, SLEEP, 20, 1, 2, None),
        (QUICKSTART, SLEEP, 0, 1, 0, None),
    ],
)
def test_sleep_heals_one_wound(ruleset, seconds, damage, wounds, tests, why):
    table = rest(seconds, ruleset=ruleset, damage=damage, wounds=2)
    assert (table["hero"].wounds, len(table["hero"].recoveries)) == (wounds, tests)
    notes = [(note.who, str(note.text)) for note in table.of(Noted)]
    assert notes == ([("hero", f"hero's wound stays: {why}")] if why else [])


def test_the_wounds_test_is_spent_on_waking_and_needs_no_hour():
    assert rest(SLEEP, wounds=1)["hero"].recoveries == (RecoveryTest(HOUR + SLEEP, by_resting=False),)


def test_the_tests_can_be_left_out():
    assert rest(SLEEP, None, damage=5)["hero"].recoveries == ()


@pytest.mark.parametrize(
    ("seconds", "state", "words", "tests_after"),
    [
        (SLEEP, {"wounds": 0}, "None", 3),
        (HOUR, {"damage": 5}, "No wound heals in less than eight hours", 2),
        (SLEEP, {}, "One wound heals, for a recovery test", 2),
        (SLEEP, {"ruleset": QUICKSTART}, "One wound heals", 2),
        (
            SLEEP,
            {"recoveries": (RecoveryTest(0, True),) * 3, "damage": 1},
            "No wound heals: damage is left",
            0,
        ),
    ],
)
def test_a_rest_is_foretold(seconds, state, words, tests_after):
    plan = Rest(hero(**{"wounds": 1} | state), 0, seconds)
    assert (str(plan.wound_in_words), plan.fewest_tests_after) == (words, tests_after)


@pytest.mark.parametrize(("count", "healed", "ended"), [(1, 1, 1), (2, 2, 2), (3, 2, 2)])
def test_what_lasted_as_long_as_a_wound_ends_with_it(count, healed, ended):
    effects = tuple(Effect("Lame", wound=wound) for wound in (2, 1, 0))
    assert list(wounds_healed(hero(wounds=2, effects=effects), "hero", count)) == [
        WoundsHealed("hero", count, healed),
        *(Ended("hero", effect) for effect in effects[:ended]),
    ]


class TestMatrices:
    def caster(self, *held):
        matrices = tuple(Matrix(str(at), "Matrix", 1, 0, spell) for at, spell in enumerate(held))
        spells = (invented(name, Kind.SPELL) for name in "ABC")
        return with_profile(hero({}, *spells, matrices=matrices), needs_matrices=True)

    @pytest.mark.parametrize(
        ("spells", "lost", "held"),
        [
            ({"0": "C"}, "A", ["C", "B", ""]),
            ({"0": "B", "1": "A"}, "", ["B", "A", ""]),
            ({"2": "C"}, "", ["A", "B", "C"]),
        ],
    )
    def test_threads_go_when_their_spell_leaves_the_matrices(self, spells, lost, held):
        table = Table(hero=self.caster("A", "B", ""))
        table.play((), first=attuned(table["hero"], "hero", spells))
        assert table.events == [
            Attuned("hero", tuple(spells.items())),
            *(ThreadsLost("hero", one) for one in lost),
        ]
        assert [matrix.holds for matrix in table["hero"].matrices] == held

    @pytest.mark.parametrize(("held", "words"), [("AC", "A, C"), ("", "nothing")])
    def test_what_they_hold(self, held, words):
        assert str(held_in_words(self.caster(*held))) == f"The matrices hold {words}"


def test_a_rest_names_only_the_known_effects_that_are_then_gone():
    effects = (
        *(Effect(name, ends_at=HOUR) for name in ("Taunt", "Taunt", "Hamstring")),
        Effect("Hamstring", wound=1),
        Effect("Wood Skin", ends_at=9 * HOUR),
        Effect("Horror mark", ends_at=HOUR, secret=True),
    )
    assert Rest(hero(wounds=1, effects=effects), 0, 8 * HOUR).expiring == ["Taunt"]


def test_magic_can_keep_a_wound_open_through_the_night():
    table = rest(SLEEP, wounds=1, effects=(Effect("Blood Lost", (Part(PartKind.STATE, "wounds_stay"),)),))
    assert (table["hero"].wounds, table["hero"].recoveries) == (1, ())
    assert [str(note.text) for note in table.of(Noted)] == ["hero's wound stays: magic keeps it open"]
