"""Movement, reach, areas and being surrounded, on values."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.abilities.ranges import yards_in
from rules.actors.state import Deed
from rules.editions.rulesets import ED1, ED4, QUICKSTART
from rules.map import movement, reach
from rules.map.areas import Area
from rules.map.field import Field, Token, surrounded
from rules.map.hexes import around, distance
from rules.map.terrain import Stroke, Tool, drawn
from rules.resolution.turn_order import turn_state
from tests.rules.table import BOW, Table, creature, hero, invented, with_profile

near = st.tuples(st.integers(0, 7), st.integers(0, 7))
ACTED = (Deed("sword", takes_action=True),)


def field(tokens, size=30, **strokes):
    made = [Stroke(Tool(tool), hexes) for tool, hexes in strokes.items()]
    placed = {who: at if isinstance(at, Token) else Token(at) for who, at in tokens.items()}
    return Field("map", drawn(size, size, made), placed)


def walker(movement=10, flight=None, **state):
    return with_profile(hero(**state), movement=movement, flight=flight)


def route(to, *, height=0, own=Token((0, 0)), others=None, mover=None, **strokes):  # noqa: B008
    actors = {"hero": mover or walker()} | {who: actor for who, (actor, _) in (others or {}).items()}
    tokens = {"hero": own} | {who: at for who, (_, at) in (others or {}).items()}
    found = movement.route(Table(**actors).state, field(tokens, **strokes), "hero", to, height)
    return str(found.objection) if found.objection else (found.yards, found.runs)


@pytest.mark.parametrize(
    ("column", "outcome"),
    [(5, (10, False)), (6, (12, True)), (10, (20, True)), (11, "hero can't get there with 20 yards.")],
)
def test_movement_is_free_and_twice_that_is_running(column, outcome):
    assert route((column, 0)) == outcome


def test_who_has_acted_can_walk_but_not_run_or_split_a_move():
    assert route((5, 0), mover=walker(deeds=ACTED)) == (10, False)
    assert route((6, 0), mover=walker(deeds=ACTED)) == "hero can't get there with 10 yards."
    assert "Splitting" in route((1, 0), mover=walker(deeds=ACTED), own=Token((0, 0), moved=2))


def test_moves_add_up_and_a_run_is_paid_for_once():
    assert route((3, 0), own=Token((0, 0), moved=6)) == (12, True)
    running = walker(deeds=(Deed(movement.RUN, takes_action=True),))
    assert route((4, 0), own=Token((0, 0), moved=12), mover=running) == (20, False)
    assert "no further" in route((1, 0), own=Token((0, 0), moved=20), mover=running)


def test_someone_knocked_down_crawls_one_hex():
    assert route((1, 0), mover=walker(knocked_down=True)) == (2, False)
    assert route((2, 0), mover=walker(knocked_down=True)) == "hero can't get there with 2 yards."


def test_rough_ground_costs_double_except_in_flight():
    rough = [(column, row) for column in (1, 2) for row in range(30)]
    assert route((3, 0), rough=rough) == (10, False)
    assert route((3, 0), rough=rough, height=4, mover=walker(flight=16)) == (6, False)
    assert route((3, 0), height=4) == "hero can't fly."


def test_a_friend_is_passed_and_a_standing_foe_is_not():
    corridor = [(column, 1) for column in range(30)]
    friend, foe, fallen = creature(side="party"), creature(), creature(damage=500)
    assert route((2, 0), others={"x": (friend, (1, 0))}, wall=corridor) == (4, False)
    assert route((1, 0), others={"x": (fallen, (1, 0))}, wall=corridor) == (2, False)
    for blocker, to in ((foe, (2, 0)), (friend, (1, 0))):
        assert "can't get there" in route(to, others={"x": (blocker, (1, 0))}, wall=corridor)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(near, max_size=20), st.lists(near, max_size=20))
def test_each_cost_is_the_cheapest_neighbors_plus_its_own(walls, rough):
    placed = field({"hero": (3, 3)}, 8, rough=rough, wall=[at for at in walls if at != (3, 3)])
    costs = movement.costs(Table(hero=walker()).state, placed, "hero", None, flying=False)
    for at in (at for at in placed.terrain if at != (3, 3)):
        before = [costs[step] for step in around([at]) if step in costs]
        own = 4 if placed.terrain.ground.get(at) is Tool.ROUGH else 2
        assert costs.get(at) == (min(before) + own if before and at not in placed.terrain.walls else None)
        assert costs.get(at, 99) >= 2 * distance((3, 3), at)


@pytest.mark.parametrize(("origin", "has_run_up"), [((3, 0), True), ((4, 0), False), ((15, 0), False)])
def test_a_charge_closes_in_by_more_than_the_movement(origin, has_run_up):
    placed = field({"hero": Token((9, 0), moved=20, origin=origin), "foe": (10, 0)})
    why = movement.why_no_run_up(Table(hero=walker(), foe=creature()).state, placed, "hero", "foe")
    assert (why is None) is has_run_up


@pytest.mark.parametrize(("moved", "turn"), [(0, "open"), (2, "over")])
def test_a_players_turn_stays_open_for_a_step_back(moved, turn):
    state = Table(hero=walker(deeds=ACTED, initiative=9), foe=creature(deeds=ACTED)).state
    state = replace(state, field=field({"hero": Token((0, 0), moved=moved), "foe": (1, 0)}))
    assert (turn_state(state, "hero"), turn_state(state, "foe")) == (turn, "over")


@pytest.mark.parametrize(
    ("other", "yards"), [(Token((1, 0)), 2), (Token((3, 0), size=2), 4), (Token((1, 0), height=9), 9)]
)
def test_size_and_height_count_in_a_distance(other, yards):
    assert Token((0, 0)).yards_to(other) == yards


@pytest.mark.parametrize(
    ("ruleset", "yards", "band"),
    [
        (ED4, 40, []),
        (ED4, 42, ["long"]),
        (ED1, 42, ["medium"]),
        (ED1, 60, ["medium"]),
        (ED1, 62, ["long"]),
        (QUICKSTART, 80, []),
    ],
)
def test_the_distance_gives_the_band(ruleset, yards, band):
    archer = hero(ruleset=ruleset, weapons=(replace(BOW, short_range=40, long_range=80),))
    assert [one.key for one in reach.band(archer, archer.profile.ability(BOW.id), yards)] == band


@pytest.mark.parametrize(
    ("name", "column", "walls", "objection"),
    [
        ("Unarmed", 1, [], None),
        ("Unarmed", 2, [], "Foe is 4 yards away, and Unarmed reaches 2."),
        (BOW.name, 10, [], None),
        (BOW.name, 11, [], f"Foe is 22 yards away, and {BOW.name} reaches 20."),
        (BOW.name, 5, [(3, 0)], "Foe is behind a wall."),
    ],
)
def test_reach(name, column, walls, objection):
    archer = hero(weapons=(replace(BOW, short_range=10, long_range=20),))
    placed, attack = field({"hero": (0, 0)}, wall=walls), archer.profile.named(name)[0]
    found = reach.why_not_reach(placed, archer, "hero", attack, Token((column, 0)), "Foe")
    assert (found and str(found)) == objection


@pytest.mark.parametrize(
    ("written", "yards"),
    [
        ("24 yards", 24),
        ("Touch", 2),
        ("self", 0),
        ("10 yd.", 10),
        ("1,760", 1760),
        ("1 mile", 1760),
        ("30 feet", 10),
        ("5 hexes", 10),
        ("sight", None),
        ("", None),
    ],
)
def test_a_range_as_people_write_it(written, yards):
    assert yards_in(written) == yards


def test_an_area_takes_its_radius_and_stops_at_a_wall():
    tokens = {
        "in": (7, 5),
        "out": (8, 5),
        "large": Token((5, 8), size=2),
        "high": Token((5, 5), height=6),
        "behind": (3, 5),
    }
    assert field(tokens, wall=[(4, 5)]).inside(Area("map", (5, 5), 4)) == ["in", "large"]


@pytest.mark.parametrize(
    ("fourth", "fog", "harried"),
    [
        ({}, [], ["hero"]),
        ({"visible": False}, [], []),
        ({"damage": 500}, [], []),
        ({"side": "party"}, [], []),
        ({}, [(5, 4)], []),
    ],
)
def test_four_close_foes_in_view_surround(fourth, fog, harried):
    actors = {"hero": hero(), "a": creature(), "b": creature(), "c": creature(), "d": creature(**fourth)}
    tokens = {"hero": (5, 5), "a": (4, 5), "b": (6, 5), "c": (5, 6), "d": (5, 4)}
    assert surrounded(field(tokens, fog=fog), actors) == harried


def test_being_surrounded_is_harried_once_beside_the_gms_own_call():
    table = Table(hero=hero(), foe=creature())
    usual = table["hero"].stat("physical_defense").value
    for actor in (table["hero"], table.take("hero", "harried")["hero"]):
        assert replace(actor, is_surrounded=True).stat("physical_defense").value == usual - 2


@pytest.mark.parametrize(
    ("inside", "total", "hurt"),
    [
        (["seen", "soft", "hard"], 10, ["seen", "soft"]),
        (["seen", "soft", "hard"], 7, []),
        (["soft", "hard"], 7, ["soft"]),
    ],
)
def test_a_players_area_goes_by_those_in_view_and_tests_the_unseen_alone(inside, total, hurt):
    blast = invented(aim="area", against="spell_defense", highest=True, effects=[{"op": "damage", "step": 9}])
    defenses = {"seen": 8, "soft": 4, "hard": 12}
    foes = {who: creature(stats={"spell_defense": n}, visible=who != "soft") for who, n in defenses.items()}
    tokens = {"hero": (0, 0), "seen": (5, 5), "soft": (6, 5), "hard": (4, 5)}
    table = Table(hero=hero({}, blast), **foes).at(field=field(tokens, fog=[(4, 5)]))
    table.use("hero", "Own", *inside, area=Area("map", (5, 5), 4), answers=[total])
    if table.question:
        assert table.question.is_secret == ("seen" not in inside)
        table.answer(8)
    assert [who for who in foes if table[who].damage] == hurt
