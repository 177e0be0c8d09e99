"""What conditions can ask about a foe, an attempt and its outcome."""

import pytest

from rules.actors.state import Deed, TurnState
from rules.editions.rulesets import ED3
from rules.resolution import tags
from rules.resolution.events import Noted
from tests.rules.table import Table, creature, hero, invented, steed


def seen(table, by="hero"):
    return tags.facing(table.state, by, "foe")


@pytest.mark.parametrize(
    ("state", "has_acted"),
    [
        ({}, False),
        ({"turn": TurnState.HELD}, False),
        ({"turn": TurnState.OVER}, True),
        ({"deeds": (Deed("attack:0", takes_action=True),)}, True),
        ({"damage": 30}, True),
    ],
)
def test_a_foe_has_acted_once_it_can_do_no_more_this_round(state, has_acted):
    assert ("other:acted" in seen(Table(hero=hero(), foe=creature(**state)))) is has_acted


@pytest.mark.parametrize(("number", "is_first"), [(0, False), (1, True), (2, False)])
def test_the_first_round(number, is_first):
    assert ("first_round" in seen(Table(hero=hero(), foe=creature()).at(round=number))) is is_first


@pytest.mark.parametrize(("initiative", "is_twice"), [(9, False), (10, True)])
def test_twice_as_fast_is_double_the_initiative(initiative, is_twice):
    table = Table(hero=hero(initiative=initiative), foe=creature(initiative=5))
    assert ("twice_as_fast" in seen(table)) is is_twice


@pytest.mark.parametrize(
    ("master", "role", "is_own"),
    [
        ("hero", "mount", True),
        ("hero", "companion", True),
        ("hero", "spirit", False),
        ("ork", "mount", False),
    ],
)
def test_ones_own_animal_is_ones_mount_or_companion(master, role, is_own):
    assert ("other:own_animal" in seen(Table(hero=hero(), foe=steed(master, role=role)))) is is_own


def test_a_state_for_the_user_shows_to_nobody_else():
    feint = invented(effects=[{"op": "condition", "state": "blindsided", "for_the_user": True}])
    table = Table(hero=hero({}, feint), friend=hero(), foe=creature()).use("hero", "Own", "foe", answers=[5])
    assert ["other:blindsided" in seen(table, by) for by in ("hero", "friend", None)] == [True, False, False]


@pytest.mark.parametrize(("initiative", "is_faster"), [(10, False), (11, True)])
def test_the_target_of_an_attempt_sees_the_attacker_from_its_own_side(initiative, is_faster):
    table = Table(hero=hero(initiative=10), foe=creature(initiative=initiative))
    assert ("faster" in tags.aimed_at(table.state, table.attempt("hero", "Sword", "foe"), "foe")) is is_faster


@pytest.mark.parametrize("boosts", [[], ["Own"]])
def test_it_sees_a_state_that_is_put_into_the_attack(boosts):
    aim = invented(trigger="roll", effects=[{"op": "condition", "state": "ignores_cover"}])
    table = Table(hero=hero({}, aim), foe=creature())
    known = tags.aimed_at(table.state, table.attempt("hero", "Bow", "foe", boosts=boosts), "foe")
    assert ("other:ignores_cover" in known) is bool(boosts)


def note_if(tag):
    return {"op": "if", "when": [tag], "effects": [{"op": "note", "text": "It holds"}]}


@pytest.mark.parametrize(("total", "is_pathetic"), [(1, True), (7, False)])
def test_a_failure_can_ask_whether_it_was_pathetic(total, is_pathetic):
    talent = invented(against="number", difficulty=8, on_failure=[note_if("pathetic")])
    table = Table(hero=hero({}, talent, ruleset=ED3)).use("hero", "Own", answers=[total])
    assert bool(table.of(Noted)) is is_pathetic


@pytest.mark.parametrize(
    ("tag", "points", "initiative", "holds"),
    [("harmed", 3, 10, False), ("harmed", 4, 10, True), ("faster", 4, 10, False), ("faster", 4, 11, True)],
)
def test_what_follows_damage_can_ask_whether_it_got_through_and_about_the_foe(tag, points, initiative, holds):
    talent = invented(effects=[{"op": "damage", "points": points}, note_if(tag)])
    table = Table(hero=hero({}, talent, initiative=initiative), foe=creature(initiative=10))
    assert bool(table.use("hero", "Own", "foe", answers=[5]).of(Noted)) is holds
