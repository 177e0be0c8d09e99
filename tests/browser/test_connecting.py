"""Getting a phone to the table, and back to it."""

import pytest
from playwright.sync_api import expect

from tests.browser.windows import LAPTOP, PHONE, button, look, press

COUNT_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(this); } };
"""


def test_a_seat_moves_from_a_scanner_app_to_the_browser(windows, game):
    scanner = windows.phone(game, "Thom")
    scanner.get_by_role("button", name="Menu").click()
    scanner.get_by_role("link", name="Open in another browser").click()
    look(scanner, "phone-another-browser")
    button(scanner, "Make a link").click()
    expect(scanner.get_by_label("Link to my seat, as text")).to_have_value(scanner.url)
    look(scanner, "phone-own-link", full_page=True)
    safari = windows.open(PHONE, path=scanner.url)
    button(safari, "Take this seat").click()
    expect(safari.locator("h1")).to_have_text("Thom Hammerblade")


@pytest.mark.parametrize(("size", "label"), [(LAPTOP, "laptop"), (PHONE, "phone")])
def test_the_gm_reseats_a_player_with_one_tap(windows, game, size, label):
    seat, old = game.seat("Thom"), windows.phone(game, "Thom")
    gm = windows.open(size, game.gm.user, f"{game.campaign.get_absolute_url()}seats/")
    button(gm.locator(f"#seat-{seat.pk}"), "Re-seat").click()
    expect(old.get_by_text("Welcome to Kaer")).to_be_visible()
    new = windows.open(PHONE, path=gm.get_by_label(f"Join link for {seat}").input_value())
    gm.get_by_text("Phones can't connect?").click()
    button(new, "Take this seat").click()
    expect(new.locator("h1")).to_have_text("Thom Hammerblade")
    expect(gm.get_by_label(f"Join link for {seat}")).to_have_count(0)
    expect(gm.get_by_text("The firewall.")).to_be_visible()
    look(gm, f"{label}-cant-connect")


def test_no_socket_is_tried_during_an_outage_and_one_opens_after_it(windows, game):
    phone = windows.phone(game, "Thom")
    phone.add_init_script(COUNT_SOCKETS)
    phone.reload()
    phone.wait_for_load_state("networkidle")
    windows.server.kill()
    try:
        for _ in range(3):
            phone.wait_for_event("requestfailed", lambda request: request.url.endswith("/healthz"))
    finally:
        windows.server.start()
    expect(phone.locator("#offline")).to_be_hidden()
    phone.wait_for_load_state("networkidle")
    with phone.expect_response(lambda reply: "hx-request" in reply.request.headers):
        press(windows.laptop(game), "Start the fight")
    assert phone.evaluate("sockets.map((socket) => socket.readyState === socket.CLOSED)") == [True, False]


def test_the_gms_page_asks_again_for_anothers_action_but_not_for_its_own(windows, game):
    gm, other, asked = windows.laptop(game), windows.laptop(game), []
    with gm.expect_response(lambda reply: "hx-request" in reply.request.headers):  # The socket's first word.
        gm.reload()
    gm.on("request", lambda request: asked.append(request.headers.get("hx-trigger")))
    press(gm, "Start the fight")
    press(other, "Pause")
    expect(button(gm, "Resume the fight")).to_be_visible()
    assert asked.count("follower") == 1
