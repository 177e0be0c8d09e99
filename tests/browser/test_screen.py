"""The GM's screen, a requested test and a campaign without steps, by clicking."""

import re

from playwright.sync_api import expect

from campaign.campaigns import start_campaign
from tests.browser.windows import LAPTOP, PHONE, button, card, click, look, press, settle
from tests.factories import SeatFactory, UserFactory
from tests.veterans import make_veterans


def tab(screen, name):
    screen.get_by_label("Tools").get_by_role("link", name=name).click()
    expect(screen.locator(".tabs [aria-current]")).to_have_text(name)


def open_panel(page):
    page.keyboard.press("s")
    panel = page.frame_locator(".screen-panel")
    expect(panel.locator("h1")).to_have_text("The GM's screen")
    return panel


def test_the_gm_asks_for_perception_at_dusk_and_whispers_a_clue(windows, game):
    gm = windows.laptop(game, game.campaign.get_absolute_url())
    ardis, megana = windows.phone(game, "Ardis"), windows.phone(game, "Me'gana")
    panel = open_panel(gm)
    tab(panel, "Perception")
    panel.get_by_label("Darkness").check()
    expect(panel.locator(".candidates b").first).to_have_text("2 / D4-1")
    panel.get_by_label("Dusk or dawn").check()
    steps = ["Thom.* 5 / D8", "Me'gana.* 4 / D6", "Ardis.* 5 / D8", "Targ.* 2 / D4-1"]
    expect(panel.locator(".candidates label")).to_have_text(
        [re.compile(s.replace(" ", r"\s+"), re.S) for s in steps]
    )
    button(panel, "Lurker").click()
    expect(panel.get_by_label("Difficulty", exact=True)).to_have_value("9")
    look(gm, "panel-perception")
    button(panel, "Ask the table").click()

    expect(ardis.locator("#calls")).to_contain_text("Perception 5 / D8")
    look(ardis, "phone-request")
    ardis.locator("#habits").scroll_into_view_if_needed()
    expect(button(ardis.locator("#calls"), "Roll")).to_be_in_viewport()
    windows.dice(8, 6)
    press(ardis.locator("#calls"), "Roll")
    megana.locator("#calls").get_by_label("Real dice").fill("6 2")
    click(megana.locator("#calls").get_by_role("button", name="Enter"))
    expect(panel.locator(".result.done")).to_have_count(2)
    look(gm, "panel-results")
    panel.get_by_label("Real dice for Thom").fill("9")
    panel.get_by_label("Real dice for Thom").press("Enter")
    expect(panel.locator(".result.done")).to_have_count(3)
    windows.dice(4, 1)
    button(panel, "Roll for the rest").click()
    expect(panel.locator(".result .total")).to_have_text(["9", "8", "14", "4"])
    expect(panel.locator(".result .tag")).to_have_text(["Average", "Failure", "Good", "Poor"])
    expect(panel.locator(".result").nth(2)).to_contain_text("learns roughly what it is")
    for phone in (ardis, megana):
        heard = card(phone, "The GM asks for Perception")
        expect(heard.locator(".total")).to_have_text(["14", "8", "9", "4"])
        assert not re.search("Good|Poor|Average|Failure|against|Dusk|hiding|Lurker", heard.inner_html())

    panel.get_by_label("What to whisper").fill("Ripples, <b>moving</b> against the current.")
    button(panel.locator("#whisper"), "Ardis").click()
    expect(ardis.locator("#calls")).to_contain_text("Ripples, <b>moving</b>", timeout=2000)
    look(ardis, "phone-whisper")
    look(gm, "panel-whispered")
    press(ardis, "Got it")
    expect(card(panel, "Whisper to Ardis")).to_contain_text("Read")
    megana.reload()
    assert "Ripples" not in megana.content()
    gm.keyboard.press("Escape")
    expect(gm.locator(".screen-panel")).to_be_hidden()


def test_a_number_goes_from_the_difficulty_helper_to_the_roller(windows, game):
    gm = windows.laptop(game, f"{game.campaign.get_absolute_url()}screen/difficulty/")
    click(gm.get_by_label("Ordinary folk, hard"))
    expect(gm.locator("#in-range .number")).to_have_text(["6", "7", "8", "9"])
    gm.get_by_label("The usual difficulty").fill("9")
    expect(gm.locator("#rerated .number")).to_have_text(["4", "9", "14", "18", "22"])
    look(gm, "difficulty")
    gm.get_by_label("Roll against 7").click()
    gm.get_by_label("Step", exact=True).fill("101")
    expect(gm.locator("#faults")).to_contain_text("from 1 to 100")
    gm.get_by_label("Step", exact=True).fill("10")
    expect(gm.locator("#summary")).to_contain_text("75.0% to succeed")
    gm.get_by_label("Secret").check()
    gm.get_by_label("Real dice").fill("10 5")
    click(gm.get_by_role("button", name="Enter"))
    expect(gm.locator(".field-error")).to_contain_text("roll its bonus die")
    gm.get_by_label("Real dice").fill("")
    windows.dice(10, 2, 3)
    press(gm, "Roll")
    expect(card(gm, "Secret")).to_contain_text("Excellent against 7")
    expect(gm.get_by_label("Secret")).to_be_checked()
    look(gm, "roller")
    tab(gm, "Odds")
    gm.get_by_label("Step", exact=True).fill("14")
    gm.get_by_label("Compare the editions").check()
    expect(gm.locator(".roll-odds")).to_have_count(4)
    look(gm, "odds")


def test_every_tool_fits_a_phone_and_the_panel_opens_in_the_admin(windows, game):
    game.do("request_test", difficulty=9)
    screen = f"{game.campaign.get_absolute_url()}screen/"
    for name, size in (("laptop", LAPTOP), ("phone", PHONE)):
        page = windows.open(size, game.gm.user, screen)
        for tool in ("Roll", "Difficulty", "Perception", "Ask", "Odds", "Yes or no", "Tables"):
            tab(page, tool)
            settle(page)
            look(page, f"{name}-{tool}", full_page=tool != "Tables")
        page.get_by_role("link", name="Other editions").click()
        page.get_by_role("link", name="Third Edition").click()
        page.get_by_role("link", name="Success levels").click()
        look(page, f"{name}-reference")
    admin = windows.laptop(game, "/admin/combat/creature/")
    open_panel(admin)
    look(admin, "admin-panel")


def test_a_scene_in_age_of_legend(windows):
    gm_seat = start_campaign(UserFactory(), "Songs of the Serpent", "age-of-legend")
    player = SeatFactory(campaign=gm_seat.campaign, name="Ilva")
    gm = windows.open(LAPTOP, gm_seat.user, gm_seat.campaign.get_absolute_url())
    phone = windows.open(PHONE, player.user)
    phone.get_by_role("link", name="New hero").click()
    phone.get_by_label("Name").fill("Ilva Reedwalker")
    phone.get_by_label("Concept").fill("T'skrang river scout")
    phone.get_by_label("Descriptors").fill("Quick tail\nOwes the wrong people")
    look(phone, "legend-editor")
    with phone.expect_navigation():
        button(phone, "Save").click()
    expect(gm.locator(".free-sheet")).to_contain_text("Quick tail")
    gm.get_by_label("The scene's name").fill("The toll chain")
    press(gm, "Open the scene")
    gm.get_by_label("Who enters").fill("The toll keeper")
    press(gm, "Add")
    phone.locator("#bonus-2").check()
    expect(phone.locator("#chance-of-yes")).to_have_text("78%")
    phone.get_by_label("The question").fill("Do I slip under the chain?")
    windows.dice(3, 5, 2)
    press(phone, "Roll")
    expect(card(gm, "Do I slip under")).to_contain_text("Yes")
    look(phone, "legend-phone", full_page=True)
    press(phone, "End your turn")
    expect(gm.locator("#turns [aria-current] .name")).to_have_text("The toll keeper")
    look(gm, "legend-gm")
    look(
        windows.open(LAPTOP, gm_seat.user, f"{gm_seat.campaign.get_absolute_url()}display/"), "legend-display"
    )
    for page in (gm, phone):
        assert not re.search(r"\bsteps?\b|karma", page.locator("body").inner_text(), re.I)


def test_unread_whispers_leave_a_requested_test_in_view(windows, game):
    for _ in range(3):
        game.do("whisper", to=game.seat("Ardis").pk, text="Something stirs.")
    game.do("request_test", test="Perception")
    phone = windows.phone(game, "Ardis")
    expect(button(phone.locator("#calls"), "Roll")).to_be_in_viewport(ratio=1)
    look(phone, "phone-request-and-whispers")
    assert (
        phone.locator("#calls").evaluate("(calls) => { calls.scrollTop = 150; return calls.scrollTop; }")
        == 150
    )
    expect(phone.locator("#calls .asks")).to_be_in_viewport(ratio=1)
    phone.set_viewport_size({"width": 1366, "height": 768})
    look(phone, "laptop-request-and-whispers")


def test_a_request_offers_karma_only_for_a_roll_that_takes_it(windows, game):
    make_veterans(game)
    game.do("request_test", test="Perception")
    phone = windows.phone(game, "Ardis")
    choice, karma = phone.get_by_label("What Ardis Foarr rolls"), phone.locator("#calls .karma")
    expect(karma).to_be_hidden()
    look(phone, "phone-request-without-karma")
    talent = choice.locator("option", has_text="Spellcasting").get_attribute("value")
    choice.select_option(talent)
    karma.click()
    choice.select_option(index=0)
    expect(karma).to_be_visible()
    look(phone, "phone-request-with-karma")
    phone.set_viewport_size({"width": 1366, "height": 768})
    look(phone, "laptop-request-with-karma")
