"""A German phone and an English laptop at one table."""

import pytest
from django.urls import reverse
from django.utils import translation

from campaign.adventures.buttons import order_in
from campaign.language.names import named
from campaign.log.messages import worded
from rules.dice.steps import parse_dice
from rules.messages import msg, name_of
from tests.journal import page_of
from tests.unmarked import texts_in

GERMAN = {"accept-language": "de-AT,de;q=0.9,en;q=0.5"}


@pytest.fixture(autouse=True)
def english_afterwards():
    with translation.override("en"):
        yield


def test_one_entry_is_read_in_each_readers_words(game, client_as):
    game.start("Targ")
    game.do("attack", actor="Targ", target="Ghoul 1", rolls={"attack": 13, "damage": 14, "knockdown": 2})
    phone, sheet = client_as("Thom"), game["Thom"].character.get_absolute_url()
    for _ in range(2):  # The second time, from the cache.
        german, english = (" ".join(texts_in(phone.get(sheet, headers=one).text)) for one in (GERMAN, {}))
        assert [word in german for word in ("Schaden", "Damage", "2W6", "2D6")] == [True, False, True, False]
        assert [word in english for word in ("Schaden", "Damage", "2W6", "2D6")] == [False, True, False, True]
        assert "Ghoul 1" in german
        assert "Lurker" not in german


def test_a_seats_choice_outranks_its_browser_until_it_is_taken_back(game, client_as):
    phone, log = client_as("Thom"), page_of(game, "log")
    for chosen, language in (("en", "en"), ("", "de"), ("xx", "de")):
        assert phone.post(reverse("choose_language"), {"language": chosen, "next": log}).url == log
        assert phone.get(log, headers=GERMAN)["Content-Language"] == language
    assert phone.post(reverse("choose_language"), {"next": "//elsewhere.example"}).url == "/"


def test_dice_and_numbers_follow_the_language_and_what_people_wrote_does_not():
    assert parse_dice("2w10 + W6") == parse_dice("2D10+D6")
    with translation.override("de"):
        assert [worded(text) for text in ("14 / 2D12+D6", "1,500", "Damage", "Room D6")] == [
            "14 / 2W12+W6",
            "1.500",
            "Damage",
            "Room D6",
        ]
        assert worded(msg("{name}", name=name_of("Melee Weapons"))) == "Nahkampfwaffen"
        assert [named(name) for name in ("Save", "Melee Weapons (Axes)")] == ["Save", "Nahkampfwaffen (Axes)"]
        assert order_in("find: 3 Gold und 1.200 Silber", "").action["silver"] == 1200
        assert order_in("roll: Stufe 8 gegen 7", "").label == "Stufe 8 gegen 7 würfeln"


@pytest.mark.parametrize("headers", [GERMAN, {}])
@pytest.mark.parametrize("typed", ["Nahkampf", "melee"])
def test_a_search_finds_both_names(game, client_as, typed, headers):
    gm = client_as("gm")
    assert gm.get(page_of(game, "search"), {"q": typed}, headers=headers).context["results"].findings
    rows = gm.get(page_of(game, "catalogue"), {"search": typed}, headers=headers).context["rows"]
    assert "Melee Weapons" in [row.name for row in rows]
    assert gm.get(page_of(game, "link_suggestions"), {"q": typed}, headers=headers).json()["suggestions"]


def test_a_refusal_is_in_the_readers_language(game, client_as):
    reply = client_as("gm").post(page_of(game, "screen"), game.data("roll_dice", dice="2W7"), headers=GERMAN)
    assert (reply.status_code, "W7" in reply.text, "Choose" in reply.text) == (400, True, False)


def test_a_title_that_looks_like_dice_stays_as_written_and_no_name_is_too_long():
    with translation.override("de"):
        assert worded(msg("{title} {dice}", title="D4", dice="D4")) == "D4 W4"
        assert named(nested := "a (" * 1200 + "x" + ")" * 1200) == nested


def test_the_api_is_english_for_everyone(game, api_as):
    game.do("request_test", test="Perception")
    reply = api_as("Thom").get(f"/api/campaigns/{game.campaign.pk}/calls/", headers=GERMAN)
    assert ("Perception" in reply.text, reply["Content-Language"]) == (True, "en")
