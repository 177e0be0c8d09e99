"""The sheet on a phone, in Chromium and, where it is installed, in Firefox."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.windows import (
    aim,
    button,
    choose,
    click,
    count_clicks,
    expect_turn,
    look,
    pick,
    press,
    row,
    settle,
    tab,
)
from tests.veterans import add_adept, make_veterans

pytestmark = pytest.mark.usefixtures("each_phone_browser")

# The turn's controls that can't be hit where they lie, or are too small for a thumb.
OUT_OF_REACH = """() => [...document.querySelectorAll(":is(#act, #dock, #tabs) :is(button, a, label)")]
    .filter((control) => control.checkVisibility())
    .filter((control) => {
        const box = control.getBoundingClientRect();
        const hits = (y) => control.contains(document.elementFromPoint(box.left + box.width / 2, y));
        return !hits(box.top + 2) || !hits(box.bottom - 2) || Math.min(box.width, box.height) < 43.5;
    })
    .map((control) => control.textContent.trim())"""
WATCH = """
window.buzzes = [];
navigator.vibrate = (pattern) => buzzes.push(pattern);
window.tones = 0;
window.OscillatorNode = class extends OscillatorNode { start(at) { tones++; super.start(at); } };
window.motions = [];
document.addEventListener("rolled", () => motions.push(...document.getAnimations().map((motion) => ({
    name: motion.animationName, ends: motion.effect.getComputedTiming().endTime,
}))));
"""


def expect_all_in_reach(phone):
    phone.locator("#play").evaluate("pane => pane.scrollTo(0, 0)")  # Playwright centers what Firefox clicks.
    assert (phone.evaluate(OUT_OF_REACH), phone.evaluate("scrollY")) == ([], 0)


def watched(phone):
    phone.add_init_script(WATCH)
    phone.reload()
    return phone


def test_a_swordmasters_turn_needs_no_scrolling(windows, game):
    add_adept(game, "Swordmaster").start("Vess")
    phone = windows.phone(game, "Vess")
    taps = count_clicks(phone)
    expect(phone.locator(".aimed .mark")).to_have_count(6)
    expect_all_in_reach(phone)
    look(phone, "swordmaster-turn")
    choose(phone, "Maneuver")
    windows.dice(9, 5, 5)
    aim(phone, "Cadaver Man 1")
    assert taps() == 2
    expect(phone.locator("#vitals .states")).to_contain_text("Maneuver")
    expect_all_in_reach(phone)

    choose(phone, "Broadsword")
    windows.dice(3, 2, 2, 9, 7)
    aim(phone, "Ghoul 1")
    expect(phone.locator(".choice").first).to_contain_text("Follow up")
    expect(phone.locator("#latest-card [data-fate=wound]")).to_be_visible()
    expect_all_in_reach(phone)
    for line in phone.locator("#latest-card li").all():
        expect(line).to_be_in_viewport(ratio=0.9)
    look(phone, "swordmaster-follow-ups")

    phone.get_by_text("All moves").click()
    expect(phone.locator(".all-moves li", has_text="Grapple")).to_contain_text("no action left")
    click(phone.get_by_label("Pin Unarmed (Grapple)"))
    expect(phone.get_by_label("Pin Unarmed (Grapple)")).to_have_attribute("aria-pressed", "true")
    look(phone, "swordmaster-all-moves")
    game.next_round("Vess")
    phone.reload()
    expect(phone.locator(".choice").first).to_contain_text("Grapple")


def test_each_of_a_casters_spells_needs_no_scrolling(windows, game):
    add_adept(game, "Elementalist").start("Vess")
    phone = windows.phone(game, "Vess")
    for number in range(7):
        tile = phone.locator(".choice").nth(number)
        if number:
            click(tile)
        expect_all_in_reach(phone)
        look(phone, f"caster-turn-{number}")

    spell = tab(phone, "magic").locator(".spell", has_text="Weave").first
    name = spell.locator(".step > span").first.inner_text()
    click(spell.locator(".step"))
    phone.locator("#typed").fill("40")
    aim(phone, f"Weave {name}")
    expect(tab(phone, "magic").locator(".spell", has_text=name).first).to_contain_text("Cast")
    look(phone, "caster-magic")


def test_a_live_update_moves_neither_the_tab_nor_the_scroll(windows, game):
    game.start("Thom", "Targ")
    gm, phone = windows.laptop(game), windows.phone(game, "Targ")
    expect(phone.locator("#whose-turn")).to_contain_text(
        re.compile("Thom Hammerblade is up.*You are next", re.S)
    )
    sheet = tab(phone, "sheet")
    sheet.evaluate("pane => pane.scrollTo(0, 300)")
    press(gm, "End turn")
    expect(phone.locator("#tabs")).to_contain_text("Your turn")
    expect(phone.locator("#tabs [aria-current]")).to_have_text("Sheet")
    assert sheet.evaluate("pane => pane.scrollTop") == 300
    tab(phone, "gear")
    assert tab(phone, "sheet").evaluate("pane => pane.scrollTop") == 300
    phone.reload()
    expect(sheet).to_be_visible()


def test_typed_dice_and_karma_serve_one_prompt(windows, game):
    game.campaign.seats.filter(role="player").update(real_dice=True)
    game.start("Ghoul 1")
    gm, phone = windows.laptop(game), windows.phone(game, "Me'gana")
    windows.dice(9)
    aim(gm, "Me'gana")
    expect(phone.locator("#dock")).to_contain_text("Avoid Blow")
    phone.locator("#karma").check()
    phone.locator("#typed").fill("4")
    windows.dice(8, 8, 3, 4)
    press(phone.locator("#answers"), "Enter")
    expect(phone.locator("#dock")).to_contain_text("Knockdown")
    expect(phone.locator("#typed")).to_have_value("")
    expect(phone.locator("#karma")).not_to_be_checked()
    # The whole result is in view above the question.
    expect(phone.locator("#latest-card h2")).to_be_in_viewport(ratio=1)
    expect(phone.locator("#latest-card [data-fate=wound]")).to_be_in_viewport(ratio=1)
    look(phone, "phone-wounded")


def test_a_rank_a_quantity_and_a_note_are_changed_where_they_stand(windows, game):
    thom = game["Thom"].character
    thom.note_set.create(text="A door")
    gm, phone = windows.laptop(game, f"{game.campaign.get_absolute_url()}party/"), windows.phone(game, "Thom")
    talent = phone.locator("#talents .stepped", has_text="Melee Weapons")
    talent.locator("summary").click()
    press(talent, "Change the rank")
    expect(talent.locator("input:focus")).to_be_visible()
    phone.keyboard.type("5")
    pick(gm, "Thom")
    gm.get_by_label("Points of damage").fill("2")
    press(gm.locator("[id^=hurt-]"), "Damage")
    expect(phone.locator("#vitals .damage")).to_have_text("2")
    look(phone, "in-place-rank")
    press(talent, "Save")
    expect(talent.locator(".step")).to_contain_text("Melee Weapons 5")

    gear = tab(phone, "gear")
    press(gear, "Add gear")
    gear.get_by_label("Name", exact=True).fill("Oil flask")
    press(gear, "Save")
    click(gear.get_by_label("Change Oil flask"))
    expect(gear.locator("input:focus")).to_be_visible()
    phone.keyboard.type("6")
    look(phone, "in-place-gear")
    press(gear, "Save")
    expect(gear).to_contain_text("Oil flask × 6")

    notes = tab(phone, "notes")
    click(notes.get_by_label("Change A door"))
    button(notes, "Cancel").click()
    click(notes.get_by_label("Change A door"))
    notes.get_by_label("Text").fill("A red door")
    press(notes, "Save")
    expect(notes.locator(".note")).to_have_text("A red door")


def test_a_hero_outside_the_fight_is_told_and_brought_in(windows, game):
    game.do("remove", target="Thom")
    game.start("Targ")
    gm, phone = windows.laptop(game), windows.phone(game, "Thom")
    expect(phone.locator("#left-out")).to_contain_text("Thom Hammerblade is not in this fight.")
    look(phone, "left-out")
    look(gm, "left-out-gm")
    press(gm.locator(".absent"), "Bring in")
    expect(phone.locator("#dock")).to_contain_text("Initiative")
    expect(phone.locator("#left-out")).to_have_count(0)


def test_a_roll_tumbles_for_under_a_second_with_the_servers_faces(windows, game):
    game.start("Targ")
    phone = watched(windows.phone(game, "Targ"))
    display = watched(windows.laptop(game, f"{game.campaign.get_absolute_url()}display/"))
    assert phone.evaluate("document.getAnimations().length") == 0
    windows.dice(8, 8, 3, 4, 20, 20, 2, 3)
    aim(phone, "Ghoul 1")
    for page, where in ((phone, "#latest-card"), (display, "#latest")):
        expect(page.locator(f"{where} [data-fate=death]")).to_have_text("Ghoul 1 is dead")
        expect(page.locator(f"{where} .rolled").first.locator(".die")).to_have_text(["8", "8", "3", "4"])
        motions = [one for one in page.evaluate("motions") if one["name"] != "working"]
        assert {"tumble", "burst", "strike"} <= {one["name"] for one in motions}
        assert max(one["ends"] for one in motions) < 1000
        expect(page.locator("#announcer")).to_contain_text(re.compile("attacks Ghoul 1.*Attack 23.*is dead"))
        expect(page.locator("[data-fresh]")).to_have_count(0)
    look(phone, "phone-death")
    look(display, "display-death")


def test_a_turn_buzzes_and_chimes_only_once_that_is_chosen(windows, game):
    game.start("Thom", "Targ")
    gm, phone = windows.laptop(game), watched(windows.phone(game, "Targ"))
    tab(phone, "sheet")
    press(gm, "End turn")
    expect(phone.locator("#tabs")).to_contain_text("Your turn")
    assert phone.evaluate("[buzzes.length, tones]") == [1, 0]
    phone.get_by_label("Chime for my turn").check()
    settle(phone)
    press(gm, "Next round")
    expect(phone.locator("#dock")).to_contain_text("Initiative")
    assert phone.evaluate("[buzzes.length, tones]") == [2, 4]  # Ticking the box plays it too.
    expect(row(phone, "Thom")).to_have_count(1)


def test_ticks_on_play_outlast_a_turn_and_stay_out_of_other_tabs_rolls(windows, game):
    make_veterans(game).do("remove", target="Gloom")
    game.start("Thom", "Ardis")
    gm, phone = windows.laptop(game), windows.phone(game, "Ardis")
    press(phone, "Plan your move")
    choose(phone, "Blizzard Sphere")
    phone.locator(".aimed").get_by_label("Ghoul 1").check()
    press(gm, "End turn")
    expect(phone.locator("#whose-turn")).to_contain_text("Your turn")
    expect(phone.locator(".aimed").get_by_label("Ghoul 1")).to_be_checked()
    tab(phone, "magic").get_by_label("About Earth Darts").click()
    phone.locator("#typed").fill("9")
    press(phone.locator(".spell", has_text="Earth Darts"), "Only its effect")
    expect(phone.locator("#own-roll .total")).to_have_text("9")
    assert game.health("Ghoul 1") == (0, 0, False)


def test_the_gms_panel_follows_the_turn_after_a_phone_has_answered(windows, game):
    game.start("Targ", "Thom")
    gm, phone = windows.laptop(game), windows.phone(game, "Targ")
    phone.locator("#typed").fill("9")
    aim(phone, "Ghoul 1")
    expect(gm.locator(".question")).to_contain_text("Damage")
    phone.locator("#typed").fill("5")
    press(phone.locator("#answers"), "Enter")
    expect(gm.locator(".question")).to_have_count(0)
    expect(phone.locator(".choice :checked")).to_have_count(1)
    if game.active == "Targ":
        press(phone, "End turn")
    expect_turn(gm, "Thom")
    expect(gm.locator(".actor h2")).to_have_text("Thom Hammerblade")
