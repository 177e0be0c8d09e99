"""What is found or imported under a ware's name becomes that ware."""

import pytest

from campaign.errors import Conflict, Refused
from characters.market.possessions import possessions
from characters.models import Armor, Gear, Loot, Potion, Weapon
from tests.town import Townsfolk


@pytest.fixture
def town(db):
    return Townsfolk()


def take(town, by=None, **values):
    pile = Loot.objects.unarchived().get()
    return town.do(by or town.player, "give_item", item=pile.pk, to=str(town.character.pk), **values)


def test_a_found_potion_can_be_drunk_and_goes_with_its_find(town):
    first = town.do(town.gm, "find_item", name="healing potion", quantity=2)
    town.do(town.gm, "find_item", name="HEILTRANK")
    take(town)
    potion = Potion.objects.get()
    assert (potion.name, potion.quantity, potion.heals_wounds) == ("Healing Potion", 3, 1)
    town.undo(first)
    assert (Potion.objects.get().quantity, Gear.objects.count()) == (1, 0)
    town.do(town.player, "drink", potion=potion.pk)


def test_found_weapons_have_their_figures_and_found_armor_is_not_put_on(town):
    town.do(town.gm, "find_item", name="dolch", quantity=3)
    taken = take(town, quantity=2)
    daggers = Weapon.objects.unarchived().filter(name="Dagger")
    assert [(row.kind, row.damage_step) for row in daggers] == [("melee", 2)] * 2
    town.undo(taken)
    assert (daggers.all().count(), Loot.objects.get().quantity) == (0, 3)
    town.do(town.gm, "give_item", item=Loot.objects.get().pk, to="")
    town.do(town.gm, "find_item", name="Chain Mail")
    take(town)
    assert not Armor.objects.get(name="Chain Mail").worn


def test_no_undo_makes_two_weapons_of_one(town):
    found = town.do(town.gm, "find_item", name="Dagger")
    town.undo(first := take(town))
    second = take(town)
    town.do(town.gm, "open_market")
    town.sell("Dagger")
    for correction, entry in (("redo", first), ("undo", found), ("undo", second)):
        with pytest.raises(Conflict, match="later deal first"):
            town.do(town.gm, correction, entry=entry.pk)


def test_the_stash_is_no_way_round_approval(town):
    town.do(town.gm, "require_approval", on=True)
    typed = Gear.objects.create(character=town.character, name="Healing Potion")
    town.do(town.player, "give_item", item=typed.pk, to="stash")
    with pytest.raises(Refused, match="hands out"):
        take(town)
    take(town, by=town.gm)
    assert Potion.objects.get().quantity == 1


def test_found_gear_weighs_what_the_catalogue_says(town):
    town.do(town.gm, "find_item", name="Torches", quantity=2)
    take(town)
    assert Gear.objects.values_list("name", "weight").get() == ("Torch", 1)


def test_gear_typed_in_german_is_its_english_twin(town):
    Gear.objects.create(character=town.character, name="Fackel", quantity=2)
    town.do(town.gm, "find_item", name="Torch")
    take(town)
    assert Gear.objects.get().quantity == 3
    assert "Torch" in [one.ware.name for one in possessions(town.hero)]


@pytest.mark.parametrize("undone", ["find", "take"])
def test_a_found_potion_that_was_sold_is_not_brought_back_by_an_undo(db, undone):
    town = Townsfolk()
    town.do(town.gm, "open_market")
    entries = {"find": town.do(town.gm, "find_item", name="Healing Potion"), "take": take(town)}
    sale = town.sell("Healing Potion")
    with pytest.raises(Conflict, match="Undo the later deal first"):
        town.undo(entries[undone])
    town.undo(sale), town.undo(entries[undone])
    assert town.silver == 1000


@pytest.mark.parametrize("ware", ["Chain Mail", "Healing Potion"])
def test_a_sale_is_not_redone_without_its_purchase(db, ware):
    town = Townsfolk()
    town.do(town.gm, "open_market")
    bought, sold = town.shop(ware), town.sell(ware)
    town.undo(sold), town.undo(bought)
    with pytest.raises(Conflict, match="no longer there"):
        town.do(town.gm, "redo", entry=sold.pk)
    assert town.silver == 1000


def test_a_weapon_is_not_taken_again_from_a_find_that_is_undone(db):
    town = Townsfolk()
    found, taken = town.do(town.gm, "find_item", name="Dagger"), take(town)
    town.undo(taken), town.undo(found)
    with pytest.raises(Conflict, match="no longer there"):
        town.do(town.gm, "redo", entry=taken.pk)


def test_a_find_in_the_plural_is_the_ware(town):
    town.do(town.gm, "find_item", name="Healing Potions", quantity=2)
    assert Loot.objects.get().name == "Healing Potion"
