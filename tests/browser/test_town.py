"""The market, downtime and talking, from a phone and the GM's laptop."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.builder.adepts import make_adept
from characters.models import Character, CoinLine, Legend
from tests.adventurer import Adventurer
from tests.browser.windows import LAPTOP, PHONE, aim, choose, click, count_clicks, look, press, tab
from tests.town import Townsfolk

LADDER = [100, 200, 300, 500, 800, 1300, 2100, 3400, 5500, 8900, 14_400]
FEES = dict(enumerate([200, 300, 500, 800, 1000, 1500, 2000, 2500], 2))


def open_pages(windows, table, name):
    address = reverse(name, args=[table.campaign.pk])
    return windows.open(LAPTOP, table.gm.user, address), windows.open(PHONE, table.player.user, address)


def deal(phone, stall, ware, verb="Buy"):
    phone.locator("#stall-links").get_by_role("link", name=stall).click()
    row = phone.locator(".ware", has_text=ware).first
    row.locator("summary").click()
    press(row, verb)


def let_days_pass(gm, days):
    gm.locator("#days").fill(str(days))
    press(gm, "Grant them")
    press(gm, "Let the days pass")
    expect(gm.locator("#latest .card").first).to_contain_text("of downtime, until")


def test_shopping_takes_two_taps(windows):
    table = Townsfolk(discipline="Troubadour", circle=7, silver=700)
    table.learn("Haggle", 3)
    gm, phone = open_pages(windows, table, "market")
    expect(phone.locator("#closed")).to_be_visible()
    look(gm, "market-closed")
    gm.locator("#market-name").fill("Ferry Market")
    gm.locator("#market-defense").fill("8")
    gm.locator("#stocks-transport").uncheck()
    press(gm, "Open the market")
    phone.get_by_role("link", name="Potions").click()
    phone.locator("#haggle-roll").fill("9")
    press(phone, "Haggle")
    taps = count_clicks(phone)
    phone.locator(".ware summary", has_text="Healing Potion").click()
    look(phone, "market-phone")
    press(phone.locator(".ware[open]"), "Buy")
    assert (taps(), table.silver) == (2, 415)
    phone.locator(".ware summary", has_text="Last Chance Salve").click()
    expect(phone.locator(".ware[open]")).to_contain_text("the purse holds")
    look(phone, "market-too-dear")
    deal(phone, "Sell", "Healing Potion", "Sell")
    assert table.silver == 565
    look(phone, "market-sell")
    gm.locator(".ware summary").first.click()
    look(gm, "market-gm")
    press(gm.locator(".ware[open]"), "Give to")
    expect(gm.locator("#latest")).to_contain_text(" gets ")


def test_a_smith_plans_from_the_phone(windows, monkeypatch):
    table = Townsfolk(discipline="Weaponsmith", circle=7, legend=20_000)
    gm, phone = open_pages(windows, table, "downtime")
    phone.get_by_label("What to forge").select_option(index=1)
    press(phone, "Plan forging")
    phone.get_by_text("Swear a blood oath").click()
    press(phone, "Swear")
    phone.get_by_role("link", name="Plan training").click()
    click(phone.locator("#talents .price:enabled").first)
    click(phone.locator("#talents .price:enabled").first)
    expect(phone.locator("#purse")).to_contain_text("Planned: 9 days")
    look(phone, "advance-planning")
    gm.locator("#days").fill("8")
    press(gm, "Grant them")
    phone.goto(table.character.get_absolute_url())
    look(phone, "downtime-on-the-sheet")
    phone.locator("#sheet").get_by_role("link", name="8 days of downtime").click()
    expect(phone.locator("#plans")).to_contain_text("takes 9 days, and 8 are granted")
    look(phone, "downtime-phone"), look(gm, "downtime-gm")
    windows.dice(*[5] * len(table.hero.state.test_pool(table.hero.profile.named("Forge Weapon")[0]).sides))
    press(gm, "Let the days pass")
    expect(phone.locator("#plans")).to_contain_text(", forged")
    look(gm, "downtime-done")
    phone.goto(table.character.get_absolute_url())
    expect(tab(phone, "gear")).to_contain_text("Blood peace")
    look(phone, "gear-forged")


def test_the_party_talks_a_stranger_round(windows):
    table = Townsfolk(discipline="Troubadour", circle=7)
    make_adept(table.gm, "Ork", "Thief", 3, seed=1)
    gm = windows.open(LAPTOP, table.gm.user, table.campaign.get_absolute_url())
    phone = windows.open(PHONE, table.player.user, table.character.get_absolute_url())
    with gm.expect_response(lambda reply: reply.request.method == "POST"):
        gm.get_by_label("usual attitude").select_option("unfriendly")
    press(gm, "Meet the party")
    expect(phone.locator("#no-fight")).to_contain_text("Talking with Stranger")
    tab(phone, "play")
    choose(phone, "First Impression")
    look(phone, "talking-phone")
    phone.locator("[name=roll]").fill("30")
    aim(phone, "Stranger")
    expect(gm.locator("#gm-characters")).to_contain_text("for now Friendly")
    look(gm, "talking-gm", full_page=True), look(phone, "talking-result")


@pytest.mark.parametrize("ruleset", ["ed3", "ed4"])
@pytest.mark.operation
def test_from_the_builder_to_circle_nine(windows, ruleset):
    table = Adventurer(ruleset, instant=False)
    phone = windows.open(PHONE, table.player.user, reverse("new_hero", args=[table.campaign.pk]))
    phone.get_by_role("link", name="Start building").click()
    phone.wait_for_load_state()
    press(phone, "Dwarf")
    phone.get_by_role("link", name="Next: discipline").click()
    phone.wait_for_url("**/discipline/")
    press(phone, "Warrior")
    phone.locator(".trail a").last.click()
    phone.wait_for_url("**/finish/")
    phone.locator("#name").fill("Orla")
    phone.locator("button.primary").click()
    expect(phone.locator("#vitals h1")).to_have_text("Orla")
    hero = table.character = Character.objects.get()
    advance = reverse("advancement", args=[hero.pk])

    gm = windows.open(LAPTOP, table.gm.user, advance)
    gm.locator("#new-line [name=amount]").fill("900000")
    gm.locator("#new-line [name=reason]").fill("Years of deeds")
    press(gm.locator("#new-line"), "Add")
    gm.goto(reverse("treasure", args=[table.campaign.pk]))
    gm.locator("#move-coins [name=silver]").fill("20000")
    gm.locator("#move-to").select_option(label="Orla")
    press(gm, "Add as a find")
    gm.goto(reverse("downtime", args=[table.campaign.pk]))

    phone.goto(advance)
    for circle in range(2, 10):
        unmet = phone.locator(".needs li:not(.success)")
        while unmet.count():
            talent = re.match(r"\s*(.*) at rank", unmet.first.inner_text())[1]
            price = phone.locator("#talents").get_by_role(
                "button", name=re.compile(f"^{talent}, rank"), include_hidden=True
            )
            if not price.is_visible():
                phone.get_by_text("Learn a talent").click()
            click(price)
        press(phone, "Advance to circle")
        if circle == 6:
            phone.locator("#knacks summary").click()
            knack = phone.locator("#knacks .line", has=phone.locator("button:enabled")).first
            knack_rank = int(re.search(r"(\d+):", knack.inner_text())[1])
            click(knack.locator("button"))
        if circle % 3 == 0:
            days = int(re.search(r"Planned: (\d+) days", phone.locator("#purse").inner_text())[1])
            expect(gm.locator("#plans")).to_contain_text(f"In all: {days} days")
            let_days_pass(gm, days)
            expect(phone.locator("#purse")).to_contain_text("in a lifetime")
    gm.goto(reverse("market", args=[table.campaign.pk]))
    press(gm, "Open the market")
    phone.goto(gm.url)
    deal(phone, "Mounts", "War Horse"), deal(phone, "Charms", "Death Cheat")
    phone.goto(hero.get_absolute_url())
    look(phone, f"circle-nine-{ruleset}")

    assert table.hero.profile.circle == 9
    taught_at = {offer.name: offer.circle for offer in hero.training_set.get().discipline.offers.values()}
    days = 0
    for line in Legend.objects.filter(amount__lte=0):
        if rank := re.fullmatch(r"(.*), rank (\d+)", line.reason):
            price, days = LADDER[int(rank[2]) - 1 + (taught_at[rank[1]] > 4)], days + 1
        else:
            price, days = (
                (LADDER[knack_rank - 1], days + knack_rank) if "knack" in line.reason else (0, days + 5)
            )
        assert line.amount == -price, line.reason
    paid = [-line.coins.worth / 10 for line in CoinLine.objects.all() if line.coins.worth < 0]
    fees = list(FEES.values())
    assert paid == [*fees[:5], 50 * knack_rank, *fees[5:], 1500, 450]
    assert table.campaign.clock == days * 24 * 3600
