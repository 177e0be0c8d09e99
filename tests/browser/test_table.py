"""How the pages feel: few clicks, the keyboard, and live updates that leave people alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.windows import (
    PHONE,
    aim,
    button,
    card,
    choose,
    click,
    count_clicks,
    expect_turn,
    fall_asleep,
    look,
    pick,
    press,
    row,
    settle,
    tab,
    wake_up,
)
from tests.factories import CreatureFactory
from tests.veterans import listed, make_veterans


def test_a_fight_from_initiative_to_a_death(windows, game):
    gm, phone = windows.laptop(game), windows.phone(game, "Targ")
    press(gm, "Start the fight")
    windows.dice(9)
    press(phone.locator("#dock"), "Roll")
    windows.dice(*[1] * 8)
    press(gm, "Roll for all")
    windows.dice(5, 4, 11, 3, 2)
    aim(phone, "Ghoul 1")
    expect(row(gm, "Ghoul 1")).to_contain_text(re.compile(r"down.*1 wound.*10/32", re.S))
    expect(row(phone, "Ghoul 1")).to_contain_text(re.compile(r"down\s+hurt"))
    press(card(gm, "Targ Boneslicer attacks"), "Undo")
    expect(row(phone, "Ghoul 1")).to_contain_text("unhurt")
    windows.dice(5, 4, 20, 13, 3)
    aim(phone, "Ghoul 1")
    for page in (gm, phone):
        expect(row(page, "Ghoul 1")).to_contain_text("dead")


def test_an_attack_takes_three_clicks_and_one_for_each_roll_of_another_player(windows, game):
    game["Thom"].character.weapon_set.create(name="Dagger", damage_step=2)
    game.start("Thom", "Ghoul 1")
    gm, thom, megana = windows.laptop(game), windows.phone(game, "Thom"), windows.phone(game, "Me'gana")
    clicks = [count_clicks(page) for page in (thom, gm, megana)]

    choose(thom, "Dagger")
    thom.locator("#karma").check()
    windows.dice(3, 3, 3, 7, 5)
    aim(thom, "Ghoul 2")
    expect_turn(gm, "Ghoul 1")
    windows.dice(9)
    aim(gm, "Me'gana")
    windows.dice(1, 1, 8, 3, 4)
    press(megana.locator("#dock"), "Roll")
    windows.dice(2)
    press(megana.locator("#dock"), "Roll")

    assert [count() for count in clicks] == [3, 1, 2]
    assert (game.health("Ghoul 2"), game.health("Me'gana")) == ((8, 0, False), (11, 1, True))


def test_the_gm_runs_a_turn_from_the_keyboard(windows, game):
    game.start("Thom", "Targ")
    gm = windows.laptop(game)
    windows.dice(3, 3, 3, 4, 4)
    gm.keyboard.type("k2")
    expect_turn(gm, "Targ")
    assert (game["Ghoul 2"].body.damage, game["Thom"].body.karma) == (4, 4)
    settle(gm)
    gm.keyboard.press("u")
    expect_turn(gm, "Thom")
    settle(gm)
    gm.keyboard.press("n")
    expect_turn(gm, "Targ")


def test_a_live_update_keeps_typing_focus_scroll_and_open_panels(windows, game):
    game.start("Thom", "Ardis")
    gm, phone = windows.laptop(game), windows.phone(game, "Ardis")
    spell = tab(phone, "magic").locator("[id^=about-]", has=phone.get_by_label("About Flame Flash"))
    phone.get_by_label("Matrix 1").select_option(label="Wall Walker")
    spell.locator("summary").first.click()
    phone.locator("#karma").check()
    phone.locator("#typed").press_sequentially("1")
    top = spell.bounding_box()["y"]
    press(gm, "End turn")
    expect(phone.locator("#tabs")).to_contain_text("Your turn")
    phone.keyboard.type("2")
    expect(phone.locator("#typed")).to_have_value("12")
    expect(phone.locator("#karma")).to_be_checked()
    expect(phone.get_by_label("Matrix 1").locator("option:checked")).to_have_text("Wall Walker")
    expect(spell).to_have_attribute("open", "")
    assert spell.bounding_box()["y"] == pytest.approx(top, abs=1)

    gm.get_by_text("Rulings on Ardis").click()
    gm.get_by_label("Points of damage").press_sequentially("1")
    press(tab(phone, "play"), "End turn")
    expect_turn(gm, "Me'gana")
    gm.keyboard.type("0\n")
    expect(phone.locator("#vitals .damage")).to_have_text("10")


def test_a_refusal_is_shown_beside_its_field_and_keeps_what_was_typed(windows, game):
    phone = windows.phone(game, "Thom")
    phone.locator("#typed").fill("-3")
    press(phone.locator("#attributes"), "Strength")
    expect(phone.locator("#dock .field-error")).to_contain_text("“-3” is no roll")
    expect(phone.locator("#typed")).to_have_value("-3")
    look(phone, "phone-error")
    phone.locator("#typed").fill("")
    windows.dice(12, 5)
    press(phone.locator("#attributes"), "Strength")
    expect(phone.locator("#own-roll .total")).to_have_text("17")
    expect(phone.locator(".field-error")).to_have_count(0)


def test_a_stale_tap_is_refused_and_the_phone_catches_up(windows, game):
    game.start("Thom", "Targ")
    phone = windows.phone(game, "Thom")
    phone.wait_for_load_state("networkidle")
    for _ in range(3):
        game.do("damage", target="Thom", amount=2)  # From this process, so no socket hears of it.
    press(phone, "End turn")
    expect(phone.locator("#notice")).to_contain_text("health has changed since")
    expect(phone.locator("#vitals .damage")).to_have_text("6")
    assert game.active == "Thom"


def test_a_phone_that_slept_says_so_and_catches_up_without_a_socket_message(windows, game):
    phone = windows.phone(game, "Thom")
    phone.wait_for_load_state("networkidle")
    fall_asleep(phone)
    expect(phone.locator("#offline")).to_be_visible()
    game.between_fights()
    game.do("damage", target="Thom", amount=5)
    wake_up(phone)
    expect(phone.locator("#vitals .damage")).to_have_text("5")
    expect(phone.locator("#offline")).to_be_hidden()


def test_talents_work_between_fights_from_the_phone_and_the_gms_table(windows, game):
    gm, phone = windows.laptop(game, f"{game.campaign.get_absolute_url()}party/"), windows.phone(game, "Thom")
    tab(phone, "play")
    choose(phone, "Forge Blade")
    windows.dice(4, 3)
    aim(phone, "Battle axe")
    expect(card(gm, "Forge Blade")).to_contain_text("Battle axe now has damage step 7")
    pick(gm, "Ardis")
    choose(gm, "Weave Iron Hand")
    windows.dice(4, 3)
    aim(gm, "Weave")
    expect(gm.locator(".actor h2")).to_have_text("Ardis Foarr")
    choose(gm, "Iron Hand")
    look(gm, "between-fights")
    windows.dice(4, 3)
    aim(gm, "Broadsword")
    expect(phone.locator("#effects")).to_contain_text(
        "Broadsword: damage steps +3, by Ardis Foarr, for 2 min"
    )
    expect(button(tab(phone, "sheet").locator("#weapons"), "Broadsword damage")).to_contain_text(
        "15 / D20+D6"
    )


def test_a_long_order_scrolls_to_whoever_acts(windows, game):
    game.do("join", creature=game.campaign.creatures.get(name="Wolf").pk, count=20)
    game.start(*(f"Wolf {n}" for n in range(1, 18)))
    for n in range(1, 16):
        game.do("end_turn", actor=f"Wolf {n}")
    gm, phone = windows.laptop(game), windows.phone(game, "Thom")
    press(gm, "End turn")
    for page in (gm, phone):
        expect_turn(page, "Wolf 17")
    expect(row(gm, "Wolf 17")).to_be_in_viewport(ratio=0.9)
    expect(phone.get_by_text("Wolf 17 is up").first).to_be_in_viewport()
    pick(gm, "Thom")
    look(gm, "crowded")


def test_an_ended_fight_offers_awards_and_no_more_attacks(windows, game):
    game.start("Thom")
    gm = windows.laptop(game)
    press(gm, "End the fight")
    expect(gm.locator(".actor")).to_have_count(0)
    pick(gm, "Thom")
    expect(gm.get_by_label("Points of damage")).to_be_visible()
    gm.locator("#phase-idle").get_by_role("link", name="Awards").click()
    expect(gm.locator("h1")).to_have_text("Awards")


def test_a_panel_that_opens_far_from_its_button_comes_into_view(windows, game):
    game.start("Targ")
    game.do("attack", actor="Targ", target="Ghoul 1", rolls={"attack": 2})
    gm = windows.open(PHONE, game.gm.user, game.encounter.get_absolute_url())
    pick(gm, "Ghoul 3")
    expect(gm.locator(".actor h2")).to_be_in_viewport()
    press(card(gm, "attacks Ghoul 1"), "Change")
    expect(gm.get_by_role("heading", name="Change", exact=True)).to_be_in_viewport()


def test_a_phones_panel_folds_when_the_turn_passes_and_fills_when_it_is_opened(windows, game):
    game.start("Thom", "Targ")
    gm, phone = windows.laptop(game), windows.phone(game, "Thom")
    choices = phone.locator("#act .choices").first
    expect(choices).to_be_visible()
    press(gm, "End turn")
    expect(phone.locator("#plan")).to_have_text("Plan your move")
    expect(choices).to_be_hidden()
    phone.reload()
    expect(choices).to_have_count(0)
    phone.locator("#plan").click()
    expect(choices).to_be_visible()


POWERS = (
    *("Animate Dead", "Corrupt Reality", "Damage Shift", "Horror Mark", "Disrupt Magic"),
    *("Skin Shift", "Terror", "Aura of Awe", "Unnatural Life", "Harvest Energy"),
)
OUT_OF_VIEW = """() => [...document.querySelectorAll(".actor :is(.choice, .aimed > *)")].filter((one) => {
    const box = one.getBoundingClientRect();
    return !one.contains(document.elementFromPoint(box.left + 9, box.bottom - 2));
}).map((one) => one.textContent.trim())"""


def test_a_horrors_powers_and_fourteen_targets_are_in_view(windows, game):
    make_veterans(game)
    horror = CreatureFactory(campaign=game.campaign, name="Sorrow", actions=3, notes="Pasted text.\n" * 13)
    for power in POWERS:
        horror.powers.create(ability=listed(game, power, "power"), step=14)
    game.do("join", creature=horror.pk)
    game.do("join", creature=game.campaign.creatures.get(name="Horror Cultist").pk, count=2)
    game.start("Sorrow")
    game.do("arrive")
    game.do("condition", target="Sorrow", called="Cursed", change="attack -2", lasts="3 rounds")
    gm = windows.laptop(game)
    expect(gm.locator(".order > li")).to_have_count(15)
    expect(gm.locator(".actor .heading")).to_contain_text("3 actions left")
    for number in range(gm.locator(".choice").count()):
        if number:
            click(gm.locator(".choice").nth(number))
        assert gm.evaluate(OUT_OF_VIEW) == []
        assert gm.locator("#action-column").evaluate("column => column.scrollTop") == 0
        look(gm, f"horror-{number}")
    expect(gm.locator(".effect-line")).to_contain_text("by the GM, through round 4")
    click(gm.get_by_label("End Cursed on Sorrow"))
    expect(gm.locator(".effect-line")).to_have_count(0)


def test_reduced_motion_shows_a_roll_at_rest(windows, game):
    game.start("Targ")
    phone = windows.phone(game, "Targ", reduced_motion="reduce")
    phone.evaluate("""() => document.addEventListener("animationstart", (event) => {
        if (event.animationName !== "working") window.moved = true;
    })""")
    windows.dice(8, 8, 3, 4, 20, 20, 2, 3)
    aim(phone, "Ghoul 1")
    expect(phone.locator("#latest-card [data-fate=death]")).to_be_visible()
    expect(phone.locator("[data-fresh]")).to_have_count(0)
    assert phone.evaluate("window.moved") is None
