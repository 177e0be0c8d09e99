"""What a fight leaves behind, however it comes to an end."""

import pytest

from campaign.errors import Conflict
from tests.game import Game


@pytest.fixture
def game(db, dice):
    game = Game("ed3")
    game.start()
    game.do("set", target="Thom", knocked_down=True)
    game.do("stance", actor="Thom", stance="harried")
    return game


def plight(game):
    return game["Thom"].body.knocked_down, [effect.name for effect in game["Thom"].effects]


@pytest.mark.parametrize("ending", [["end_fight"], ["pause", "end_fight"], ["pause", "discard"]])
def test_everyone_stands_and_situations_end(game, ending):
    entries = [game.do(action) for action in ending]
    assert plight(game) == (False, [])
    game.do("undo", entry=entries[-1].pk)
    assert plight(game) == (True, ["Harried"])


def test_so_does_a_hero_who_was_taken_out_of_the_fight(game):
    game.do("remove", target="Thom")
    game.do("end_fight")
    assert plight(game) == (False, [])


def turn_to(game, encounter):
    game.encounter, game.at = encounter, encounter.pk


@pytest.mark.parametrize("ending", ["end_fight", "discard"])
@pytest.mark.parametrize("pausing", [[], ["pause"]])
def test_ending_a_paused_fight_leaves_a_later_one_alone(game, pausing, ending):
    first = game.encounter
    game.prepare("The next")
    game.start()
    game.do("set", target="Thom", knocked_down=True)
    game.do("stance", actor="Thom", stance="cover")
    for action in pausing:
        game.do(action)
    game.at = first.pk
    game.do(ending)
    assert plight(game) == (True, ["Partial cover"])


@pytest.mark.parametrize("pausing", [[], ["pause"]])
def test_each_fight_keeps_its_own_situations(game, pausing):
    first = game.encounter
    for action in pausing:
        game.do(action)
    assert plight(game) == (True, ["Harried"])
    game.prepare("The next")
    second = game.encounter
    game.start()
    assert plight(game) == (False, [])
    game.do("stance", actor="Thom", stance="cover")
    for _ in range(2):
        turn_to(game, first)
        game.do("start")
        assert plight(game) == (True, ["Harried"])
        turn_to(game, second)
        game.do("start")
        assert plight(game) == (False, ["Partial cover"])


def test_undoing_the_other_fights_start_brings_them_back(game):
    first = game.encounter
    game.prepare("The next")
    game.do("undo", entry=game.do("start").pk)
    turn_to(game, first)
    assert plight(game) == (True, ["Harried"])
    game.do("stance", actor="Thom", stance="harried", on=False)
    game.do("pause")
    game.do("start")
    assert plight(game) == (True, [])


def test_an_option_lasts_its_round_however_long_the_other_fight_takes(game):
    first = game.encounter
    game.do("stance", actor="Thom", stance="aggressive")
    game.prepare("The next")
    game.start()
    assert plight(game) == (False, [])
    game.do("next_round")
    game.do("end_fight")
    turn_to(game, first)
    game.do("start")
    assert plight(game) == (True, ["Harried", "Aggressive Attack"])
    game.do("next_round")
    assert plight(game) == (True, ["Harried"])


def test_a_situation_prepared_for_the_next_fight_holds_in_it(game):
    game.do("pause")
    game.prepare("An ambush")
    game.do("stance", actor="Thom", stance="surprised")
    game.start()
    assert plight(game) == (False, ["Surprised"])


def test_a_paused_fights_situations_can_be_changed_before_it_resumes(game):
    first = game.encounter
    game.do("stance", actor="Thom", stance="darkness_full")
    game.prepare("The next")
    game.start()
    game.do("end_fight")
    turn_to(game, first)
    game.do("stance", actor="Thom", stance="darkness_slight")
    game.do("start")
    assert plight(game) == (True, ["Harried", "Slight darkness"])


def test_a_foe_leaves_its_situations_in_the_paused_fight(game):
    ghoul = game["Ghoul 1"].id
    game.do("set", target="Ghoul 1", knocked_down=True)
    game.do("stance", actor="Ghoul 1", stance="cover")
    game.prepare("The next")
    game.start()
    game.do("join", returning=ghoul, reserve=True)
    assert (game["Ghoul"].body.knocked_down, game["Ghoul"].effects) == (False, [])


def test_a_fight_that_was_ended_resumes_with_everyone_standing(game):
    first = game.encounter
    game.prepare("The next")
    game.start()
    turn_to(game, first)
    game.do("end_fight")
    game.do("start")
    assert plight(game) == (False, [])


def test_a_fight_is_not_rewarded_again_from_a_stale_page(game):
    game.do("end_fight")
    first = game.do("award_legend", each=300, fights=[game.encounter.pk])
    with pytest.raises(Conflict, match="settled already"):
        game.do("award_legend", each=300, fights=[game.encounter.pk])
    game.do("undo", entry=first.pk)
    game.do("award_legend", each=200, fights=[game.encounter.pk])


def test_a_hero_who_returns_is_not_said_to_be_in_reserve(game):
    game.do("remove", target="Thom")
    assert "reserve" not in game.said(game.do("join", returning=game["Thom"].id, reserve=True))
