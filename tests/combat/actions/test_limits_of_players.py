"""What a player may not do, and may not learn, in a fight."""

import pytest
from django.core.exceptions import PermissionDenied

from campaign.actions.registry import ACTIONS, perform
from campaign.errors import Refused
from campaign.log.visibility import card_of
from campaign.models import Seat
from combat.encounters import turn_order
from tests.game import Game

OPEN_TO_PLAYERS = """
    answer answer_test attack buy decline_purchase drink end_turn flee give_coins give_item habit hold
    initiative karma_ritual meditate pass_turn read_whisper recover remove_article roll spend_coins
    count_ammunition equip recharge stance stand_up take_turn use yes_or_no
    brace charge count_service dismiss dismount mount move
    buy_ware sell_ware haggle plan_training plan_forging drop_step swear_oath
"""


def test_these_actions_and_no_others_are_open_to_players():
    assert {name for name, action in ACTIONS.items() if action.for_players} == set(OPEN_TO_PLAYERS.split())


def test_only_the_gm_rolls_initiative_for_everyone(game):
    game.do("start")
    with pytest.raises(PermissionDenied):
        game.do("initiative", by="Thom", totals={game["Ghoul 1"].id: 1})
    assert game["Ghoul 1"].id in [actor.id for actor in turn_order.yet_to_roll(game.state)]


def test_only_the_gm_answers_for_a_creature(game):
    Seat.objects.filter(role="gm").update(real_dice=True)
    game.start("Thom")
    game.do("attack", by="Thom", actor="Thom", target="Ghoul 1", rolls={"attack": 9, "damage": 13})
    with pytest.raises(PermissionDenied):
        game.answer(by="Thom", roll=1)
    game.answer(roll=12)
    assert game.health("Ghoul 1") == (9, 1, False)


def test_only_the_gm_sets_a_situation(db, dice):
    game = Game("ed3")
    game.do("start")
    with pytest.raises(PermissionDenied):
        game.do("stance", by="Thom", actor="Thom", stance="cover")
    assert game["Thom"].effects == []


def test_a_player_does_nothing_in_a_paused_fight(game):
    game.do("start")
    game.do("pause")
    with pytest.raises(Refused, match="not running"):
        perform(game.seat("Thom"), game.data("initiative", actor="Thom", roll=9), game.encounter.pk)
    assert game.state[game["Thom"]].initiative is None


def test_a_creatures_dice_stay_behind_the_screen(game):
    game.start("Ghoul 1")
    entry = game.do("attack", actor="Ghoul 1", target="Targ", rolls={"attack": 8, "damage": 5})
    rolled = [line for line in card_of(game.seat("Targ"), entry).lines if line.total]
    assert [(line.total, line.roll) for line in rolled] == [(8, None), (5, None)]


def test_a_blow_gives_away_neither_defense_nor_armor(game):
    game.start("Thom")
    entry = game.do("attack", by="Thom", actor="Thom", target="Ghoul 1", rolls={"attack": 9, "damage": 6})
    assert game.said(entry, to="Thom").endswith(
        "Attack 9 | Average: hits Ghoul 1 | Damage 6 | Ghoul 1 is hurt"
    )
