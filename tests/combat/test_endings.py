"""What a fight leaves behind, however it comes to an end."""

import pytest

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


def test_ending_a_paused_fight_leaves_the_running_one_alone(game):
    paused = game.at
    game.prepare("The next")
    game.start()
    game.at = paused
    game.do("end_fight")
    assert plight(game) == (True, ["Harried"])
