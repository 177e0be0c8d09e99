import re
from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaign.errors import Conflict
from campaign.journal.store import save
from campaign.models import Calendar, Campaign, Night, Passage, Seat
from campaign.nights.passages import revise
from tests.factories import SeatFactory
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
    assert [fight.name for fight in gathered.fights] == ["The flooded cellar"]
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


@pytest.mark.parametrize(
    ("text", "new", "revised"),
    [
        ("A\n\n- b", {"a": "A", "b": "- b", "c": "- c"}, "A\n\n- b\n- c"),
        ("A\n\n- b\n\nMine", {"a": "A", "b": "- b", "c": "C"}, "A\n\n- b\n\nC\n\nMine"),
        ("Mine\n\n- b", {"a": "A", "c": "C", "b": "- b"}, "Mine\n\nC\n\n- b"),
        ("Mine", {"a": "A, changed", "b": "- b", "c": "- c"}, "Mine\n\n- c"),
        ("A, reworded\n\n- b", {"a": "A, changed", "b": "- b, changed"}, "A, reworded\n\n- b, changed"),
        ("A\n\n- b\n- mine", {"a": "A"}, "A\n\n- mine"),
        ("", {"a": "A", "b": "- b"}, ""),
    ],
)
def test_only_new_and_untouched_passages_change_a_text(text, new, revised):
    assert revise(text, {"a": "A", "b": "- b"}, new) == revised


def recap_text():
    return Night.objects.first().recap.text


def rewrite(text):
    recap = Night.objects.first().recap
    recap.text = text
    save(recap)


@pytest.fixture
def night(game):
    game.do("begin_night")
    play(game)
    game.between_fights()
    game.do("end_night")
    return Night.objects.get()


@pytest.mark.parametrize("from_first_release", [False, True])
def test_an_update_adds_only_what_is_new_and_undo_takes_that_back(game, night, from_first_release):
    if from_first_release:
        Passage.objects.all().delete()
        Night.objects.update(draft=recap_text(), record=None, date=None)
    rewrite("My own words.")
    game.do("publish", article=night.recap_id)
    game.do("attend", night=night.pk, seat=game.seat("Targ").pk, present=True)  # Rewords the opening.
    assert "nothing new" in game.said(game.do("redraft", night=night.pk))
    game.do("find_coins", gold=7)
    update = game.do("redraft", night=night.pk)
    added = "\n\n## Rewards\n\n- 7 gold for the party stash"
    assert recap_text() == f"My own words.{added}"
    rewrite(f"Later. {recap_text()}")
    game.do("undo", entry=update.pk)
    assert recap_text() == "Later. My own words."
    assert "gold" not in Night.objects.get().recap.words
    game.do("redo", entry=update.pk)
    assert recap_text() == f"Later. My own words.{added}"


def test_updates_are_undone_in_any_order(game, night):
    drafted, updates = recap_text(), []
    game.do("attend", night=night.pk, seat=game.seat("Targ").pk, present=True)
    for gold in (7, 8):
        game.do("find_coins", gold=gold)
        updates.append(game.do("redraft", night=night.pk))
    assert "At the table: Targ" in recap_text()
    game.do("undo", entry=updates[0].pk)
    assert ("7 gold" in recap_text(), "8 gold" in recap_text()) == (False, True)
    game.do("undo", entry=updates[1].pk)
    assert recap_text() == drafted


def test_no_undo_or_redo_brings_back_what_the_gm_deleted(game, night):
    drafted, find = recap_text(), game.do("find_coins", gold=7)
    update = game.do("redraft", night=night.pk)
    rewrite(drafted)
    for correction, entry in [("undo", find), ("redo", find), ("undo", update), ("redo", update)]:
        game.do(correction, entry=entry.pk)
        game.do("redraft", night=night.pk)
        assert recap_text() == drafted


def test_a_past_night_does_not_change(game, client_as, night):
    guest = SeatFactory(campaign=game.campaign, name="Wren", user=None)
    game.do("undo", entry=game.campaign.entries.get(type="end_night").pk)
    game.do("attend", night=night.pk, seat=guest.pk, present=True)
    game.do("end_night")
    game.do("award_legend", each=100)
    game.do("redraft", night=night.pk)

    def shown():
        pages = [client_as(role).get(night.get_absolute_url()).context["gathered"] for role in ("gm", "Targ")]
        return recap_text(), [(page.began, page.present, page.fights, page.awards) for page in pages]

    before = shown()
    assert "Overcome: Ghoul 1. Still standing: Ghoul × 2." in before[0]
    game.at = game.encounter.pk
    game.do("start")
    game.do("damage", target="Ghoul 2", amount=32)
    game.do("flee", actor="Ghoul 3")
    game.do("rename_encounter", name="The second visit")
    game.do("undo", entry=game.do("damage", target="Ardis", amount=1).pk)
    game.do("end_night")  # Nobody began it.
    Calendar.objects.create(campaign=game.campaign, months=[["Thaw", 30]], first_day=32)
    Seat.objects.filter(pk=guest.pk).delete()
    game.gm.campaign.refresh_from_db()
    game.do("redraft", night=night.pk)
    assert shown() == before
    assert "Overcome: Ghoul × 2. Fled: Ghoul 3." in Night.objects.last().recap.text


def test_a_night_follows_the_undoing_of_its_own_mistakes(game, night):
    game.do("undo", entry=game.campaign.entries.get(type="attack").pk)
    game.do("redraft", night=night.pk)
    assert "\nStill standing: Ghoul × 3.\n" in recap_text()
    assert "Ghoul 1" not in recap_text()


@pytest.mark.parametrize(("utc_offset", "date"), [(-300, "8 Jan"), (60, "9 Jan"), (None, "8 Jan")])
@pytest.mark.parametrize("begun", [True, False])
def test_a_night_is_dated_at_the_table(game, client_as, monkeypatch, settings, utc_offset, date, begun):
    settings.MACHINE_TIME_ZONE = timezone.get_fixed_timezone(-480)
    now = datetime(2027, 1, 9, 1, 30, tzinfo=UTC)
    monkeypatch.setattr(timezone, "now", lambda: now)
    game.do("begin_night", utc_offset=utc_offset) if begun else game.start()
    now += timedelta(days=2)
    game.do("end_night", utc_offset=utc_offset)
    for address in (page_of(game, "nights"), Night.objects.get().get_absolute_url()):
        assert f"{date} 2027" in client_as("Targ").get(address).text


def test_a_night_can_be_ended_from_its_own_page(game, client_as):
    game.do("begin_night")
    gm, page = client_as("gm"), Night.objects.get().get_absolute_url()
    assert "End night 1" in gm.get(page).text
    ended = gm.post(page, game.data("end_night")).text
    assert ("End night 1" in ended, "Edit the recap" in ended) == (False, True)


def test_undoing_a_night_from_its_own_page_leads_to_the_list(game, client_as):
    undo = game.data("undo", entry=game.do("begin_night").pk)
    reply = client_as("gm").post(game.campaign.nights.last().get_absolute_url(), undo)
    assert reply["Location"] == reverse("nights", args=[game.campaign.pk])
