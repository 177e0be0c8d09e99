import pytest
from django.core.exceptions import PermissionDenied

from campaign.errors import Conflict, Refused
from campaign.models import Whisper
from tests.factories import SeatFactory

CLUE = "Ripples against the current"


@pytest.fixture
def whispered(game):
    return game.do("whisper", to=game.seat("Ardis").pk, text=CLUE)


def hears(game, client):
    home, api = game.campaign.get_absolute_url(), f"/api/campaigns/{game.campaign.pk}"
    pages = (home, f"{home}log/", f"{home}display/", f"{api}/log/", f"{api}/calls/")
    return any(CLUE in client.get(page, follow=True).text for page in pages)


@pytest.mark.parametrize(
    ("role", "heard"), [("Ardis", True), ("gm", True), ("Thom", False), ("display", False)]
)
def test_a_whisper_reaches_one_seat(game, whispered, client_as, role, heard):
    assert hears(game, client_as(role)) is heard


def test_the_other_phones_are_not_even_woken(game, monkeypatch):
    sent, seat = [], game.seat("Ardis")
    monkeypatch.setattr(
        "campaign.live.notify._send", lambda group, **message: sent.append((group[:2], message))
    )
    told = {"type": "changed", "by": str(game.do("whisper", to=seat.pk, text=CLUE).action_id)}
    assert sent == [("ta", {"type": "nudged", "seat": str(seat.pk)}), ("gm", told)]


def test_the_gm_sees_that_it_was_read_and_the_player_keeps_it(game, whispered, client_as):
    with pytest.raises(Conflict):
        game.do("read_whisper", by="Thom", whisper=Whisper.objects.get().pk)
    game.do("read_whisper", by="Ardis", whisper=Whisper.objects.get().pk)
    assert game.said(whispered) == f"Whisper to Ardis Foarr | {CLUE} | Read"
    assert hears(game, client_as("Ardis"))


def test_undo_takes_a_whisper_back(game, whispered, client_as):
    undone = game.do("undo", entry=whispered.pk)
    assert not hears(game, client_as("Ardis"))
    assert not game.said(undone, to="Thom")


def test_only_the_gm_whispers_and_only_at_their_own_table(game):
    with pytest.raises(PermissionDenied):
        game.do("whisper", by="Thom", to=game.seat("Ardis").pk, text=CLUE)
    with pytest.raises(Refused, match="no such player"):
        game.do("whisper", to=SeatFactory().pk, text=CLUE)
    assert not Whisper.objects.exists()


def test_undoing_a_whisper_wakes_that_phone_alone(game, whispered, monkeypatch):
    sent = []
    monkeypatch.setattr(
        "campaign.live.notify._send", lambda group, **message: sent.append((group[:2], message))
    )
    undo = game.do("undo", entry=whispered.pk)
    assert sent == [
        ("ta", {"type": "nudged", "seat": str(game.seat("Ardis").pk)}),
        ("gm", {"type": "changed", "by": str(undo.action_id)}),
    ]
