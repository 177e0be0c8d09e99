import re
from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from campaign.actions.registry import ACTIONS, perform
from campaign.campaigns import start_campaign
from campaign.errors import Conflict, Refused
from campaign.log.visibility import card_of
from campaign.models import Calendar, Night
from campaign.nights.summary import Gathered
from characters.age_of_legend.scenes import Stage
from characters.models import FreeSheet
from tests.factories import SeatFactory, UserFactory


class Legend:
    def __init__(self):
        self.gm = start_campaign(UserFactory(), "Songs", "age-of-legend")
        self.campaign, self.home = self.gm.campaign, self.gm.campaign.get_absolute_url()
        self.ilva, self.brom = (
            FreeSheet.objects.create(
                seat=SeatFactory(campaign=self.campaign), name=name, gear=f"{name}'s rope"
            )
            for name in ("Ilva", "Brom")
        )

    def do(self, type, by=None, **values):
        return perform(by.seat if by else self.gm, {"action_id": uuid4(), "type": type, **values})

    @property
    def stage(self):
        return Stage(self.campaign)

    @property
    def now(self):
        return self.stage.scene.round, str(self.stage.active)


def client_of(seat):
    client = Client()
    client.force_login(seat.user)
    return client


@pytest.fixture
def legend(db, dice):
    return Legend()


@pytest.fixture
def scene(legend):
    legend.do("open_scene", name="The toll chain")
    legend.do("enter_scene", name="Keeper")


def test_no_page_shows_steps(legend, scene):
    pages = ("", "sheet/", "party/", "display/", "log/", "screen/", "screen/tables/", "characters/new/")
    for seat in (legend.gm, legend.ilva.seat):
        client = client_of(seat)
        for page in pages:
            reply = client.get(legend.home + page, follow=True)
            assert reply.status_code == 200
            assert not re.search(r"\bsteps?\b|karma|dexterity", strip_tags(reply.text), re.I), page
            assert "/admin/" not in reply.text
        assert client.get(f"{legend.home}screen/odds/").status_code == 404
    assert not legend.campaign.creatures.exists()


def test_a_campaign_that_gives_up_steps_hides_its_old_sheets_and_fights(game, client_as, monkeypatch):
    # Other tests have had this very demo, with its steps.
    monkeypatch.setattr("characters.age_of_legend.middleware._WITH_STEPS", set())
    game.campaign.ruleset = "age-of-legend"
    game.campaign.save()
    for page in (game["Thom"].character.get_absolute_url(), game.encounter.get_absolute_url()):
        assert client_as("gm").get(page).url == game.campaign.get_absolute_url()


def test_no_action_breaks_in_it(legend, dice):
    gm, nobody = client_of(legend.gm), uuid4()
    for name in ACTIONS:
        sent = {"action_id": uuid4(), "type": name, "actor": nobody, "target": nobody, "step": 4, "roll": 3}
        assert gm.post(legend.home, sent).status_code in (200, 400, 409), name


def test_the_turn_goes_round(legend, scene):
    assert legend.now == (1, "Ilva")
    legend.do("pass_turn", by=legend.ilva)
    with pytest.raises(Refused, match="isn't your turn"):
        legend.do("pass_turn", by=legend.ilva)
    legend.do("pass_turn")
    last = legend.do("pass_turn")
    assert legend.now == (2, "Ilva")
    legend.do("undo", entry=last.pk)
    assert legend.now == (1, "Keeper")


def test_a_late_tap_skips_nobody(legend, scene):
    seen = legend.stage.moment
    legend.do("pass_turn", by=legend.ilva, seen=seen)
    with pytest.raises(Conflict, match="moved on"):
        legend.do("pass_turn", seen=seen)
    assert legend.now == (1, "Brom")


def test_reordering_leaving_and_coming_back(legend, scene):
    _, brom, keeper = legend.stage.turns
    legend.do("move_up", turn=keeper.pk)
    legend.do("pass_turn")
    assert legend.now == (1, "Keeper")
    legend.do("pass_turn")
    legend.do("leave_scene", turn=brom.pk)
    assert legend.now == (2, "Ilva")
    legend.do("enter_scene", sheet=legend.brom.pk)
    legend.do("retire_sheet", sheet=legend.ilva.pk)
    assert list(map(str, legend.stage.turns)) == ["Keeper", "Brom"]


def test_a_new_scene_ends_the_last(legend, scene):
    legend.do("open_scene", name="Below decks")
    ended = legend.do("end_scene")
    assert not legend.stage.scene
    legend.do("undo", entry=ended.pk)
    assert str(legend.stage.scene) == "Below decks"


def test_a_player_asks_and_only_the_gm_asks_in_secret(legend, dice):
    dice.show(3, 5, 2)
    asked = legend.do("yes_or_no", by=legend.ilva, question="Is it locked?", bonus=1, penalty=1)
    (line,) = card_of(legend.brom.seat, asked).lines
    assert (line.text, line.yes_or_no.bonus) == ("Yes", (5,))
    assert not card_of(legend.brom.seat, legend.do("yes_or_no", roll=6, secret=True))
    with pytest.raises(PermissionDenied):
        legend.do("yes_or_no", by=legend.ilva, secret=True)


def test_the_roll_is_there_in_a_campaign_with_steps(game):
    assert game.said(game.do("yes_or_no", by="Thom", roll=2)).endswith("Do I get what I want? | Yes, but")
    with pytest.raises(Refused, match="uses steps"):
        game.do("open_scene", name="The toll chain")


def test_a_sheet_is_open_to_its_player_and_the_gm(legend):
    seats = (legend.gm, legend.ilva.seat, legend.brom.seat, SeatFactory(gm=True))
    statuses = [client_of(seat).get(legend.ilva.get_absolute_url()).status_code for seat in seats]
    assert statuses == [200, 200, 403, 404]
    page = client_of(legend.brom.seat).get(legend.home).text
    assert ("Brom&#x27;s rope" in page, "Ilva&#x27;s rope" in page) == (True, False)


def test_an_edit_keeps_what_someone_else_changed_meanwhile(legend):
    FreeSheet.objects.filter(pk=legend.ilva.pk).update(conditions="Soaked")
    shown = {"name": "Ilva", "gear": "Ilva's rope", "conditions": ""}
    sent = shown | {f"initial-{name}": value for name, value in shown.items()} | {"gear": "A lantern"}
    client_of(legend.ilva.seat).post(legend.ilva.get_absolute_url(), sent)
    legend.ilva.refresh_from_db()
    assert (legend.ilva.gear, legend.ilva.conditions) == ("A lantern", "Soaked")


def test_the_gms_new_hero_gets_a_seat(legend):
    gm = client_of(legend.gm)
    assert "This field is required" in gm.post(f"{legend.home}characters/new/", {"name": " "}).text
    gm.post(f"{legend.home}characters/new/", {"name": "Wren"})
    assert FreeSheet.objects.get(name="Wren").seat.name == "Wren"


def test_a_recap_tells_the_scenes_and_the_open_questions(legend):
    legend.do("begin_night")
    legend.do("open_scene", name="The toll bridge")
    legend.do("yes_or_no", by=legend.ilva, question="Does the troll let us by?", roll=[[6]])
    legend.do("yes_or_no", by=legend.brom, roll=[[1]])
    legend.do("yes_or_no", question="Is it a Horror?", secret=True, roll=[[6]])
    legend.do("end_night")
    night = Night.objects.get()
    assert "A new scene: The toll bridge." in night.recap.text
    assert "Does the troll let us by? **Yes, and" in night.recap.text
    assert not re.search("Horror|what I want", night.recap.text)
    assert Gathered(night, legend.gm).rolls == 3


@pytest.mark.parametrize("page", ["display/", "log.csv"])
def test_the_display_and_the_logs_file_use_the_calendar(legend, page):
    Calendar.objects.create(campaign=legend.campaign, months=[["Thaw", 30]], first_day=32)
    legend.do("open_scene", name="The toll bridge")
    assert b"3 Thaw 1, 06:00" in client_of(legend.gm).get(legend.home + page).getvalue()


@pytest.mark.django_db
def test_the_api_makes_no_hero_with_steps():
    table = Legend()
    hero = {"campaign": str(table.campaign.pk), "name": "Stray"}
    assert client_of(table.gm).post(reverse("character-list"), hero, "application/json").status_code == 400
