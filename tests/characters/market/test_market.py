from contextlib import nullcontext

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from rest_framework.exceptions import ValidationError

from campaign.errors import Conflict, Refused
from campaign.log.visibility import card_of
from characters.actors.party import load_hero
from characters.market.possessions import mounts_of, possessions
from characters.market.stock import wares_in
from characters.models import Body, GearType, Haggle, ThreadItem, Wish
from combat.encounters.services import prepare
from combat.models import Creature
from rules.abilities.terms import Stat
from tests.adventurer import Adventurer
from tests.combat.actions.test_random_evenings import snapshot
from tests.factories import SeatFactory
from tests.town import Townsfolk


def in_the_market(*args, terms=None, **options):
    table = Townsfolk(*args, **options)
    table.do(table.gm, "open_market", **terms or {})
    return table


@pytest.fixture
def table(db):
    return in_the_market()


def owned(table):
    return {one.name: one.quantity for one in possessions(table.hero)}


@pytest.mark.parametrize(
    ("ware", "quantity", "price", "back"),
    [
        ("Short Sword", 1, 16, 8),
        ("Ring Mail", 1, 110, 55),
        ("Candle", 3, 0.9, 0.4),
        ("Healing Potion", 2, 600, 300),
        ("Desperate Blow", 1, 275, 137.5),
        ("Riding Horse", 1, 125, 62.5),
    ],
)
def test_each_kind_is_bought_sold_and_undone(table, ware, quantity, price, back):
    start, had = snapshot(), owned(table)
    bought = table.shop(ware, quantity=quantity)
    assert (table.silver, owned(table)[ware]) == (1000 - price, quantity)
    sold = table.sell(ware, quantity=quantity)
    assert (table.silver, owned(table)) == (pytest.approx(1000 - price + back), had)
    table.undo(sold), table.undo(bought)
    assert snapshot() == start


def test_what_is_bought_is_ready_to_use(table, dice):
    falls_at = table.hero.state.stat(Stat.UNCONSCIOUSNESS).value
    for ware in ("Ring Mail", "Desperate Blow", "Riding Horse", "Healing Potion", "Short Sword"):
        table.shop(ware)
    hero = table.hero
    assert hero.state.stat(Stat.PHYSICAL_ARMOR).value == 6  # The old suit is off.
    assert hero.state.stat(Stat.UNCONSCIOUSNESS).value == falls_at - 3
    assert hero.profile.named("Desperate Blow")
    assert hero.profile.named("Short Sword")
    (horse,) = mounts_of(hero)
    assert (horse.profile.movement, horse.owner) == (20, table.player)
    table.do(table.player, "mount", target=horse.id)
    Body.objects.filter(pk=hero.id).update(wounds=1)
    table.do(table.player, "drink", potion=hero.written.potion_set.get(name="Healing Potion").pk)
    assert (table.hero.body.wounds, table.hero.state.mount) == (0, horse.id)
    table.sell("Riding Horse")
    assert not table.hero.state.mount


def test_a_salve_does_what_the_catalogue_says(table):
    table.shop("Salve of Closure")
    Body.objects.filter(pk=table.character.pk).update(wounds=2)
    tests = table.hero.recovery_tests_left
    table.do(table.player, "drink", potion=table.character.potion_set.get(name="Salve of Closure").pk)
    assert (table.hero.body.wounds, table.hero.recovery_tests_left) == (1, tests - 1)


def test_undoing_the_first_of_two_purchases_leaves_the_second(table):
    first, _ = table.shop("Booster Potion", quantity=2), table.shop("Booster Potion")
    table.undo(first)
    assert (owned(table)["Booster Potion"], table.silver) == (1, 950)


@pytest.mark.parametrize("ruleset", ["ed1-quickstart", "ed1", "ed3", "ed4"])
def test_every_mount_has_a_stat_block_and_every_ware_a_key_of_its_own(db, ruleset):
    table = Adventurer(ruleset)
    gear = list(GearType.open_to(table.campaign))
    assert {ware.key for ware in gear} <= wares_in(table.campaign).keys()
    assert len({ware.key for ware in gear}) == len(gear) > 140
    names = set(table.campaign.creatures.values_list("name", flat=True))
    assert {ware.creature for ware in gear if ware.kind == "mount"} <= names


def test_an_older_campaign_gains_the_mounts_creature(table):
    Creature.objects.filter(name="Barley Pony").delete()
    table.shop("Pony")
    assert [mount.name for mount in mounts_of(table.hero)] == ["Pony"]


@pytest.mark.parametrize(
    ("race", "ware", "quantity", "why"),
    [
        ("Dwarf", "Plate Armor", 1, "takes 3,000 silver, and the purse holds"),
        ("Windling", "Two-Handed Sword", 1, "needs Strength"),
        ("Dwarf", "Tent", 30, "would carry"),
        ("Obsidiman", "Leather", 1, "only living armor"),
        ("Dwarf", "Dagger", 2, "one at a time"),
    ],
)
def test_who_cannot_pay_lift_or_wear_it_is_told_why(db, race, ware, quantity, why):
    table = in_the_market(race=race)
    before = snapshot()
    with pytest.raises(Refused, match=why):
        table.shop(ware, quantity=quantity)
    assert snapshot() == before


def test_an_obsidiman_buys_living_armor_and_any_shield(db):
    table = in_the_market(race="Obsidiman")
    table.shop("Fernweave"), table.shop("Buckler")
    assert table.silver == 870


def test_a_charm_that_would_fell_its_wearer_is_refused(table):
    falls_at = table.hero.state.stat(Stat.UNCONSCIOUSNESS).value
    Body.objects.filter(pk=table.character.pk).update(damage=falls_at - 3)
    with pytest.raises(Refused, match=r"would leave .* unconscious"):
        table.shop("Desperate Blow")
    table.shop("Absorb Blow")


def test_the_gm_is_warned_and_can_run_a_purse_into_debt(table):
    entry = table.shop("Plate Armor", by=table.gm)
    assert table.silver == -2000
    assert "Allowed by the GM" in card_of(table.gm, entry).lines[0].text


def test_the_gm_sets_the_stock_and_the_prices(table):
    table.do(table.gm, "open_market", stalls=["weapon", "potion"], dearest=100, level=150, share=20)
    table.do(table.gm, "stock_ware", ware="Dagger", on=False)
    for ware in ("Tent", "Healing Potion", "Dagger"):
        with pytest.raises(Refused, match="The market has none"):
            table.shop(ware)
    with pytest.raises(Conflict, match="price is now 75 silver"):
        table.shop("Booster Potion", price=500)
    table.shop("Booster Potion", price=750), table.sell("Booster Potion")
    assert table.silver == 940
    with pytest.raises(ValidationError, match="Tick what"):
        table.do(table.gm, "open_market", stalls=[""])
    closed = table.do(table.gm, "close_market")
    with pytest.raises(Conflict, match="closed"):
        table.shop("Booster Potion")
    table.undo(closed)
    table.shop("Booster Potion")


def test_nobody_shops_in_a_fight_or_for_another(table):
    with pytest.raises(PermissionDenied):
        table.shop("Torch", by=SeatFactory(campaign=table.campaign))
    type(table.campaign).objects.update(fight=prepare(table.gm, "Brawl").pk)
    with pytest.raises(Refused, match="no time to trade"):
        table.shop("Torch")


def test_a_thread_items_weapon_is_not_sold(table):
    table.shop("Short Sword")
    ThreadItem.objects.create(
        character=table.character, name="Oathkeeper", weapon=table.character.weapon_set.last()
    )
    with pytest.raises(Refused, match="thread item"):
        table.sell("Short Sword")


def test_a_merchant_stays_tired_of_haggling_when_the_days_before_are_undone(db):
    table = in_the_market(terms={"social_defense": 9})
    table.learn("Haggle", 2)
    days = table.do(table.gm, "pass_time", minutes=24 * 60)
    table.do(table.player, "haggle", roll=8)
    table.undo(days)
    with pytest.raises(Refused, match="no more today"):
        table.do(table.player, "haggle", roll=9)


def test_haggling_moves_one_deal_until_a_failure_or_the_rank(db):
    table = in_the_market(terms={"social_defense": 9})
    table.character.skill_set.all().delete()
    with pytest.raises(Refused, match="doesn't know how"):
        table.do(table.player, "haggle", roll=9)
    table.learn("Haggle", 2)
    entry = table.do(table.player, "haggle", roll=9)
    assert not any(line.difficulty for line in card_of(table.player, entry).lines)
    table.do(table.player, "haggle", roll=9)
    with pytest.raises(Refused, match="no more today"):
        table.do(table.player, "haggle", roll=9)
    table.shop("Healing Potion"), table.shop("Healing Potion")
    assert table.silver == 1000 - 270 - 300
    table.do(table.gm, "new_day")
    table.do(table.player, "haggle", roll=9), table.do(table.player, "haggle", roll=8)
    table.sell("Healing Potion")
    assert table.silver == 430 + 157.5
    table.do(table.gm, "open_market")
    with pytest.raises(Refused, match="prices are fixed"):
        table.do(table.player, "haggle", roll=9)


def test_a_haggle_is_not_put_back_beside_the_one_that_took_its_place(db):
    table = in_the_market(terms={"social_defense": 9})
    table.learn("Haggle", 2)
    first, _second = (table.do(table.player, "haggle", roll=9) for _ in range(2))
    table.undo(first)
    instead = table.do(table.player, "haggle", roll=9)
    with pytest.raises(Conflict, match="haggled again since"):
        table.do(table.gm, "redo", entry=first.pk)
    table.undo(instead)
    table.do(table.gm, "redo", entry=first.pk)
    table.shop("Healing Potion")
    assert table.silver == 1000 - 270


def test_two_haggles_that_were_both_undone_are_not_both_put_back(db):
    table = in_the_market(terms={"social_defense": 9})
    table.character.skill_set.all().delete()
    table.learn("Haggle", 1)
    entries = []
    for _ in range(2):
        entries.append(table.do(table.player, "haggle", roll=9))
        table.undo(entries[-1])
    table.do(table.gm, "redo", entry=entries[0].pk)
    with pytest.raises(Conflict, match="haggled again since"):
        table.do(table.gm, "redo", entry=entries[1].pk)


@pytest.mark.parametrize(
    ("first_roll", "between", "is_put_back"),
    [(9, None, True), (2, None, False), (9, "deal", False), (2, "day", True)],
)
def test_a_haggle_is_put_back_where_it_could_have_been_made(db, first_roll, between, is_put_back):
    table = in_the_market(terms={"social_defense": 9})
    table.learn("Haggle", 3)
    first = table.do(table.player, "haggle", roll=first_roll)
    table.undo(first)
    if between == "day":
        table.do(table.gm, "new_day")
    table.do(table.player, "haggle", roll=9)
    if between == "deal":
        table.shop("Torch")
    with nullcontext() if is_put_back else pytest.raises(Conflict, match="haggled again since"):
        table.do(table.gm, "redo", entry=first.pk)
    assert Haggle.objects.unarchived().count() == 1 + is_put_back


def test_with_approval_a_deal_waits_and_is_judged_again(table):
    table.do(table.gm, "require_approval", on=True)
    table.shop("Healing Potion", quantity=3), table.shop("Desperate Blow"), table.shop("Torch")
    assert table.silver == 1000
    potions, charm, _ = Wish.objects.all()
    table.do(table.gm, "approve_purchase", wish=potions.pk)
    with pytest.raises(Conflict, match="purse holds 100 silver"):
        table.do(table.gm, "approve_purchase", wish=charm.pk)
    table.sell("Healing Potion")
    table.do(table.gm, "approve_purchase", wish=Wish.objects.last().pk)
    assert (table.silver, owned(table)["Healing Potion"]) == (250, 2)
    table.do(table.gm, "close_market")
    assert not Wish.objects.unarchived()


def test_a_player_sees_neither_what_is_sold_out_nor_the_merchants_defense(db):
    table = in_the_market(terms={"social_defense": 37})
    table.learn("Haggle", 2)
    table.do(table.gm, "stock_ware", ware="Hawk Hatchet", on=False)
    address = reverse("market", args=[table.campaign.pk])
    gm, player = (table.client(role).get(address).text for role in ("gm", "player"))
    assert [('value="37"' in page, "Hawk Hatchet" in page) for page in (gm, player)] == [
        (True, True),
        (False, False),
    ]
    found = table.client("player").get(address, {"search": "potion HEAL"}).text
    assert ("Healing Potion" in found, "Booster" in found) == (True, False)


def test_a_dagger_is_sold_as_the_kind_that_it_is(table):
    table.character.weapon_set.all().delete()
    for kind in ("melee", "thrown"):
        table.character.weapon_set.create(name="Dagger", damage_step=2, kind=kind)
    hero = load_hero(table.campaign, table.character)
    assert [one.ware.kind for one in possessions(hero) if one.name == "Dagger"] == ["melee", "thrown"]
