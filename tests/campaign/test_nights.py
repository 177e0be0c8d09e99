import re

import pytest

from campaign.errors import Conflict
from campaign.models import Campaign, Night
from tests.journal import OpenEditor, page_of, write


def play(game):
    game.start("Me'gana")
    game.do("attack", actor="Me'gana", target="Ghoul 1", rolls={"attack": 9, "damage": 40})
    blow = game.do("damage", target="Ardis", amount=33, reason="A secret trap")
    game.do("undo", entry=blow.pk)
    game.do("damage", target="Ardis", amount=24, reason="The water softened it")
    game.do("damage", target="Lurker", amount=48)
    game.do("end_fight")


def test_a_recap_has_what_the_players_saw_and_nothing_else(game, client_as):
    game.do("begin_night")
    play(game)
    game.do("award_legend", each=300)
    game.do("end_night")
    night = Night.objects.get()
    text = night.recap.text
    assert "Round 1: Me'gana attacks Ghoul 1 with Broadsword. Ghoul 1 is dead." in text
    assert "Overcome: Ghoul 1. Still standing: Ghoul × 2." in text
    assert "Ardis Foarr is unconscious" in text
    assert "Targ Boneslicer: 300" in text
    assert not re.search("Lurker|Something|flooded|trap|softened|ruling|armor|Foarr is dead|Ghoul 4", text)
    player = client_as("Targ")
    assert not re.search("Lurker|flooded|Roll of the night", player.get(night.get_absolute_url()).text)
    game.do("publish", article=night.recap.pk)
    assert "Roll of the night" in player.get(night.get_absolute_url()).text
    assert client_as("outsider").get(night.get_absolute_url()).status_code == 404


def test_a_night_gathers_its_own_fights_awards_and_people(game, client_as):
    game.do("begin_night")
    play(game)
    game.do("roll", by="Thom", actor="Thom", ability="perception", roll=5)
    night = Night.objects.get()
    game.do("attend", night=night.pk, seat=game.seat("Targ").pk, present=True)
    game.do("end_night")
    game.do("award_legend", each=100, reason="Next morning")
    game.do("begin_night")
    game.do("award_legend", each=200, reason="Another night")
    gathered = client_as("gm").get(night.get_absolute_url()).context["gathered"]
    assert gathered.present == ["Thom Hammerblade", "Targ Boneslicer"]
    assert [fight.report.name for fight in gathered.fights] == ["The flooded cellar"]
    assert [card.title for card in gathered.awards] == ["Legend points: Next morning"]


def test_drafting_again_keeps_the_gms_edits(game, client_as):
    play(game)
    game.do("end_night")  # Nobody began it.
    night = Night.objects.get()
    OpenEditor(client_as("gm"), game, night.recap).save(text=f"It rained.\n\n{night.recap.text}")
    game.do("award_legend", each=300)
    game.do("redraft", night=night.pk)
    night.recap.refresh_from_db()
    assert night.recap.text.startswith("It rained.")
    assert night.recap.text.endswith("Targ Boneslicer: 300")


def test_one_night_at_a_time_and_only_the_gm_runs_it(game, client_as):
    with pytest.raises(Conflict, match="No night has begun"):
        game.do("end_night")
    assert client_as("Targ").post(page_of(game, "nights"), game.data("begin_night")).status_code == 403
    game.do("begin_night")
    with pytest.raises(Conflict, match="still going on"):
        game.do("begin_night")
    game.do("undo", entry=game.do("end_night").pk)
    assert Night.objects.get().is_open


def test_a_players_home_has_no_other_heros_numbers_and_no_secret_quest(game, client_as):
    gm = client_as("gm")
    write(gm, game, "Find the key", kind="quest", audience="all")
    write(gm, game, "Betray them", kind="quest")
    home = client_as("Ardis").get(page_of(game, "campaign_home")).text
    dashboard = gm.get(game.campaign.get_absolute_url()).text
    for words in ("Find the key", "7 / 10 / 7"):
        assert words in home
    for words in ("Betray them", "8 / 9 / 6", "The flooded cellar"):
        assert (words in dashboard, words in home) == (True, False)


@pytest.mark.parametrize("name", ["journal", "nights", "search", "campaign_home"])
def test_a_campaign_without_steps_shows_none(game, client_as, name):
    Campaign.objects.update(ruleset="age-of-legend")
    reply = client_as("Ardis").get(page_of(game, name))
    assert reply.status_code == 200
    assert not re.search(r"\bstep\b|D\d", re.sub("<[^>]+>", "", reply.text))
