"""What began after a stretch of time keeps its own span, whether or not that time stands."""

import pytest

from characters.models import Recovery
from rules.downtime.time import HOUR, MINUTE
from tests.game import Game
from tests.veterans import make_veterans


@pytest.fixture
def game(db):
    game = Game()
    game.between_fights()
    return game


def left(game, name):
    state = game.state
    return {effect.name: effect.ends_at - state.campaign.clock for effect in game[name].state.effects}


def test_an_effect_from_before_gets_the_time_back_and_a_later_one_gains_none(game):
    game.do("condition", target="Thom", called="Early", lasts="10 hours")
    night = game.do("pass_time", minutes=8 * 60)
    game.do("condition", target="Thom", called="Late", lasts="10 minutes")
    game.do("undo", entry=night.pk)
    assert left(game, "Thom") == {"Early": 10 * HOUR, "Late": 10 * MINUTE}
    game.do("redo", entry=night.pk)
    assert left(game, "Thom") == {"Early": 2 * HOUR, "Late": 10 * MINUTE}


def test_one_that_was_undone_meanwhile_comes_back_with_its_span(game):
    night = game.do("pass_time", minutes=8 * 60)
    late = game.do("condition", target="Thom", called="Late", lasts="10 minutes")
    for type, entry in (("undo", late), ("undo", night), ("redo", late)):
        game.do(type, entry=entry.pk)
    assert left(game, "Thom") == {"Late": 10 * MINUTE}


def test_a_later_recovery_test_is_not_left_in_the_future(game):
    game.do("damage", target="Thom", amount=9)
    days = game.do("pass_time", minutes=48 * 60)
    game.use("Thom", "recovery", roll=2)
    game.do("undo", entry=days.pk)
    assert Recovery.objects.get().at == game.state.campaign.clock


def test_changing_a_later_roll_does_not_bring_the_time_back(db):
    game = make_veterans(Game())
    game.between_fights()
    night = game.do("pass_time", minutes=8 * 60)
    skin = game.use("Thom", "Wood Skin", roll=9)
    game.do("undo", entry=night.pk)
    game.do("amend", entry=skin.pk, difficulty=2)
    assert left(game, "Thom") == {"Wood Skin": 7 * HOUR}


@pytest.mark.parametrize("begins_first", [True, False])
def test_what_a_fights_end_put_on_the_clock_follows_it(db, begins_first):
    game = Game()
    night = None if begins_first else game.do("pass_time", minutes=8 * 60)
    game.start("Thom")
    game.do("condition", target="Thom", called="Soaked", lasts="5 rounds")
    night = night or game.do("pass_time", minutes=8 * 60)
    end = game.do("end_fight")
    for type, entry in (("undo", night), ("undo", end), ("redo", end), ("redo", night), ("undo", night)):
        game.do(type, entry=entry.pk)
        if (type, entry) != ("undo", end):
            assert left(game, "Thom") == {"Soaked": 50}
            assert game["Thom"].body.fought_until == game.state.campaign.clock
    game.do("undo", entry=end.pk)
    assert game["Thom"].body.fought_until is None
