"""A fight with one phone in each language."""

from playwright.sync_api import expect

from tests.browser.windows import look


def test_a_german_and_an_english_phone_fight_at_one_table(game, windows):
    game.start("Targ", "Thom")
    german, english = windows.phone(game, "Targ", locale="de-DE"), windows.phone(game, "Thom")
    expect(german.locator("html")).to_have_attribute("lang", "de")
    look(german, "german-turn")
    game.do("attack", actor="Targ", target="Ghoul 1", rolls={"attack": 13, "damage": 14, "knockdown": 2})
    expect(german.locator("body")).to_contain_text("Schaden")
    expect(english.locator("body")).to_contain_text("Damage")
    look(german, "german-result")
    game.do("end_turn", actor="Targ")
    expect(english.locator(".chosen")).to_be_visible()

    english.get_by_role("button", name="Menu").click()
    look(english, "german-menu")
    english.get_by_role("button", name="Deutsch").click()
    expect(english.locator("html")).to_have_attribute("lang", "de")
