import re

import pytest
from django.core.exceptions import PermissionDenied

from campaign.errors import Conflict, Refused
from characters.actors.party import load_party
from characters.requested_tests import calls_on, tallies

HEROES = ("Targ", "Me'gana", "Thom", "Ardis")


def call_on(game, name):
    hero = game[name]
    return next((c for c in calls_on(game.gm, load_party(game.campaign)) if c.hero == hero.name), None)


def answer(game, name, **values):
    return game.do("answer_test", call=call_on(game, name).id, **values)


@pytest.fixture
def at_dusk(game):
    return game.do("request_test", situation="hiding", conditions=["Dusk or dawn"], difficulty=9, secret=True)


def test_perception_at_dusk_against_a_secret_nine(game, at_dusk):
    assert [call_on(game, name).options[0].pool.step.value for name in HEROES] == [2, 4, 5, 5]
    for name, total in zip(HEROES, (4, 8, 9, 14), strict=True):
        answer(game, name, by=name, roll=total)
    (tally,) = tallies(game.gm, with_latest=True)
    assert [result.roll.level for result in tally.results] == ["Average", "Failure", "Good", "Poor"]
    assert "Ardis Foarr 14 | Good: learns roughly what it is against 9" in game.said(at_dusk)
    assert game.said(at_dusk, to="Ardis") == (
        "The GM asks for Perception | Targ Boneslicer 4 | Me'gana 8 | Thom Hammerblade 9 | Ardis Foarr 14"
    )
    assert not tallies(game.gm, with_latest=False)


def test_nothing_that_a_player_receives_has_the_secret(game, client_as, api_as):
    game.do("request_test", situation="door", conditions=["Camouflaged"], difficulty=173, secret=True)
    answer(game, "Thom", roll=5)
    phone, api, home = client_as("Ardis"), api_as("Ardis"), game.campaign.get_absolute_url()
    sheet, root = game["Ardis"].character.get_absolute_url(), f"/api/campaigns/{game.campaign.pk}"
    (call,) = api.get(f"{root}/calls/").json()["calls"]
    assert (call["difficulty"], call["options"][0]) == (None, {"ability": "Perception", "dice": "D6"})
    replies = [phone.get(sheet), phone.get(sheet, headers={"HX-Request": "true"})]
    answered = api.post(f"{root}/actions/", game.data("answer_test", call=call["id"], roll=7))
    replies += [answered, api.get(f"{root}/log/"), phone.get(f"{home}log/"), phone.get(f"{home}display/")]
    for reply in replies:
        assert "Perception" in reply.text
        for secret in (" 173", ":173", "Camouflaged", "secret door", "Poor", "notices nothing", '"failure"'):
            assert secret not in reply.text


@pytest.mark.parametrize(("steps", "words"), [(-1, "−1 step"), (1, "+1 step"), (-2, "−2 steps")])
def test_a_step_modifier_is_worded_by_its_size(game, client_as, steps, words):
    game.do("request_test", step_modifier=steps)
    answer(game, "Thom", roll=5)
    page = client_as("gm").get(f"{game.campaign.get_absolute_url()}log/").text
    assert re.findall(r"[−+]\d steps?", page) == [words, words]


def test_an_open_difficulty_is_read_for_everyone(game):
    asked = game.do(
        "request_test", test="strength", about="The portcullis", difficulty=7, heroes=[game["Targ"].id]
    )
    assert (call_on(game, "Targ").difficulty, call_on(game, "Thom")) == (7, None)
    answer(game, "Targ", roll=12, by="Targ")
    assert game.said(asked, to="Thom") == (
        "The GM asks for Strength: The portcullis against 7 | Targ Boneslicer 12 | Good against 7"
    )


def test_whoever_lacks_the_talent_rolls_its_attribute(game):
    game.do("request_test", test="Forge Blade")
    rolled = [call_on(game, name).options[0] for name in ("Thom", "Ardis")]
    assert [f"{o.name} {o.pool}" for o in rolled] == ["Forge Blade 9 / D8+D6", "Perception 7 / D12"]


def test_a_player_may_choose_a_talent_on_the_same_attribute(game, at_dusk, dice):
    with pytest.raises(Refused, match="rests on Perception"):
        answer(game, "Thom", by="Thom", ability="Melee Weapons")
    dice.show(11)
    answer(game, "Thom", by="Thom", ability="Weapon History")
    assert "Thom Hammerblade: Weapon History 11" in game.said(at_dusk, to="Targ")


def test_an_effect_on_a_named_test_reaches_the_request(game):
    climbing = {"parts": [{"kind": "result", "what": "Climbing", "amount": 5}]}
    game["Thom"].body.effects.create(name="Wall Walker", data=climbing)
    asked = game.do("request_test", test="Dexterity", about="climbing", result_modifier=-1)
    answer(game, "Thom", roll=3)
    assert "Thom Hammerblade 7" in game.said(asked)


def test_karma_is_spent_once_and_comes_back_with_the_undo(game, at_dusk, dice):
    call = call_on(game, "Ardis").id
    dice.show(3, 4)
    game.do("answer_test", by="Ardis", call=call, karma=True)
    with pytest.raises(Conflict, match="no longer awaited"):
        game.do("answer_test", call=call, karma=True)
    assert game["Ardis"].body.karma == 4
    game.do("undo", entry=at_dusk.pk)
    assert (game["Ardis"].body.karma, call_on(game, "Thom")) == (5, None)
    game.do("redo", entry=at_dusk.pk)
    assert [bool(call_on(game, name)) for name in ("Ardis", "Thom")] == [False, True]


def test_the_gm_rolls_for_the_rest_or_stops_waiting(game, at_dusk, dice):
    request = game.campaign.requested_tests.get().pk
    answer(game, "Thom", roll=9)
    stopped = game.do("stop_waiting", request=request)
    assert not call_on(game, "Targ")
    game.do("undo", entry=stopped.pk)
    dice.show(5, 7, 3)
    game.do("roll_for_the_rest", request=request)
    assert [result.roll.total for result in tallies(game.gm, with_latest=True)[0].results] == [9, 5, 7, 2]


def test_a_request_in_a_fight_costs_no_action(game):
    game.start("Thom")
    game.do("request_test", test="Taunt")
    answer(game, "Me'gana", by="Me'gana", roll=5)
    assert (game.active, game.state[game["Me'gana"]].actions_left) == ("Thom", 1)


def test_players_neither_ask_nor_answer_for_others(game, at_dusk):
    with pytest.raises(PermissionDenied):
        answer(game, "Thom", by="Ardis", roll=1)
    with pytest.raises(PermissionDenied):
        game.do("request_test", by="Ardis")
    assert call_on(game, "Thom")


def test_the_unconscious_are_not_asked(game):
    game.do("damage", target="Ardis", amount=24)
    game.do("request_test")
    assert [bool(call_on(game, name)) for name in HEROES] == [True, True, True, False]


@pytest.mark.parametrize(
    ("sent", "field", "cause"),
    [
        ({"test": "Juggling"}, "test", "no attribute, talent or skill"),
        ({"heroes": [""]}, "heroes", "at least one hero"),
        ({"difficulty": 201}, "difficulty", "1 to 200"),
        ({"conditions": ["Darkness", "Dusk or dawn"]}, "conditions", "exclude each other"),
    ],
)
def test_a_bad_request_changes_nothing(game, client_as, sent, field, cause):
    reply = client_as("gm").post(
        f"{game.campaign.get_absolute_url()}screen/ask/", game.data("request_test", **sent)
    )
    assert reply.status_code == 400
    assert cause in reply.json()[field][0]
    assert not game.campaign.requested_tests.exists()
