"""Initiative, whose turn it is, and what a new round clears."""

import pytest

from rules.abilities.build import Weapon
from rules.abilities.effects import Effect
from rules.abilities.parts import Part, PartKind
from rules.actors.state import Deed, TurnState
from rules.dice.rolls import take
from rules.map.field import Field, Token
from rules.map.terrain import Terrain
from rules.resolution import initiative, turn_order
from rules.resolution.apply import apply
from rules.resolution.events import TimePassed
from tests.rules.table import SWORD, Table, creature, hero, invented, modify, steed, with_profile

ACTED = (Deed("sword", takes_action=True),)


def test_ties_go_to_heroes_then_to_dexterity_then_to_who_joined_first():
    table = Table(
        late=creature(initiative=8, joined=2),
        early=creature(initiative=8, joined=1),
        nimble=creature(initiative=8, joined=3, steps=6),
        hero=with_profile(hero(initiative=8, joined=4), dexterity=1),
        quick=creature(initiative=9, joined=5),
        fled=creature(initiative=20, is_fighting=False),
    )
    assert turn_order.in_order(table.state) == ["quick", "hero", "nimble", "early", "late"]


def test_before_the_roll_the_order_gives_no_dexterity_away():
    table = Table(
        nimble=creature(joined=2, steps=9, place=(-9,)),
        slow=creature(joined=1),
        rolled=creature(joined=3, initiative=1),
        out=creature(joined=4, damage=30),
        fled=creature(is_fighting=False),
    )
    assert turn_order.in_order(table.state) == ["rolled", "slow", "nimble", "out"]
    assert turn_order.yet_to_roll(table.state) == ["slow", "nimble"]


def test_the_gm_can_move_someone():
    table = Table(quick=creature(initiative=9), moved=creature(initiative=2, place=(-10,)))
    assert turn_order.in_order(table.state) == ["moved", "quick"]


@pytest.mark.parametrize(
    ("ranks", "state", "turn", "active"),
    [
        ({}, {}, TurnState.OPEN, "hero"),
        ({}, {"deeds": ACTED}, TurnState.OVER, "foe"),
        ({}, {"deeds": ACTED, "is_busy": True}, TurnState.OPEN, "hero"),
        ({}, {"deeds": ACTED, "turn": TurnState.MISSED}, TurnState.MISSED, "foe"),
        ({}, {"turn": TurnState.HELD}, TurnState.HELD, "foe"),
        ({}, {"damage": 26}, TurnState.OPEN, "foe"),
        ({"Taunt": 1}, {"deeds": ACTED}, TurnState.OPEN, "hero"),
        ({"Taunt": 1}, {"deeds": (*ACTED, Deed("Taunt"))}, TurnState.OVER, "foe"),
        ({"Second Weapon": 1}, {"deeds": ACTED}, TurnState.OVER, "foe"),
        (
            {"Second Weapon": 1},
            {"deeds": (Deed("sword", True, SWORD.tags),), "weapons": (SWORD, Weapon("dagger", "Dagger", 2))},
            TurnState.OPEN,
            "hero",
        ),
        (
            {"Second Weapon": 1},
            {"deeds": ACTED, "weapons": (SWORD, Weapon("dagger", "Dagger", 2))},
            TurnState.OVER,
            "foe",
        ),
        ({"Second Attack": 1}, {"deeds": ACTED}, TurnState.OVER, "foe"),
    ],
)
def test_a_turn_ends_once_nothing_is_left_to_do_in_it(ranks, state, turn, active):
    table = Table(hero=hero(ranks, initiative=9, **state), foe=creature(initiative=5))
    assert (turn_order.turn_state(table.state, "hero"), turn_order.active(table.state)) == (turn, active)


def test_the_surprised_have_no_turn_and_nobody_has_before_the_turns_begin():
    table = Table(hero=hero({"Taunt": 1}, initiative=9), foe=creature(initiative=5)).take("hero", "surprised")
    assert turn_order.active(table.state) == "foe"
    assert turn_order.active_in_view(table.at(turns_have_begun=False).state) is None


@pytest.mark.parametrize(
    ("visible", "second", "marked"),
    [
        (True, {}, "third"),
        (False, {}, "second"),
        (False, {"visible": False}, "first"),
        (False, {"damage": 30}, "first"),
    ],
)
def test_during_a_hidden_turn_before_a_players_the_marker_stays_where_it_was(visible, second, marked):
    table = Table(
        first=creature(initiative=9, deeds=ACTED),
        second=creature(initiative=8, deeds=ACTED, **second),
        third=creature(initiative=7, visible=visible),
        fourth=hero(initiative=6),
    )
    assert turn_order.active_in_view(table.state) == marked


def test_during_a_hidden_turn_the_gms_next_creature_is_marked():
    table = Table(
        first=hero(initiative=9, deeds=ACTED),
        second=creature(initiative=8, visible=False),
        third=creature(initiative=7, damage=30),
        fourth=creature(initiative=6),
    )
    assert (turn_order.active(table.state), turn_order.active_in_view(table.state)) == ("second", "fourth")


@pytest.mark.parametrize(("fog", "marked"), [([], "foe"), ([(0, 0)], "foe"), ([(1, 1)], "other")])
def test_the_players_marker_passes_over_a_foe_under_fog(fog, marked):
    table = Table(
        first=hero(initiative=9, deeds=ACTED), foe=creature(initiative=8), other=creature(initiative=7)
    )
    tokens = {"first": Token((0, 0), moved=1), "foe": Token((1, 1))}
    table.at(field=Field("map", Terrain(4, 4, fog=frozenset(fog)), tokens))
    assert turn_order.active_in_view(table.state) == marked
    assert table.state.is_in_view("first")


def test_nobody_is_marked_while_a_hidden_one_goes_first():
    assert turn_order.active_in_view(Table(foe=creature(initiative=9, visible=False)).state) is None


def test_rolling_initiative_pays_its_costs_and_uses_up_what_helped_it():
    haste, edge = (
        Effect(what, (Part(PartKind.ADD, what, 1),), what, once=True) for what in ("initiative", "attack")
    )
    table = Table(hero=hero({"Tiger Spring": 2}, effects=(haste, edge))).take("hero", "Tiger Spring")
    roll = take(table["hero"].initiative_pool.with_karma(6), 12)
    after = table.play((), first=initiative.rolled(table["hero"], "hero", roll))["hero"]
    assert (roll.pool.step.value, after.initiative, after.damage, after.karma) == (6 + 1 + 2, 12, 1, 4)
    assert [effect.name for effect in after.effects] == ["attack", "Tiger Spring"]


@pytest.mark.parametrize("rounds", [0, 1])
def test_only_a_new_round_clears_the_old_one(rounds):
    effects = (Effect("Over", ends_at=106), Effect("Running", ends_at=107))
    busy = creature(initiative=9, place=(1,), deeds=ACTED, turn=TurnState.OVER, is_busy=True, effects=effects)
    state = apply(Table(foe=busy).at(clock=100).state, TimePassed(6, rounds))
    foe, expected = state.actors["foe"], creature() if rounds else busy
    assert (state.clock, state.round, state.turns_have_begun) == (106, 1 + rounds, not rounds)
    assert foe.effects == effects[1:]
    for name in ("initiative", "place", "deeds", "turn", "is_busy"):
        assert getattr(foe, name) == getattr(expected, name)


@pytest.mark.parametrize(
    ("when", "others", "turn"),
    [
        ("other:knocked_down", {"foe": creature(knocked_down=True)}, TurnState.OPEN),
        ("other:knocked_down", {"foe": creature()}, TurnState.OVER),
        ("faster", {"foe": creature(initiative=8)}, TurnState.OPEN),
        ("faster", {"foe": creature(initiative=9)}, TurnState.OVER),
        ("other:own_animal", {"dog": steed("hero", role="companion")}, TurnState.OPEN),
        ("other:own_animal", {"dog": steed("", role="companion")}, TurnState.OVER),
    ],
)
def test_a_talent_keeps_the_turn_open_only_while_there_is_someone_to_use_it_on(when, others, turn):
    talent = invented(takes_action=False, aim="anyone", when=[when], effects=[modify("attack", 1)])
    table = Table(hero=hero({}, talent, initiative=9, deeds=ACTED), **others)
    assert turn_order.turn_state(table.state, "hero") is turn
