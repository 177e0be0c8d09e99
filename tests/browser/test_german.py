"""A fight with one phone in each language."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.windows import aim, button, look, press


def test_a_german_and_an_english_phone_fight_at_one_table(game, windows):
    game.start("Targ", "Thom")
    german, english = windows.phone(game, "Targ", locale="de-DE"), windows.phone(game, "Thom")
    expect(german.locator("html")).to_have_attribute("lang", "de")
    look(german, "german-turn")
    for phone, end in ((german, "Zug beenden"), (english, "End turn")):
        expect(phone.locator(".chosen")).to_be_visible()
        phone.locator("input[name=roll]:visible").first.fill("3")
        aim(phone, "Ghoul 1")
        expect(german.locator("#play")).to_contain_text("Verfehlt Ghoul 1")
        expect(english.locator("#play")).to_contain_text("Misses Ghoul 1")
        if button(phone, end).is_visible():
            press(phone, end)
    look(german, "german-result")

    english.get_by_role("button", name="Menu").click()
    english.locator("#languages > summary").click()
    look(english, "german-menu")
    english.get_by_role("button", name="Deutsch").click()
    expect(english.locator("html")).to_have_attribute("lang", "de")


def test_number_fields_read_german_digits(game, windows):
    address = reverse("admin:characters_geartype_add")
    page = windows.laptop(game, address, locale="de-DE")
    page.wait_for_load_state()
    for name, typed, value in (
        ("movement", "2.000", "2000"),
        ("weight", "2,5", "2.5"),
        ("price_silver", "2.5", "2.5"),
    ):
        field = page.locator(f"[name={name}]")
        field.clear()
        field.press_sequentially(typed)
        expect(field).to_have_value(value)
