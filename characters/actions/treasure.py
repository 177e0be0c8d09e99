"""Finding, spending, splitting and handing over coins and gear."""

from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import Id, WholeNumber
from campaign.errors import Refused, blaming
from campaign.language.names import named
from campaign.log.messages import worded
from characters.actions.piles import (
    MAX_QUANTITY,
    Pile,
    change_quantity,
    counted,
    pile_with_room,
    show_unless_empty,
)
from characters.actions.purses import STASH, Holder, book, holders
from characters.market.deals import needs_approval
from characters.market.possessions import add_found, flasks_with_room
from characters.market.stock import stall_of, ware_called
from characters.models import Gear, GearType, Loot
from rules.downtime.coins import MAX_COINS, METALS, Coins, money, pay, split
from rules.messages import Text, msg, name_of

ACTIONS = ("find_coins", "spend_coins", "give_coins", "split_coins", "find_item", "give_item")


def _holder_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=40, help_text=f"A hero's id, or `{STASH}`.", **options)


class CoinsInput(Input):
    gold = WholeNumber(0, MAX_COINS)
    silver = WholeNumber(0, MAX_COINS)
    copper = WholeNumber(0, MAX_COINS)
    reason = serializers.CharField(required=False, allow_blank=True, max_length=200)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        coins = Coins(*(attrs.pop(metal, None) or 0 for metal in METALS))
        if not coins:
            raise serializers.ValidationError({"silver": _("Say how many coins.")})
        return attrs | {"coins": coins}


class FindCoinsInput(CoinsInput):
    to = _holder_field(default=STASH)


class SpendCoinsInput(CoinsInput):
    giver = _holder_field()


class GiveCoinsInput(SpendCoinsInput):
    to = _holder_field()


class SplitCoinsInput(CoinsInput):
    heroes = serializers.ListField(child=Id(), max_length=200, default=list)
    from_stash = serializers.BooleanField(required=False, help_text="Otherwise the coins are a new find.")


class FindItemInput(Input):
    name = serializers.CharField(max_length=100)
    quantity = WholeNumber(1, MAX_QUANTITY)


class GiveItemInput(Input):
    item = Id(help_text="In the stash, or among a hero's gear.")
    to = serializers.CharField(max_length=40, allow_blank=True, help_text="Empty: it is used up or sold.")
    quantity = WholeNumber(1, MAX_QUANTITY, help_text="By default, all.")


@action("find_coins", FindCoinsInput)
def find_coins(act: Act, coins: Coins, to: str, reason: str = "") -> None:
    holder = _holder(act, to, "to")
    book(act, holder, coins, reason or msg("Found"))
    act.announce(_because(msg("{coins} for {receiver}", coins=money(coins), receiver=holder.called), reason))


@action("spend_coins", SpendCoinsInput, for_players=True)
def spend_coins(act: Act, coins: Coins, giver: str, reason: str = "") -> None:
    holder = _own(act, _holder(act, giver, "giver"))
    _take(act, holder, coins, reason or msg("Spent"))
    act.announce(_because(msg("{coins} paid by {giver}", coins=money(coins), giver=holder.called), reason))


@action("give_coins", GiveCoinsInput, for_players=True)
def give_coins(act: Act, coins: Coins, giver: str, to: str, reason: str = "") -> None:
    source, receiver = _own(act, _holder(act, giver, "giver")), _holder(act, to, "to")
    if source.key == receiver.key:
        raise Refused(_("Choose someone else to hand them to."), "to")
    _take(act, source, coins, _because(msg("To {receiver}", receiver=receiver.called), reason))
    book(act, receiver, coins, _because(msg("From {giver}", giver=source.called), reason))
    act.announce(_because(_handed(money(coins), source, receiver), reason))


@action("split_coins", SplitCoinsInput)
def split_coins(
    act: Act, coins: Coins, heroes: list[UUID], from_stash: bool = False, reason: str = ""
) -> None:
    known = {holder.key: holder for holder in holders(act.campaign)}
    keys = dict.fromkeys(map(str, heroes))
    if not keys or not keys.keys() <= known.keys():
        raise Refused(_("Tick the heroes of this campaign who get a share."), "heroes")
    if from_stash:
        _take(act, known[STASH], coins, _because(msg("Shared out"), reason))
    sharers = sorted((known[key] for key in keys), key=lambda holder: holder.coins.worth)
    for holder, share in zip(sharers, split(coins, len(sharers)), strict=True):
        book(act, holder, share, _because(msg("A share of {coins}", coins=money(coins)), reason))
        act.tell(msg("{hero}: {coins}", hero=holder.called, coins=money(share)))
    if from_stash:
        act.announce(_because(msg("{coins} shared out from the party stash", coins=money(coins)), reason))
    else:
        act.announce(_because(msg("{coins} shared out", coins=money(coins)), reason))


@action("find_item", FindItemInput)
def find_item(act: Act, name: str, quantity: int | None = None) -> None:
    name = str(ware_called(act.campaign, name) or name)
    pile = pile_with_room(act, _holder(act, STASH, "name"), Loot(name=name), quantity or 1)
    change_quantity(act, pile, quantity or 1)
    act.announce(msg("{item} for the party stash", item=counted(name_of(name), quantity or 1)))


@action("give_item", GiveItemInput, for_players=True)
def give_item(act: Act, item: UUID, to: str, quantity: int | None = None) -> None:
    owned = (
        (holder, row)
        for holder in holders(act.campaign)
        if holder.is_open_to(act.seat)
        for row in holder.items(act.campaign)
        if row.pk == item
    )
    if not (found := next(owned, None)):
        raise Refused(_("That is no longer there to hand over."), "item")
    source, row = found
    count = quantity or row.quantity
    if count > row.quantity:
        too_few = ngettext("There is only %(quantity)s.", "There are only %(quantity)s.", row.quantity)
        raise Refused(too_few % {"quantity": worded(f"{row.quantity:,}")}, "quantity")
    if to == source.key:
        raise Refused(_("Choose someone else to hand it to."), "to")
    if to:
        receiver = _holder(act, to, "to")
        _pass_on(act, row, receiver, count)
        act.announce(_handed(counted(name_of(row.name), count), source, receiver))
    else:
        act.announce(
            msg("{item} given up by {giver}", item=counted(name_of(row.name), count), giver=source.called)
        )
        act.ledger.add(row, "quantity", -count, row.name)
    show_unless_empty(row)


def _pass_on(act: Act, row: Gear | Loot, receiver: Holder, count: int) -> None:
    """A weapon, armor or potion is ready to use once a hero takes it from the stash."""
    hero = receiver.hero
    ware = ware_called(act.campaign, row.name) if isinstance(row, Loot) else None
    if not (hero and ware and stall_of(ware) in ("weapon", "armor", GearType.Kind.POTION)):
        listed = ware if isinstance(ware, GearType) else None
        _move(act, row, pile_with_room(act, receiver, row, count, listed), count)
    elif needs_approval(act):  # A player can put gear of any name into the stash.
        approves = _("The GM approves purchases here, and so hands out %(item)s.")
        raise Refused(approves % {"item": named(row)}, "item")
    elif isinstance(ware, GearType):
        _move(act, row, flasks_with_room(hero, ware, count), count)
    else:
        act.ledger.add(row, "quantity", -count, row.name)
        add_found(act, hero, ware, count)


def _move(act: Act, source: Pile, target: Pile, count: int) -> None:
    act.ledger.move(source, target, "quantity", count, source.name)
    show_unless_empty(target)


def _holder(act: Act, key: str, field: str) -> Holder:
    if found := next((holder for holder in holders(act.campaign) if holder.key == key), None):
        return found
    raise Refused(_("Choose a hero of this campaign, or the party stash."), field)


def _own(act: Act, holder: Holder) -> Holder:
    if not holder.is_open_to(act.seat):
        raise PermissionDenied(_("You don't play %(name)s.") % {"name": holder.name})
    return holder


def _take(act: Act, holder: Holder, coins: Coins, reason: Text) -> None:
    with blaming("silver"):
        book(act, holder, -pay(holder.coins, coins), reason)


def _handed(what: Text, giver: Holder, receiver: Holder) -> Text:
    return msg("{what} from {giver} to {receiver}", what=what, giver=giver.called, receiver=receiver.called)


def _because(what: Text, reason: str) -> Text:
    return msg("{what}: {reason}", what=what, reason=reason) if reason else what
