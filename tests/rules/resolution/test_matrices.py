"""Giving up a reattuning, and threads that lapse."""

import pytest

from rules.abilities.effects import Effect
from rules.abilities.parts import Part, PartKind
from rules.abilities.terms import Kind
from rules.actors.state import Matrix
from rules.resolution import matrices
from rules.resolution.events import Ended, Noted, ThreadsLost
from tests.rules.table import Table, hero, invented, with_profile

REATTUNING = Effect("Reattuning", (Part(PartKind.STATE, "reattuning"),), "failed")


def instead(name):
    bolt = invented("Bolt", Kind.SPELL, reattuning_difficulty=10)
    caster = hero({"Taunt": 1}, bolt, matrices=(Matrix("m", "Matrix", 4, 0, "Bolt"),), effects=(REATTUNING,))
    table = Table(hero=with_profile(caster, needs_matrices=True))
    ability = table["hero"].able.named(name)[0] if name else None
    return table.play((), first=matrices.given_up(table["hero"], "hero", ability))


@pytest.mark.parametrize(
    ("deed", "holds"), [("Reattune to Bolt", "Bolt"), ("perception", "Bolt"), ("Sword", ""), (None, "")]
)
def test_reattuning_is_given_up_by_neither_another_try_nor_what_takes_no_action(deed, holds):
    assert instead(deed)["hero"].matrices[0].holds == holds


def test_giving_it_up_is_told_once():
    table = instead("Sword")
    (note,), (ended,) = table.of(Noted), table.of(Ended)
    assert (note.who, str(note.text)) == ("hero", "Reattuning is given up, which empties every matrix")
    assert ended.quietly


@pytest.mark.parametrize("is_fighting", [True, False])
def test_idle_threads_lapse_only_in_a_fight(is_fighting):
    lost = list(matrices.lapsed(hero(woven={"Bolt": 1}, is_fighting=is_fighting), "hero"))
    assert lost == [ThreadsLost("hero", "Bolt", lapsed=True)] * is_fighting
