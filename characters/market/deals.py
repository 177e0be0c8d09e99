"""Buying and selling. Where the GM approves purchases, a player's deal waits for that."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

import msgspec
from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import action
from campaign.api.fields import Id, WholeNumber
from campaign.errors import Conflict, Refused
from campaign.log.messages import worded
from characters.access import played_character, played_hero
from characters.actions.heroes import HeroInput
from characters.actions.piles import counted
from characters.actions.purses import Holder, book, charge
from characters.actors.party import load_characters, load_party
from characters.catalogue.lookup import by_any_name
from characters.market.customer import Customer
from characters.market.possessions import MAX_POTIONS, deliver, give_up, possessions, why_unfit
from characters.market.stock import Ware, open_market_of, wares_in
from characters.models import Wish
from characters.models.worded import as_stored
from characters.sheets.services import MAX_ROWS
from rules.downtime.coins import MAX_COINS, Coins, money
from rules.messages import Message, msg, name_of


@dataclass(frozen=True)
class Deal:
    quantity: int
    price: int | None  # Of one, in copper, as the page showed it.
    ware: str = ""  # To buy,
    item: UUID | None = None  # or to sell.


class _QuantityInput(HeroInput):
    quantity = WholeNumber(1, MAX_POTIONS, help_text="By default, one.")


class WareInput(_QuantityInput):
    ware = serializers.CharField(max_length=320, help_text="Its name, or its key in the catalogue.")


def _price_field() -> Any:
    return serializers.IntegerField(
        required=False, help_text="Of one, in copper. If given, any other is refused."
    )


class BuyWareInput(WareInput):
    price = _price_field()


class SellInput(_QuantityInput):
    item = Id(help_text="A row of the hero's sheet, or a mount.")
    price = _price_field()


def customer_for(act: Act, hero_id: UUID) -> Customer:
    hero = played_hero(act.seat, load_party(act.campaign), hero_id)
    if not (market := open_market_of(act.campaign)):
        raise Conflict(_("The market is closed."))
    act.entry.actor = hero_id
    return Customer(act.campaign, market, hero)


def find_ware(act: Act, wanted: str) -> Ware:
    wares = wares_in(act.campaign)
    if ware := wares.get(wanted) or by_any_name(wares.values(), wanted):
        return ware
    raise Refused(_("The catalogue has no such ware."), "ware")


@action("buy_ware", BuyWareInput, for_players=True)
def buy_ware(act: Act, actor: UUID, ware: str, quantity: int | None = None, price: int | None = None) -> None:
    _buy(act, customer_for(act, actor), Deal(quantity or 1, price, ware=ware))


@action("sell_ware", SellInput, for_players=True)
def sell_ware(
    act: Act, actor: UUID, item: UUID, quantity: int | None = None, price: int | None = None
) -> None:
    _sell(act, customer_for(act, actor), Deal(quantity or 1, price, item=item))


@action("give_ware", WareInput)
def give_ware(act: Act, actor: UUID, ware: str, quantity: int | None = None) -> None:
    """It needs no market, and costs nothing."""
    hero, found = played_character(act, load_characters(act.campaign), actor), find_ware(act, ware)
    act.entry.actor = actor
    act.announce(msg("{hero} gets {ware}", hero=hero.name, ware=counted(name_of(found.name), quantity or 1)))
    act.against_the_rules(why_unfit(hero, found, quantity or 1))
    deliver(act, hero, found, quantity or 1)


def approve_deal(act: Act, wish: Wish) -> None:
    deal, customer = msgspec.convert(wish.deal, Deal), customer_for(act, wish.character_id)
    # Each wish was judged alone, and an earlier one may have emptied the purse.
    if deal.ware and (why := customer.why_not_buy(find_ware(act, deal.ware), deal.quantity)):
        raise Conflict(_("%(why)s Decline it, or buy it for them.") % {"why": worded(why)})
    act.ledger.archive(wish)
    (_buy if deal.ware else _sell)(act, customer, deal)


def needs_approval(act: Act) -> bool:
    return act.campaign.approves_purchases and not act.seat.is_gm


def _buy(act: Act, customer: Customer, deal: Deal) -> None:
    ware, hero = find_ware(act, deal.ware), customer.hero
    price = _agreed(deal, customer.price(ware), customer.price(ware, deal.quantity))
    terms = {"ware": counted(name_of(ware.name), deal.quantity), "price": money(price)}
    if needs_approval(act):
        act.against_the_rules(customer.why_not_buy(ware, deal.quantity))
        wanted = Deal(deal.quantity, customer.price(ware).worth, ware=ware.key)
        _ask(act, customer, wanted, msg("Buy {ware} for {price}", **terms))
        return
    act.announce(msg("{hero} buys {ware} for {price}", hero=hero.name, **terms))
    act.against_the_rules(customer.why_not_have(ware, deal.quantity))
    charge(act, customer.character, price, msg("Bought {ware}", ware=terms["ware"]))
    deliver(act, hero, ware, deal.quantity)
    _end_haggling(act, customer)


def _sell(act: Act, customer: Customer, deal: Deal) -> None:
    owned = next((one for one in possessions(customer.hero) if one.row.pk == deal.item), None)
    if not owned or owned.quantity < deal.quantity:
        raise Conflict(
            _("%(hero)s no longer has that many to sell.") % {"hero": customer.hero.name}, "quantity"
        )
    each = customer.proceeds(owned.ware)
    price = _agreed(deal, each, customer.proceeds(owned.ware, deal.quantity))
    terms = {"ware": counted(owned.called, deal.quantity), "price": money(price)}
    act.against_the_rules(customer.why_not_sell(owned))
    if needs_approval(act):
        _ask(
            act,
            customer,
            Deal(deal.quantity, each.worth, item=deal.item),
            msg("Sell {ware} for {price}", **terms),
        )
        return
    act.announce(msg("{hero} sells {ware} for {price}", hero=customer.hero.name, **terms))
    book(act, Holder(customer.character, customer.purse), price, msg("Sold {ware}", ware=terms["ware"]))
    give_up(act, owned, deal.quantity)
    if customer.market.share < 100:  # Otherwise haggling can have added nothing.
        _end_haggling(act, customer)


def _agreed(deal: Deal, each: Coins, total: Coins) -> Coins:
    if deal.price not in (None, each.worth):
        raise Conflict(
            _("The price is now %(price)s. Look, then try again.") % {"price": worded(money(each))}
        )
    if total.silver > MAX_COINS:
        raise Refused(
            _("One deal is for %(most)s silver at most.") % {"most": worded(f"{MAX_COINS:,}")}, "quantity"
        )
    return total


def _ask(act: Act, customer: Customer, deal: Deal, title: Message) -> None:
    waiting, stored = list(customer.character.wish_set.unarchived()), msgspec.to_builtins(deal)
    if any(wish.deal == stored for wish in waiting):
        raise Conflict(_("That is waiting for the GM already."))
    if len(waiting) >= MAX_ROWS:
        raise Refused(_("%(most)d purchases are waiting for the GM already.") % {"most": MAX_ROWS})
    act.announce(msg("{hero} asks the GM: {purchase}", hero=customer.hero.name, purchase=title))
    act.ledger.create(
        Wish(
            character=customer.character,
            title=str(title),
            worded_title=as_stored(title),
            price=0,
            deal=stored,
        )
    )


def _end_haggling(act: Act, customer: Customer) -> None:
    for test in customer.haggles:
        if not test.is_used:
            act.ledger.set(test, "is_used", True, "")
