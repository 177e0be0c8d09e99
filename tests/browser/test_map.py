"""The battle map under a mouse, a thumb and the keyboard."""

import re
from contextlib import contextmanager

import pytest
from PIL import Image
from playwright.sync_api import expect

from combat.map import layout
from rules.map.terrain import Tool
from tests.browser.test_accessibility import Audit
from tests.browser.windows import card, choose, click, look, settle, tab
from tests.combat.map.maps import on_a_map, position

ON_SCREEN = """([x, y]) => {
    const ground = document.querySelector("#ground");
    const [box, width] = [ground.getBoundingClientRect(), ground.width.baseVal.value];
    return [box.left + (x * box.width) / width, box.top + (y * box.width) / width];
}"""
SCALED = re.compile("scale")


@pytest.fixture
def game(game):
    return on_a_map(game)


def framed(page):
    expect(page.locator("#map-sheet")).to_have_attribute("style", SCALED)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page


def spot(page, at):
    return page.evaluate(ON_SCREEN, layout.center(at))


def _is_asked_for(request):
    return request.method == "POST" or request.headers.get("hx-trigger") == "map-frame"


@contextmanager
def answered(page):
    settle(page)
    with page.expect_response(lambda reply: _is_asked_for(reply.request)):
        yield
    settle(page)


def tap(phone, at):
    with answered(phone):
        phone.touchscreen.tap(*spot(phone, at))


def drag(page, start, end):
    with answered(page):
        page.mouse.move(*spot(page, start))
        page.mouse.down()
        page.mouse.move(*spot(page, end), steps=4)
        page.mouse.up()


def token(page, name):
    return page.locator(".token", has_text=name)


def map_tab(windows, game, hero):
    phone = windows.phone(game, hero)
    tab(phone, "map")
    return framed(phone)


def pick_tool(page, name):
    page.locator(f"label:has(#tool-{name})").click()


def test_a_player_walks_and_attacks_by_tapping_and_every_screen_follows(windows, game):
    game.start("Thom")
    gm, phone = framed(windows.laptop(game)), map_tab(windows, game, "Thom")
    display = framed(windows.laptop(game, f"{game.campaign.get_absolute_url()}display/"))
    expect(token(gm, "Lurker")).to_have_count(1)
    tap(phone, (6, 4))
    for page in (gm, phone, display):
        expect(token(page, "Thom")).to_have_attribute("data-at", "6,4")
    for page in (phone, display):
        expect(token(page, "Lurker")).to_have_count(0)
    windows.dice(1, 2)
    tap(phone, (6, 5))
    expect(card(gm, "Thom Hammerblade attacks Ghoul 1")).to_be_visible()
    for page, name in ((gm, "map"), (phone, "map-phone"), (display, "map-display")):
        look(page, name)


def test_a_run_is_asked_about_and_a_wall_refuses(windows, game):
    game.do("draw", tool="wall", hexes=[[4, 4]])
    game.start("Thom")
    phone, asked = map_tab(windows, game, "Thom"), []
    tap(phone, (4, 4))
    expect(phone.get_by_text("finds no way there")).to_be_visible()
    phone.on("dialog", lambda dialog: asked.append(dialog.message) or dialog.accept())
    tap(phone, (5, 12))
    expect(token(phone, "Thom")).to_have_attribute("data-at", "5,12")
    assert "running" in asked[0]


def test_the_gm_drags_draws_and_undoes(windows, game):
    gm = framed(windows.laptop(game))
    drag(gm, (12, 5), (10, 7))
    assert position(game, "Ghoul 2") == (10, 7)
    gm.get_by_label("Draw", exact=True).check()
    drag(framed(gm), (15, 3), (18, 3))
    assert game.state.ground.terrain.ground == {(column, 3): Tool.WALL for column in range(15, 19)}
    look(gm, "map-drawing")
    click(gm.locator("#undo-on-the-map"))
    assert (game.state.ground.terrain.ground, position(game, "Ghoul 2")) == ({}, (10, 7))


def test_a_picture_is_fitted_by_two_clicks(windows, game, tmp_path):
    game.do("remove_map")
    Image.new("RGB", (1200, 800), "tan").save(tmp_path / "cave.png")
    gm = windows.laptop(game)
    assert not gm.evaluate("performance.getEntries().some(({name}) => /panzoom|map.*\\.js/.test(name))")
    gm.get_by_text("Add a map").click()
    gm.locator("#map-file").set_input_files(tmp_path / "cave.png")
    gm.get_by_role("button", name="Use the picture").click()
    framed(gm).get_by_label("Draw", exact=True).check()
    pick_tool(gm, "fit")
    gm.mouse.click(*spot(framed(gm), (10, 10)))
    with answered(gm):
        gm.mouse.click(*spot(gm, (20, 10)))
    assert game.state.ground.terrain.width in (15, 16)  # Ten of its thirty hexes have become five.


def test_an_area_shows_whom_it_catches_before_it_is_cast(windows, game):
    game.start("Ardis")
    game.use("Ardis", "Weave Blizzard Sphere", roll="40")
    game.next_round("Ardis")
    phone = windows.phone(game, "Ardis")
    posts = []
    phone.on("request", lambda request: request.method == "POST" and posts.append(request.post_data))
    choose(phone, "Earth Darts")  # Its first target's button is reused for placing, and must stop attacking.
    choose(phone, "Blizzard Sphere")
    phone.get_by_role("button", name="Place it").click()
    tap(framed(phone), (6, 7))
    assert not posts
    expect(phone.locator("#map-says")).to_contain_text("It catches")
    expect(phone.locator("#map-says b")).to_have_text("Thom Hammerblade, Me'gana, Ghoul 1")
    look(phone, "map-area")


def test_a_ping_and_a_measure(windows, game):
    game.start("Ghoul 1")
    gm, phone = windows.laptop(game), map_tab(windows, game, "Thom")
    pick_tool(phone, "ping")
    tap(phone, (4, 4))
    expect(gm.locator(".ping")).to_contain_text("Thom")
    pick_tool(phone, "measure")
    phone.touchscreen.tap(*spot(phone, (4, 5)))
    tap(phone, (8, 5))
    expect(phone.locator("#map-says")).to_contain_text("8 yards.")


def test_two_fingers_zoom_and_one_pans_without_moving_anyone(windows, game):
    game.start("Thom")
    phone = map_tab(windows, game, "Thom")
    touch = phone.context.new_cdp_session(phone)

    def gesture(*frames):
        for number, points in enumerate(frames):
            fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
            kind = "touchMove" if number else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return spot(framed(phone), (5, 5))[0], spot(phone, (6, 5))[0] - spot(phone, (5, 5))[0]

    left, width = gesture([(200, 400)], [(200, 420)], [(200, 400)])
    assert gesture([(200, 400)], [(170, 400)], [(140, 400)]) == pytest.approx((left - 60, width), abs=2)
    spread = ([(200 - gap, 400), (200 + gap, 400)] for gap in (30, 45, 60))
    assert gesture(*spread)[1] == pytest.approx(2 * width, rel=0.05)
    assert position(game, "Thom") == (5, 5)


def test_the_keyboard_moves_draws_and_passes_axe(windows, game):
    game.start("Thom")
    audit = Audit(phone := windows.phone(game, "Thom"))
    phone.reload()
    tab(phone, "map")
    audit.check()
    frame = phone.locator("#map-frame")
    frame.press("ArrowRight")
    expect(phone.locator("#map-cursor")).to_contain_text("6, 5. Ghoul 1")
    frame.press("ArrowUp")
    frame.press("Enter")
    expect(token(phone, "Thom")).to_have_attribute("data-at", "6,4")
    audit.expect_nothing()

    audit = Audit(gm := windows.laptop(game))
    gm.reload()
    gm.get_by_label("Draw", exact=True).press("Space")
    audit.check()
    with answered(gm):
        for key in ("ArrowUp", "Shift+ArrowRight", "Shift+ArrowRight", "Enter"):
            gm.locator("#map-frame").press(key)
    assert game.state.ground.terrain.walls == {(6, 3), (7, 3), (8, 3)}
    audit.expect_nothing()
