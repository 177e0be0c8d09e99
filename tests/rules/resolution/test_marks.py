"""What a Horror leaves in secret, and whom it serves."""

import pytest

from rules.abilities.effects import Effect
from rules.abilities.parts import Part, PartKind
from rules.abilities.terms import Tally
from rules.resolution import marks
from tests.rules.table import Table, creature, hero

MARK = Effect("Mark", (Part(PartKind.STATE, "marked"),), "mark", rank=5)
THREAD = Effect("Thread", (Part(PartKind.ADD, Tally.EXPOSED, 2),), "thread", rank=5)
SORROW, SPITE = creature(kind="Sorrow", name="Sorrow 2"), creature(name="Spite")


@pytest.mark.parametrize(("by", "name"), [(SORROW, "Mark (Sorrow)"), (SPITE, "Mark (Spite)"), (None, "Mark")])
def test_a_secret_effect_names_its_user_and_cannot_be_dispelled(by, name):
    effect = marks.in_secret(MARK, by)
    assert (effect.name, effect.secret, effect.rank) == (name, True, 0)


@pytest.mark.parametrize(
    ("effect", "by", "known"),
    [
        (MARK, SORROW, {"marked_by_user", "is:Mark"}),
        (MARK, SPITE, set()),
        (MARK, None, {"marked_by_user"}),
        (THREAD, SORROW, {"is:Thread"}),
        (THREAD, None, set()),
    ],
)
def test_a_horror_knows_what_it_left_and_any_mark_that_names_nobody(effect, by, known):
    assert set(marks.known_to(SORROW, hero(effects=(marks.in_secret(effect, by),)))) == known


@pytest.mark.parametrize(("by", "steps"), [(SORROW, 2), (None, 2), (SPITE, 0)])
def test_a_victim_is_exposed_to_no_other_horror_than_the_one_named(by, steps):
    victim = hero(effects=(marks.in_secret(THREAD, by),))
    assert sum(one.amount for one in marks.steps_against(SORROW, victim)) == steps


@pytest.mark.parametrize(
    ("effect", "by", "ends"),
    [(MARK, SORROW, True), (MARK, SPITE, False), (MARK, None, False), (THREAD, SORROW, False)],
)
def test_only_its_own_marks_die_with_a_horror(effect, by, ends):
    table = Table(hero=hero(effects=(marks.in_secret(effect, by),)), it=creature(kind="Sorrow", damage=40))
    assert bool(list(marks.freed(table.state, "it"))) is ends
