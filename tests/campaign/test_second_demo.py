from django.urls import reverse

from combat.models import Encounter
from tests.factories import UserFactory
from tests.game import Game


def test_one_click_gives_a_fight_with_a_mount_a_companion_a_spirit_a_rival_and_a_horror(db, client):
    client.force_login(UserFactory())
    page = client.post(reverse("load_second_demo"), follow=True)
    game = Game(encounter=Encounter.objects.get(name__contains="toll"))
    state = game.state
    assert "The last well" in page.text
    assert [actor.sheet.circle for actor in state.listed if actor.character] == [6] * 6
    assert {actor.name: actor.master.name.split()[0] for actor in state.listed if actor.master} == {
        "Ember": "Urgha",
        "Soot": "Brenna",
        "Earth Elemental": "Ilyrien",
    }
    assert state[game["Urgha"]].mount == game["Ember"].id
    assert "horror" in state[game["Hollow Shepherd"]].tags
    said = game.said(game.do("start", roll_all=True), to="Urgha")
    assert ("Toll keeper" in said, "Maskel" in said, "Shepherd" in said) == (True, False, False)
