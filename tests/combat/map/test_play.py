"""A fight on a map, through its actions."""

import pytest
from django.core.exceptions import PermissionDenied
from msgspec.structs import replace
from rest_framework.exceptions import ValidationError

from campaign.errors import Refused
from campaign.log.visibility import card_of
from campaign.project.second_demo import load_second_demo
from combat.display.table import Table
from combat.encounters.services import prepare
from combat.forecast.matchup import Matchup
from combat.map.aim import Aiming
from rules.map import reach
from tests.combat.map.maps import position
from tests.factories import UserFactory
from tests.game import Game
from tests.veterans import add_adept

MISS = {"roll": "2"}


def test_the_sides_are_placed_apart_and_newcomers_beside_their_own(db):
    game = Game()
    game.do("set_map", width=24, height=18)
    game.do("start")
    assert position(game, "Ghoul 4") is None  # In reserve.
    game.do("arrive")
    tokens, actors = game.state.for_rules.field.tokens, game.state.for_rules.actors
    # A newcomer who stepped around the hidden Lurker would give it away.
    seen = [token.at for who, token in tokens.items() if who != game["Lurker"].id]
    assert len(set(seen)) == len(seen) == 9
    assert all((token.at[0] < 12) == (actors[who].side == "party") for who, token in tokens.items())


@pytest.mark.parametrize("size", [{"width": 101, "height": 5}, {"width": 5, "height": 0}])
def test_a_map_past_the_limit_is_refused(game, size):
    with pytest.raises(ValidationError, match=r"at most 100 × 100|greater than"):
        game.do("set_map", **size)


def test_a_player_moves_their_own_in_their_turn_and_it_undoes(game):
    game.start("Thom")
    with pytest.raises(Refused, match="isn't Targ"):
        game.do("move", "Targ", actor="Targ", to=[3, 8])
    with pytest.raises(PermissionDenied):
        game.do("move", "Targ", actor="Thom", to=[4, 5])
    with pytest.raises(Refused, match="off the map"):
        game.do("move", "Thom", actor="Thom", to=[40, 5])
    entry = game.do("move", "Thom", actor="Thom", to=[5, 2])
    assert (game.said(entry, "Targ"), position(game, "Thom")) == ("Thom Hammerblade moves 6 yards", (5, 2))
    game.do("undo", entry=entry.pk)
    token = game.state.for_rules.field.tokens[game["Thom"].id]
    assert (token.at, token.moved) == ((5, 5), 0)


def test_running_takes_the_action_and_a_new_round_gives_the_yards_back(game):
    game.start("Thom")
    game.do("move", "Thom", actor="Thom", to=[11, 5])
    with pytest.raises(Refused, match="no action left"):
        game.use("Thom", "Broadsword", "Ghoul 2", by="Thom", **MISS)
    game.next_round("Thom")
    game.do("move", "Thom", actor="Thom", to=[12, 4])
    game.use("Thom", "Broadsword", "Ghoul 2", by="Thom", **MISS)


def test_the_gm_is_warned_in_a_turn_and_free_outside_it(game):
    game.start("Thom")
    assert "Allowed by the GM" in game.said(game.do("move", actor="Thom", to=[39, 19]))
    assert game.said(game.do("move", actor="Targ", to=[39, 0])) == "Targ Boneslicer is placed"
    assert (game.active, position(game, "Thom")) == ("Thom", (39, 19))


def test_moves_stay_out_of_the_latest_cards_but_the_gm_can_undo_the_last(game):
    game.start("Thom")
    for column in range(20, 35):
        entry = game.do("move", actor="Ghoul 3", to=[column, 10])
    titles = [card.title for card in Table(game.state, game.seat("Thom"), {}).cards]
    assert titles[0] == "Initiative for round 1"
    assert [card.id for card in Table(game.state, game.gm, {}).cards if "placed" in card.title] == [entry.pk]


def test_reach_refuses_a_player_warns_the_gm_and_spares_a_token_off_the_map(game):
    game.start("Thom")
    with pytest.raises(Refused, match="Ghoul 2 is 14 yards away, and Broadsword reaches 2"):
        game.use("Thom", "Broadsword", "Ghoul 2", by="Thom", **MISS)
    entry = game.use("Thom", "Broadsword", "Ghoul 2", **MISS)
    assert "Allowed by the GM" in game.said(entry)
    game.do("undo", entry=entry.pk)
    game.do("set_token", target="Ghoul 2", on_the_map=False)
    game.do("join", creature=game.campaign.creatures.first().pk)
    assert position(game, "Ghoul 2") is None
    game.use("Thom", "Broadsword", "Ghoul 2", by="Thom", **MISS)


def step_of(game, entry):
    return next(line.roll.pool.step.value for line in card_of(game.gm, entry).lines if line.roll)


def test_the_map_gives_the_range_and_only_the_gm_overrules_it(game):
    game.start("Thom")
    steps = []
    for target, by, band in (
        ("Ghoul 2", "Thom", "long"),
        ("Fen Viper", "Thom", "short"),
        ("Fen Viper", None, "short"),
    ):
        entry = game.use("Thom", "Longbow", target, by=by, range=band, **MISS)
        steps.append(step_of(game, entry))
        game.do("undo", entry=entry.pk)
    assert [step - steps[0] for step in steps] == [0, -2, 0]
    amended = game.do("retarget", entry=game.use("Thom", "Longbow", "Fen Viper", **MISS).pk, target="Ghoul 2")
    assert f"rolled at step {steps[1]}, and would now be step {steps[0]}" in game.said(amended)


def test_a_spell_has_its_range_and_an_extra_thread_buys_more(game):
    game.start("Ardis")
    with pytest.raises(Refused, match="Fen Viper is 52 yards away, and Lightning Bolt reaches 20"):
        game.use("Ardis", "Lightning Bolt", "Fen Viper", by="Ardis", **MISS)
    game.use("Ardis", "Weave Blizzard Sphere", roll="40")
    game.next_round("Ardis")
    entry = game.use("Ardis", "Blizzard Sphere", by="Ardis", at=[13, 5], radius=6, **MISS)
    assert "Extra threads: area" in game.said(entry)


def test_a_zone_stays_and_acts_on_whoever_is_in_it(game):
    game.start("Ardis")
    game.use("Ardis", "Weave Blizzard Sphere", roll="8")
    game.next_round("Ardis")
    cast = game.use("Ardis", "Blizzard Sphere", at=[12, 5], rolls={"attack": 7, "damage": 5})
    assert game.said(cast).startswith("Ardis Foarr casts Blizzard Sphere on Ghoul 2, Ghoul 3")
    assert [zone.name for zone in Table(game.state, game.seat("Thom"), {}).map.zones] == ["Blizzard Sphere"]
    game.do("move", actor="Ghoul 2", to=[20, 10])
    game.do("move", actor="Fen Viper", to=[12, 6])
    said = game.said(game.do("next_round"))
    assert ["Ghoul 2 takes" in said, "Ghoul 3 takes" in said, "Fen Viper takes" in said] == [
        False,
        True,
        True,
    ]


def test_four_close_foes_harry_until_one_leaves_or_the_gm_says_no(game, api_as):
    def defense():
        fight = api_as("gm").get(f"/api/encounters/{game.encounter.pk}/").json()
        return next(one["physical_defense"] for one in fight["combatants"] if one["id"] == game["Thom"].id)

    game.start("Thom")
    usual, forecast = defense(), Matchup(game.state).key
    for name, at in (("Ghoul 2", [4, 5]), ("Ghoul 3", [5, 4]), ("Lurker", [5, 6])):
        game.do("move", actor=name, to=at)
    assert defense() == usual
    game.do("move", actor="Fen Viper", to=[6, 6])
    assert (defense(), Matchup(game.state).key) == (usual - 2, forecast)
    game.do("set_token", target="Thom", can_be_surrounded=False)
    assert defense() == usual


def test_only_those_of_a_group_who_reach_attack(game):
    game.start("Ghoul 1")
    game.do("group", targets=["Ghoul 1", "Ghoul 2", "Ghoul 3"])
    game.do("move", actor="Ghoul 3", to=[11, 4])
    game.do("group_attack", actor="Ghoul 1", target="Thom")
    assert [bool(game.state.deeds[game[f"Ghoul {n}"].id]) for n in (1, 2, 3)] == [True, False, False]


def test_a_rider_moves_with_the_mount_and_a_charge_needs_its_run_up(db):
    game = Game(encounter=load_second_demo(UserFactory()))
    game.start("Urgha")
    game.do("charge", "Urgha", actor="Urgha")
    far = game.do("move", "Urgha", actor="Urgha", to=[17, 10])
    assert (position(game, "Ember"), game.state[game["Urgha"]].actions_left) == ((17, 10), 1)
    game.do("undo", entry=game.use("Urgha", "Broadsword", "Kiln Dog 2", by="Urgha", **MISS).pk)
    game.do("undo", entry=far.pk)
    game.do("move", actor="Kiln Dog 2", to=[8, 10])
    game.do("move", "Urgha", actor="Urgha", to=[7, 10])
    with pytest.raises(Refused, match=r"run-up of over \d+ yards, and this one has 4"):
        game.use("Urgha", "Broadsword", "Kiln Dog 2", by="Urgha", **MISS)


def test_any_stroke_undoes_and_a_map_is_used_again_as_a_copy(game):
    wall = game.do("draw", tool="wall", hexes=[[0, 0], [3, 0]])
    game.do("draw", tool="rough", hexes=[[3, 0]])
    game.do("draw", tool="label", hexes=[[9, 9]], text="Well")
    game.do("undo", entry=wall.pk)
    first, drawn = game.encounter, game.state.ground.terrain
    assert (drawn.ground, drawn.labels) == ({(3, 0): "rough"}, {(9, 9): "Well"})
    game.prepare("Again")
    game.do("set_map", like=first.pk)
    assert game.state.ground.terrain == drawn
    game.do("draw", tool="erase", everywhere=True)
    game.encounter = first
    assert game.state.ground.terrain == drawn


def test_a_player_who_ticks_targets_is_held_to_the_map(game):
    game.start("Ardis")
    game.use("Ardis", "Weave Blizzard Sphere", roll="8")
    game.next_round("Ardis")
    with pytest.raises(Refused, match="Fen Viper is 52 yards away"):
        game.use("Ardis", "Blizzard Sphere", "Fen Viper", by="Ardis", **MISS)
    cast = game.use("Ardis", "Blizzard Sphere", "Fen Viper", by="Ardis", at=[12, 5], **MISS)
    assert "Ghoul 2" in game.said(cast)
    assert "Fen Viper" not in game.said(cast)


def test_one_spare_thread_buys_range_or_area_and_not_both(game):
    game.start("Ardis")
    game.use("Ardis", "Weave Blizzard Sphere", roll="40")
    game.next_round("Ardis")
    spell = game["Ardis"].profile.ability(next(iter(game.state[game["Ardis"]].woven)))
    spare = reach.spare_threads(game.state[game["Ardis"]], spell)
    with pytest.raises(Refused, match="more extra threads"):
        game.use("Ardis", "Blizzard Sphere", by="Ardis", at=[20, 5], radius=4 + 2 * spare, **MISS)


@pytest.mark.parametrize(
    ("by_gm", "radius", "is_allowed"), [(False, 4, True), (False, 6, False), (True, 6, True)]
)
def test_only_the_gm_widens_an_area_that_the_catalogue_gives_no_radius(game, by_gm, radius, is_allowed):
    game.start("Ardis")
    spell = game["Ardis"].profile.named("Blizzard Sphere")[0]
    spell = replace(spell, definition=replace(spell.definition, radius=0))
    aiming = Aiming.of(game.state, game.gm if by_gm else game.seat("Ardis"), game["Ardis"].id)
    assert (aiming.why_not_there(spell, aiming.area(spell, (6, 5), radius)) is None) is is_allowed


def test_a_hero_gets_out_from_under_a_huge_foe(game):
    game.do("set_token", target="Ghoul 1", size=3)
    game.start("Thom")
    game.do("move", "Thom", actor="Thom", to=[3, 4])
    assert position(game, "Thom") == (3, 4)


def test_a_group_does_not_shoot_through_a_wall(game):
    game.start("Ghoul 2")
    game.do("group", targets=["Ghoul 2", "Ghoul 3"])
    game.do("draw", tool="wall", hexes=[[9, 0], [9, 19]])
    entry = game.do("group_attack", actor="Ghoul 2", target="Ardis", range="short")
    assert "None of them is within reach" in game.said(entry)


def test_a_new_map_keeps_no_old_place_or_height(game):
    game.start("Thom")
    game.do("move", actor="Ghoul 1", height=30)
    game.do("flee", actor="Fen Viper")
    game.do("set_map", width=40, height=20)
    rows = game.state.combatants
    assert (rows[game["Ghoul 1"].id].height, rows[game["Fen Viper"].id].position) == (0, None)
    assert Table(game.state, game.gm, {}).latest_on_the_map is None


def test_a_hero_made_after_the_map_is_placed_at_the_start(game):
    add_adept(game, "Swordmaster").do("start")
    assert position(game, "Vess")


def test_a_rider_keeps_the_yards_ridden_and_a_spirit_can_be_given_a_range(db):
    game = Game(encounter=load_second_demo(UserFactory()))
    game.start("Urgha")
    game.do("move", "Urgha", actor="Urgha", to=[9, 10])
    assert game.state.turns[game["Urgha"].id].moved == 8
    game.next_round("Earth Elemental")
    with pytest.raises(Refused, match="reaches 2"):
        game.use("Earth Elemental", "Fist", "Kiln Dog 2", by="Ilyrien", **MISS)
    game.use("Earth Elemental", "Fist", "Kiln Dog 2", by="Ilyrien", range="short", **MISS)


def test_a_second_move_is_measured_from_where_the_turn_began(game):
    game.start("Thom")
    game.do("move", "Thom", actor="Thom", to=[5, 1])
    assert game.said(game.do("move", "Thom", actor="Thom", to=[5, 9])) == "Thom Hammerblade moves 8 yards"
    assert game.state[game["Thom"]].actions_left == 1


def test_a_thread_spent_on_area_after_the_placing_widens_it(game):
    game.start("Ardis")
    game.use("Ardis", "Weave Blizzard Sphere", roll="40")
    game.next_round("Ardis")
    cast = game.use(
        "Ardis", "Blizzard Sphere", at=[15, 5], choices=["area"], rolls={"attack": 9, "damage": 5}
    )
    while game.state.waits:
        game.answer()
    assert "Ghoul 2" in game.said(cast)


def test_a_zone_from_an_earlier_fight_holds_up_no_other(game):
    game.start("Ardis")
    game.use("Ardis", "Weave Blizzard Sphere", roll="8")
    game.next_round("Ardis")
    game.use("Ardis", "Blizzard Sphere", at=[12, 5], rolls={"attack": 30, "damage": 5})
    game.do("end_fight")
    later = Game(encounter=prepare(game.gm, "The next room"))
    assert later.do("start").round == 1


def test_the_maps_undo_stops_at_a_roll_and_leaves_no_card(game):
    game.start("Thom")
    game.do("undo", entry=game.do("move", actor="Targ", to=[0, 0]).pk)
    assert Table(game.state, game.seat("Thom"), {}).cards[0].title == "Initiative for round 1"
    game.do("move", actor="Thom", to=[6, 4])
    game.use("Thom", "Broadsword", "Ghoul 1", **MISS)
    assert Table(game.state, game.gm, {}).latest_on_the_map is None


def test_the_maps_undo_outlasts_a_page_of_whispers(game):
    game.start("Thom")
    move = game.do("move", actor="Ghoul 2", to=[20, 10])
    for _ in range(12):
        game.do("whisper", to=game.seat("Thom").pk, text="Psst")
    table = Table(game.state, game.gm, {})
    assert (table.latest_in_round, table.latest_on_the_map) == (move.pk, move.pk)
