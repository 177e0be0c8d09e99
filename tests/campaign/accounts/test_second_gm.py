from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from campaign.accounts import seats
from campaign.actions.registry import perform
from campaign.log.visibility import cards
from campaign.models import Invitation
from tests.journal import page_of, write


@pytest.fixture
def gm(client_as):
    return client_as("gm")


@pytest.fixture
def second(game, gm):
    gm.post(page_of(game, "add_seat"), {"name": "Mira", "role": "gm"})
    client = Client()
    client.post(seats.join_path(Invitation.objects.get()))
    client.seat = game.campaign.seats.get(name="Mira")
    return client


def test_a_second_gm_has_the_secrets_and_the_bestiary_of_one_campaign(game, gm, second, client_as):
    secret = write(gm, game, "Cult leader")
    ghoul = game.campaign.creatures.get(name="Ghoul")
    pages = [secret.get_absolute_url(), reverse("admin:combat_creature_change", args=[ghoul.pk])]
    assert [second.get(page).status_code for page in pages] == [200, 200]
    assert client_as("Thom").get(pages[1]).status_code == 302
    assert second.post(reverse("load_demo")).status_code == 403


def test_the_log_says_which_gm_acted_once_there_are_two(game, gm):
    game.do("pass_time", minutes=1)
    assert cards(game.gm, 1)[0].gm == ""
    gm.post(page_of(game, "add_seat"), {"name": "Mira", "role": "gm"})
    perform(game.campaign.seats.get(name="Mira"), {"action_id": uuid4(), "type": "pass_time", "minutes": 2})
    game.do("yes_or_no", by="Thom", roll=3)
    assert [card.gm for card in cards(game.gm, 3)] == ["", "Mira", "GM"]
    assert "by Mira" in gm.get(page_of(game, "log")).text


def test_only_the_first_gm_lets_in_a_gm_or_deletes_the_campaign(game, gm, second):
    second.post(page_of(game, "add_seat"), {"name": "Bo", "role": "gm"})
    for seat in (game.gm, second.seat):
        for do in ("invite", "reseat", "revoke"):
            second.post(page_of(game, "change_seat", seat.pk), {"do": do})
    assert (
        game.campaign.seats.filter(role="gm", user__isnull=False).count(),
        Invitation.objects.count(),
    ) == (2, 0)
    assert second.post(page_of(game, "delete_campaign")).status_code == 403
    gm.post(page_of(game, "add_seat"), {"name": "Bo", "role": "gm"})
    assert seats.join_path(Invitation.objects.get()) not in second.get(page_of(game, "seats")).text


def test_removing_them_ends_their_access_and_the_links_that_they_saw(game, gm, second):
    own = write(second, game, "Mira's plan")
    second.post(page_of(game, "invite_all"))
    gm.post(page_of(game, "change_seat", second.seat.pk), {"do": "revoke"})
    assert not Invitation.objects.exists()
    assert (second.get(own.get_absolute_url()).status_code, gm.get(own.get_absolute_url()).status_code) == (
        302,
        200,
    )
    gm.post(page_of(game, "invite_all"))
    assert not Invitation.objects.filter(seat=second.seat).exists()


def test_removing_them_signs_out_the_seats_that_they_could_have_taken(game, gm, client_as, request):
    earlier, thom, targ = client_as("Ardis"), game.seat("Thom"), game.seat("Targ")
    second, taken = request.getfixturevalue("second"), [Client(), Client()]
    for seat, do, device in zip((thom, targ), ("reseat", "invite"), taken, strict=True):
        second.post(page_of(game, "change_seat", seat.pk), {"do": do})
        device.post(seats.join_path(Invitation.objects.get(seat=seat)))
    page = gm.post(page_of(game, "change_seat", second.seat.pk), {"do": "revoke"}, follow=True).text
    assert [one.get(page_of(game, "log")).status_code for one in (*taken, earlier)] == [302, 302, 200]
    assert f"need new codes: {thom}, {targ}." in page


def test_a_second_gm_goes_from_the_creatures_to_their_import(game, second):
    assert second.get(reverse("import_creatures")).url == page_of(game, "transfer")
