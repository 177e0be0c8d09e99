"""Everything that a player's browser and token receive in a fight with a hidden creature."""

import re

from knox.models import AuthToken
from playwright.sync_api import expect

from tests.browser.windows import LAPTOP, aim, card, choose, click, expect_turn, pick, press, settle, tab
from tests.factories import CreatureFactory

# Numbers that nothing else on a page could be.
NUMBERS = {
    **{"physical_defense": 173, "spell_defense": 174, "social_defense": 175, "physical_armor": 83},
    **{"mystic_armor": 84, "wound_threshold": 611, "unconsciousness": 7331, "death": 7457},
}


class Wiretap:
    def __init__(self, windows, game):
        self.texts, self.pings = [], []
        self.phone = windows.phone(game, "Thom")
        self.display = windows.open(
            LAPTOP, game.seat("Thom").user, f"{game.campaign.get_absolute_url()}display/"
        )
        self.replies = []
        for page in (self.phone, self.display):
            page.on("requestfinished", lambda request: self.replies.append(request.response()))
        self.phone.on(
            "websocket", lambda socket: socket.on("framereceived", lambda text: self.pings.append(text))
        )
        self.phone.reload()
        self.token = {"Authorization": f"Token {AuthToken.objects.create(game.seat('Thom').user)[1]}"}
        campaign = f"campaigns/{game.campaign.pk}"
        self.paths = [f"/{campaign}/log/", f"/api/{campaign}/", f"/api/{campaign}/log/", "/api/creatures/"]
        self.paths += ["/api/encounters/", f"/api/encounters/{game.encounter.pk}/", "/api/characters/"]

    def listen(self):
        settle(self.phone)
        now = [self.phone.request.get(path, headers=self.token).text() for path in self.paths]
        self.texts += [*now, self.phone.content(), self.display.content()]
        self.texts += [reply.text() for reply in self.replies if "/static/" not in reply.url]
        self.replies.clear()
        return [text for text in now if not text.startswith("<!doctype")]

    @property
    def words(self):
        """Without ids and tokens, which can hold any digits."""
        return re.sub(r"[0-9a-f-]{36}|\w{64}", "", " ".join(self.texts + self.pings))


def test_a_player_receives_no_secret(windows, game):
    game.prepare("The Stalker's ambush")
    seen = CreatureFactory(campaign=game.campaign, bite__attack_step=14, bite__damage_step=15, **NUMBERS)
    hidden = CreatureFactory(
        campaign=game.campaign, name="Stalker", public_name="A shadow", notes="Weak to salt"
    )
    game.do("join", creature=seen.pk)
    game.do("join", creature=seen.pk, reserve=True)
    game.do("join", creature=hidden.pk, hidden=True)
    tap, gm = Wiretap(windows, game), windows.laptop(game)
    assert tap.phone.request.get(f"/api/encounters/{game.encounter.pk}/").status == 404

    press(gm, "Start the fight")
    for name, total in {
        "Thom": 30,
        "Stalker": 29,
        "Brute 1": 28,
        "Me'gana": 3,
        "Ardis": 2,
        "Targ": 1,
    }.items():
        gm.get_by_label(f"Initiative of {name}").fill(str(total))
    press(gm, "Roll for all")
    expect_turn(tap.phone, "Thom")
    tab(tap.phone, "play")
    tap.phone.locator("#typed").fill("200")
    aim(tap.phone, "Brute")
    tap.phone.locator("#typed").fill("95")
    click(tap.phone.locator("#answers .primary"))
    expect_turn(gm, "Stalker")

    # In the hidden creature's turn, the phones get nothing at all.
    before, pings = tap.listen(), len(tap.pings)
    pick(gm, "Stalker")
    gm.get_by_label("Points of damage").fill("3")
    press(gm.locator("[id^=hurt-]"), "Damage")
    press(card(gm, "Damage: Stalker"), "Undo")
    assert (tap.listen(), len(tap.pings)) == (before, pings)
    expect_turn(tap.phone, "Brute")
    press(gm, "End turn")
    expect_turn(tap.phone, "Brute")

    choose(gm, "Bite")
    windows.dice(9, 2)
    aim(gm, "Thom")
    expect(tap.phone.locator("#dock")).to_contain_text("against 11")
    tap.listen()
    windows.dice(4, 3)
    press(tap.phone, "Take the hit")
    press(card(gm, "Brute 1 attacks"), "Change")
    gm.get_by_label("After armor").fill("1")
    gm.locator("[id^=amend-]").get_by_label("Reason").fill("The Stalker spoilt its aim")
    press(gm, "Apply the change")
    expect(tap.phone.locator("#vitals .damage")).to_have_text("1")
    tap.listen()

    assert set(tap.pings) == {"changed"}
    assert "Brute is hurt" in tap.words
    assert not any(game[name].id in text for name in ("Stalker", "Brute 2") for text in tap.texts)
    assert not re.findall(r"Stalker|shadow|salt|Brute \d\b|D20|d20\b|\"sides\": ?20|step 1[45]", tap.words)
    assert not re.findall(rf"\b({'|'.join(map(str, NUMBERS.values()))})\b", tap.words)
