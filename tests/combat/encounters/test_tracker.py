import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.errors import Conflict, Refused
from characters.models import Character
from characters.sheets.services import enlist
from combat.display.roster import roster
from combat.encounters import turn_order
from rules.resolution.turn_order import yet_to_act
from tests.factories import CharacterFactory, CreatureFactory, SeatFactory


def names(game, viewer=None):
    return [row.name for row in roster(game.state, viewer or game.gm)]


def ghoul(game):
    return game.campaign.creatures.get(name="Ghoul").pk


@pytest.mark.parametrize(
    "leaves", [("damage", {"target": "Ghoul 1", "amount": 99}), ("remove", {"target": "Thom"})]
)
def test_nobody_is_skipped_when_someone_dies_or_is_removed(game, leaves):
    game.start("Ghoul 1", "Thom", "Targ")
    game.do("end_turn")
    game.do(leaves[0], **leaves[1])
    if leaves[0] == "damage":
        game.do("end_turn")
    assert (game.active, game.state.round) == ("Targ", 1)


def test_when_the_last_leaves_the_round_ends_once_and_an_empty_page_works(game, client_as):
    game.start()
    while len([*yet_to_act(game.state.for_rules)]) > 1:
        game.do("end_turn")
    game.do("remove", target=game.active)
    assert (game.active, game.state.round) == (None, 1)
    for actor in game.state.listed:
        game.do("remove", target=actor.name.split()[0] if actor.character else game.state.name(actor))
    game.next_round()
    assert "Nobody is here" in client_as("gm").get(game.encounter.get_absolute_url()).text


def test_a_round_rolls_once_for_each_who_can_act(game, dice, client_as):
    game.start()
    game.do("damage", target="Ghoul 1", amount=32)
    game.do("next_round")
    for role in ("gm", "Thom", "Targ", "Ardis", "display"):
        client_as(role).get(game.campaign.get_absolute_url(), follow=True)
    dice.show(*[1] * 8)  # Seven combatants; the Lurker rolls two dice.
    game.do("initiative")
    assert game.state[game["Ghoul 1"]].initiative is None
    with pytest.raises(Conflict):
        game.do("initiative")


def test_newcomers_leave_the_marker_and_act_at_most_once(game):
    game.start("Thom", "Targ")
    game.do("end_turn")
    game.do("arrive", target="Ghoul 4", roll=50)
    game.do("arrive", target="Ghoul 5", roll=20)
    turns = []
    while game.active:
        turns.append(game.active)
        game.do("end_turn")
    assert turns[:2] == ["Targ", "Ghoul 5"]
    assert "Ghoul 4" not in turns
    game.do("take_turn", actor="Ghoul 4")
    assert game.active == "Ghoul 4"


def test_a_label_is_never_used_twice(game):
    game.do("join", creature=CreatureFactory(campaign=game.campaign).pk, count=3)
    game.do("start")
    game.do("remove", target="Brute 2")
    game.do("join", creature=game.campaign.creatures.get(name="Brute").pk)
    assert [name for name in names(game) if "Brute" in name] == ["Brute 1", "Brute 3", "Brute 4"]


def test_the_players_see_no_gap_where_the_reserves_are(game):
    game.do("start")
    game.do("join", creature=ghoul(game))
    assert [name for name in names(game, game.seat("Thom")) if "Ghoul" in name][-1] == "Ghoul 4"
    assert [row.name for row in roster(game.state, game.gm) if row.presence == "reserve"] == [
        "Ghoul 6",
        "Ghoul 5",
    ]


def test_a_held_action_can_be_taken_later(game):
    game.start("Thom", "Targ")
    game.do("hold", by="Thom")
    assert game.active == "Targ"
    game.do("attack", by="Thom", actor="Thom", target="Ghoul 1", roll=1)
    with pytest.raises(Refused, match="no action left"):
        game.do("attack", by="Thom", actor="Thom", target="Ghoul 1", roll=1)


def test_reordering_by_hand_lasts_the_round(game):
    game.start("Thom", "Targ", "Ghoul 1")
    for _ in range(2):
        game.do("reorder", target="Ghoul 1", direction="up")
    assert names(game)[:3] == ["Ghoul 1", "Thom Hammerblade", "Targ Boneslicer"]
    game.next_round("Thom")
    assert game.active == "Thom"


def test_one_roll_is_read_against_each_target(game):
    game.start("Ardis")
    entry = game.use(
        "Ardis", "Mind Dagger", targets=["Ghoul 1", "Ghoul 2", "Lurker"], rolls={"attack": 8, "damage": 6}
    )
    assert [game[name].body.damage for name in ("Ghoul 1", "Ghoul 2", "Lurker")] == [5, 5, 0]
    assert "Lurker" not in game.said(entry, to="Ardis")


def test_a_paused_fight_outlasts_another_and_a_change_to_the_bestiary(game):
    game.start("Thom", "Ghoul 1")
    game.do("end_turn")
    paused = game.encounter
    game.do("pause")
    game.campaign.creatures.update(physical_armor=9)
    game.prepare("An interlude")
    game.start()
    game.encounter, game.at = paused, paused.pk
    assert "“An interlude” is paused" in game.said(game.do("start"))
    game.do("attack", actor="Targ", target="Ghoul 2", rolls={"attack": 7, "damage": 10})
    assert (game.active, game["Ghoul 2"].body.damage) == ("Ghoul 1", 6)


def test_an_ally_is_on_the_partys_side_and_keeps_its_numbers(game):
    game.do("join", creature=CreatureFactory(campaign=game.campaign).pk, side="party")
    game.do("start")
    (row,) = (row for row in roster(game.state, game.seat("Thom")) if row.name == "Brute")
    assert (row.side, row.numbers) == ("party", None)


def test_a_hero_made_after_the_preparation_still_fights(game):
    CharacterFactory(seat=SeatFactory(campaign=game.campaign), name="Vess")
    game.do("start")
    assert "Vess" in names(game)


def test_a_hero_who_enlists_is_in_the_prepared_fights_at_once(game):
    enlist(game.gm, Character(name="Vess"))
    assert "Vess" in names(game)


def test_passed_turns_leave_the_combat_pages_log_but_the_latest(game, client_as):
    game.start("Thom", "Targ")
    for _ in range(2):
        game.do("end_turn")
    page = client_as("gm").get(game.encounter.get_absolute_url()).text
    assert ["Thom Hammerblade is done" in page, "Targ Boneslicer is done" in page] == [False, True]


def test_a_creature_still_seems_to_be_up_while_a_hidden_one_acts_before_a_hero(game, client_as):
    game.start("Ghoul 1", "Lurker", "Thom")
    game.do("end_turn")
    (row,) = (row for row in roster(game.state, game.seat("Thom")) if row.active)
    assert (row.name, row.turn) == ("Ghoul 1", "open")
    assert "Ghoul 1 is up" in client_as("Thom").get(game["Thom"].character.get_absolute_url()).text


def test_friends_stay_folded_away_once_the_last_foe_is_down(game, client_as):
    game.start("Thom")
    phone, address = client_as("Thom"), game["Thom"].character.get_absolute_url()
    for foe in (one for one in game.state.listed if not one.is_hero and game.state.is_public(one)):
        assert "There is no foe to aim at." not in phone.get(address).text
        game.do("damage", target=game.state.name(foe), amount=200)
    buttons = phone.get(address).text.partition('class="marks aimed"')[2].partition("</div>")[0]
    assert "There is no foe to aim at." in buttons
    assert "<button" not in buttons


def test_an_encounter_holds_two_hundred(game):
    game.do("join", creature=ghoul(game), count=190)
    with pytest.raises(Refused, match="at most 200"):
        game.do("join", creature=ghoul(game))


def test_the_combat_page_makes_as_many_queries_for_fifty_as_for_five(game, client_as):
    client, counts = client_as("gm"), []
    for size in (5, 50):
        game.prepare(f"{size} combatants")
        game.do("join", creature=ghoul(game), count=size - 4)
        game.start()
        game.do("condition", targets=names(game)[4:], name="Soaked")
        with CaptureQueriesContext(connection) as queries:
            assert client.get(game.encounter.get_absolute_url()).text.count('<li id="row-') == size
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_ties_go_to_heroes_then_to_dexterity_then_to_who_joined_first(game):
    Character.objects.filter(name__startswith="Ardis").update(dexterity=3)
    game.start()
    state = game.state
    names = [state.name(actor) for actor in turn_order.in_order(state)]
    assert [name.split()[0] for name in names[:4]] == ["Me'gana", "Thom", "Targ", "Ardis"]
    assert names[4:] == ["Lurker", "Ghoul 1", "Ghoul 2", "Ghoul 3"]
