"""Deals and downtimes, undone out of order or changed behind the GM's back."""

import pytest
from django.urls import reverse

from campaign.errors import Conflict, Refused
from characters.actions.purses import purse_of
from characters.market.possessions import possessions
from characters.models import CoinLine, Oath, Plan, Potion, Weapon, Wish
from characters.sheets.approval import ask_for, change_to_approve
from characters.sheets.parts import PARTS
from rules.downtime.coins import Coins, with_change
from rules.downtime.prices import asked
from tests.town import Townsfolk

pytestmark = pytest.mark.django_db


def in_town(**options):
    town = Townsfolk(silver=5000, **options)
    town.do(town.gm, "open_market")
    return town


@pytest.mark.parametrize("ware", ["Dagger", "Healing Potion", "Draft Horse"])
def test_what_is_sold_again_cant_be_refunded(ware):
    town = in_town()
    bought = town.shop(ware)
    sold = town.sell([one.name for one in possessions(town.hero) if ware in one.name][-1])
    with pytest.raises(Conflict, match="later deal first"):
        town.undo(bought)
    town.undo(sold)
    town.undo(bought)
    assert town.silver == 5000


def test_one_sword_is_not_sold_twice():
    town = in_town()
    town.shop("Broadsword")
    town.undo(sold := town.sell("Broadsword"))
    town.sell("Broadsword")
    with pytest.raises(Conflict):
        town.do(town.gm, "redo", entry=sold.pk)


def test_an_undo_leaves_no_two_suits_on_and_spares_other_deals():
    town = in_town()
    potion, ring = town.shop("Healing Potion"), town.shop("Ring Mail")
    town.shop("Chain Mail")
    town.shop("Healing Potion")
    with pytest.raises(Conflict):
        town.undo(ring)
    town.undo(potion)
    assert Potion.objects.get().quantity == 1


def test_no_count_of_coins_is_below_zero_while_the_purse_is_not():
    assert with_change(Coins(0, 4303, -5)) == Coins(0, 4302, 5)
    assert with_change(Coins(0, -3, 0)) == Coins(0, -3, 0)
    town = in_town()
    found = town.do(town.gm, "find_coins", copper=7, to=str(town.character.pk))
    town.do(town.gm, "spend_coins", copper=5, giver=str(town.character.pk))
    town.undo(found)
    assert min(vars(purse_of(town.character)).values()) >= 0


def test_no_haggling_makes_a_price_negative():
    assert asked(100, 100, 25) == 5


def test_renaming_a_potion_needs_the_approval_that_buying_does():
    town = in_town()
    town.shop("Healing Potion")
    town.do(town.gm, "require_approval", on=True)
    town.player.campaign.refresh_from_db()
    potion = Potion.objects.get()
    potion.name = "Salve of Closure"
    assert change_to_approve(town.player, next(part for part in PARTS if part.model is Potion), potion)


def test_downtimes_are_undone_and_redone_in_their_order():
    town = Townsfolk(legend=5000)
    first, second = town.pass_days(3), town.pass_days(4)
    with pytest.raises(Conflict, match="later downtime"):
        town.undo(first)
    town.undo(second)
    town.undo(first)
    with pytest.raises(Conflict, match="earlier downtime"):
        town.do(town.gm, "redo", entry=second.pk)
    town.do(town.gm, "finish_downtime")
    with pytest.raises(Conflict, match="later downtime"):
        town.do(town.gm, "redo", entry=first.pk)


def test_undoing_a_journey_invents_no_pause():
    town = Townsfolk(legend=5000)
    journey = town.do(town.gm, "travel", days=30)
    town.plan("Melee Weapons")
    town.pass_days(5)
    town.undo(journey)
    town.plan("Melee Weapons")
    assert town.trial.steps[0].idle == 0


def test_a_player_cant_widen_what_the_gm_allowed():
    town = Townsfolk(legend=20000)
    town.plan("Melee Weapons")
    town.plan("Warrior, circle 2", by=town.gm)
    with pytest.raises(Refused, match="drop that first"):
        town.do(town.player, "drop_step", step=Plan.objects.first().pk)


def test_forging_counts_a_planned_rank_and_its_strain_heals():
    town = Townsfolk(discipline="Weaponsmith", legend=5000)
    Weapon.objects.update(forged=1)
    town.learn("Forge Weapon", 1)
    town.plan("Forge Weapon, rank 2")
    work = next(key for key in town.trial.schedule.work if key.startswith("forge:"))
    town.do(town.player, "plan_forging", work=work)
    assert "Forge " in str(town.pass_days(30).lines)
    assert town.hero.body.damage == 0


def test_ending_an_oath_ends_all_of_it():
    town = Townsfolk(circle=5)
    for about in ("Ardis", "Thom"):
        town.do(town.player, "swear_oath", kind="sworn", about=about)
    town.do(town.gm, "end_oath", oath=Oath.objects.first().pk)
    assert {oath.about for oath in Oath.objects.unarchived()} == {"Thom"}


def test_no_deal_waits_for_a_market_whose_opening_is_undone():
    town = Townsfolk()
    opened = town.do(town.gm, "open_market")
    town.do(town.gm, "require_approval", on=True)
    town.shop("Dagger")
    town.undo(opened)
    assert not Wish.objects.unarchived().exists()


def test_the_gm_is_shown_both_names_of_a_renamed_potion():
    town = in_town()
    town.shop("Booster Potion")
    town.do(town.gm, "require_approval", on=True)
    town.player.campaign.refresh_from_db()
    potion = Potion.objects.get()
    potion.name = "Last Chance Salve"
    ask_for(potion, change_to_approve(town.player, next(p for p in PARTS if p.model is Potion), potion), ())
    assert "Booster Potion → Last Chance Salve" in str(Wish.objects.get())


def test_forging_that_has_reached_its_cap_takes_no_more_days(monkeypatch):
    town = Townsfolk(discipline="Weaponsmith", legend=5000)
    town.learn("Forge Weapon", 1)
    monkeypatch.setattr("campaign.dice.thrower", lambda sides: sides - 1)
    work = next(work for work in town.trial.work if work.handler == "forge")
    for _ in range(2):
        town.do(town.player, "plan_forging", work=work.key)
    town.plan("Forge Weapon, rank 2")
    town.pass_days(work.days + 1)
    assert (town.hero.profile.weapons[0].forged, town.rank("Forge Weapon")) == (1, 2)


def test_starting_money_offers_no_undo():
    town = Townsfolk()
    page = town.client("gm").get(reverse("treasure", args=[town.campaign.pk])).text
    starting, *_, logged = CoinLine.objects.all()
    assert (str(starting.entry) in page, str(logged.entry) in page) == (False, True)
