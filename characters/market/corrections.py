"""A deal that a later one rests on can't be taken back alone: a sword would be paid for twice."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from campaign.actions.context import Act
from campaign.errors import Conflict
from campaign.log.changes import Change, read_changes
from campaign.log.ledger import Ledger
from campaign.log.reversals import BOUNDS, OBJECTIONS, standing
from campaign.models import Campaign, Entry
from characters.market.actions import decline_waiting_deals
from characters.models import Armor, Body, Charm, Gear, Loot, Potion, Weapon, Wish

_DEALS = ("buy_ware", "sell_ware", "give_ware", "approve_purchase")
_FINDS = ("find_item", "give_item")
_PIECES = {model._meta.label for model in (Weapon, Armor, Charm, Body)}
_PILES = {model._meta.label for model in (Gear, Loot, Potion)}


def _refuse_out_of_order(act: Act, ledger: Ledger) -> None:
    moved = {one.id: one.after - one.before for one in ledger.changes if one.field == "quantity"}
    for reversal in (one for one in act.reversals if one.entry.type in (*_DEALS, *_FINDS)):
        sign, changes = -1 if reversal.undone else 1, read_changes(reversal.entry.changes)
        piles = (one for one in changes if one.model in _PILES and one.field == "quantity")
        short = {one.id for one in piles if sign * (one.amount or 0) < min(0, moved.get(one.id, 0))}
        needed = _pieces_in(changes) | short
        for deal in _deals_after(act, reversal.entry) if needed else ():
            if any(change.id in needed for change in read_changes(deal.changes)):
                raise Conflict(_("Undo the later deal first: “%(deal)s”.") % {"deal": deal}, "entry")


def _deals_after(act: Act, entry: Entry) -> Iterable[Entry]:
    """A pile that is handed on follows its find by itself. A weapon that was made of one does not."""
    later = standing(act.campaign).filter(number__gt=entry.number).reverse()
    if entry.type in _DEALS:
        return later.filter(type__in=_DEALS, actor=entry.actor)
    return (one for one in later.filter(type__in=(*_DEALS, *_FINDS)) if _pieces_in(read_changes(one.changes)))


def _pieces_in(changes: Iterable[Change]) -> set[str]:
    return {one.id for one in changes if one.model in _PIECES and one.field in ("archived", "worn")}


@contextmanager
def _declining_without_a_market(campaign: Campaign, ledger: Ledger) -> Iterator[None]:
    yield
    if not campaign.market and any(
        c.field == "market" or c.model == Wish._meta.label for c in ledger.changes
    ):
        ledger.remarks += decline_waiting_deals(campaign, ledger)


OBJECTIONS.append(_refuse_out_of_order)
BOUNDS.append(_declining_without_a_market)
