"""The second demo from its first chapter to its awards, and writing a chapter."""

from playwright.sync_api import expect

from campaign.project.second_demo import load_second_demo
from characters.models import Legend
from tests.browser.windows import LAPTOP, PHONE, button, click, look, press
from tests.game import Game
from tests.journal import page_of


def test_the_demo_is_run_from_its_chapters(game, windows):
    game = Game(encounter=load_second_demo(game.gm.user))
    phone = windows.phone(game, "Dorn")
    display = windows.open(LAPTOP, game.gm.user, page_of(game, "table_display"))
    gm = windows.laptop(game, game.campaign.get_absolute_url())
    look(gm, "adventure-dashboard")
    gm.get_by_role("link", name="The last well").click()
    press(gm, "Send to the display")
    expect(display.locator("#pushed-passage")).to_contain_text("Eleven carts")
    look(display, "adventure-display")
    press(gm, "Ask for Perception against 9")
    expect(phone.get_by_text("The mule's harness").first).to_be_visible()
    for _hero in range(5):
        gm.locator(".tally input[name=roll]").first.fill("9")
        click(gm.locator(".tally form.result").first.get_by_role("button").first)
    expect(gm.locator("#latest")).to_contain_text("Dorn Keelbreaker")
    press(gm, "Hand out 150 silver")
    expect(button(gm, "Hand out 150 silver")).to_be_disabled()
    windows.dice(4, 2)
    click(gm.locator(".prose a + button"))
    press(gm.locator("#table-results"), "Hand out 25 silver")
    look(gm, "adventure-chapter")
    press(gm, "The chapter is done")
    expect(display.locator("#pushed-passage")).to_have_count(0)

    gm.get_by_role("link", name="Next: The salt bridge").click()
    gm.locator(".prose").get_by_role("link", name="The toll at the salt bridge").hover()
    expect(gm.locator("#link-card .chances")).to_be_visible()
    look(gm, "adventure-encounter-card")
    button(gm.locator("#link-card"), "Start the fight").click()
    gm.wait_for_url(f"**{game.encounter.get_absolute_url()}")
    gm.locator("#screen-opener").click()
    panel = gm.frame_locator(".screen-panel")
    expect(panel.locator("#article")).to_contain_text("Four clay dogs")
    look(gm, "adventure-side-panel")
    game.roll_initiative("Dorn")
    game.do("damage", target="Maskel", amount=200)
    game.do("end_fight")
    button(panel, "Done").click()
    panel.get_by_role("link", name="The ledger", exact=True).click()

    expect(gm.locator("h1")).to_have_text("The ledger")
    gm.locator(".prose").get_by_role("link", name="A page of the ledger").hover()
    press(gm.locator("#link-card"), "Publish and push")
    expect(phone.locator(".pushed")).to_contain_text("The ferry")
    press(gm, "Award the legend points")
    press(gm, "Award 1,500")
    assert Legend.objects.filter(reason__in=["The salt bridge", "The carters are free"]).count() == 10


def test_the_pages_fit_a_phone_and_a_tap_shows_a_card(game, windows):
    game = Game(encounter=load_second_demo(game.gm.user))
    entries = {one.title: one.get_absolute_url() for one in game.campaign.articles.all()}
    phone = windows.open(PHONE, game.gm.user, entries["The salt bridge"])
    phone.locator(".prose").get_by_role("link", name="Kiln Dog").tap()
    expect(phone.locator("#link-card")).to_contain_text("Defenses")
    look(phone, "adventure-phone-card")
    for title in ("The Debt of Salt", "Maskel", "Along the Salt Road"):
        phone.goto(entries[title])
        look(phone, f"adventure-phone-{title.split()[-1].lower()}")
    phone.goto(f"{entries['Maskel']}edit/")
    look(phone, "adventure-phone-editor")
    phone.goto(page_of(game, "journal"))
    look(phone, "adventure-phone-journal")


def test_the_toolbar_writes_the_markup_and_a_draft_outlasts_the_page(game, windows):
    gm = windows.laptop(game, page_of(game, "new_article"))
    text = gm.locator("[name=text]")
    gm.get_by_label("Title").fill("Down")
    text.fill("It drips.")
    button(gm, "Read aloud").click()
    text.press("Control+End")
    text.press_sequentially("Start [[flood")
    expect(gm.get_by_role("option", name="The flooded cellar")).to_be_visible()
    look(gm, "adventure-editor")
    text.press("Enter")
    button(gm, "Test").click()
    gm.get_by_label("Attribute, talent or skill").fill("Perception")
    gm.locator("#write-test").get_by_label("Difficulty", exact=True).fill("9")
    look(gm, "adventure-editor-dialog")
    gm.keyboard.press("Enter")
    written = "> [!aloud]\n> It drips.\n\nStart [[The flooded cellar]][[test: Perception against 9]]"
    expect(text).to_have_value(written)
    gm.goto(page_of(game, "journal"))
    gm.goto(page_of(game, "new_article"))
    expect(text).to_have_value(written)
    expect(gm.locator("#draft-notice")).to_be_visible()
    button(gm, "Save").click()
    expect(button(gm, "Ask for Perception against 9")).to_be_visible()
    gm.goto(page_of(game, "new_article"))
    expect(text).to_have_value("")
