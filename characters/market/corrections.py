"""A deal that a later one rests on can't be taken back alone: a sword would be paid for twice."""

from django.utils.translation import gettext as _

from campaign.actions.context import Act
from campaign.errors import Conflict
from campaign.log.changes import read_changes
from campaign.log.ledger import Ledger
from campaign.log.reversals import OBJECTIONS, standing
from campaign.models import Entry
from characters.models import Armor, Body, Charm, Gear, Potion, Weapon

_DEALS = ("buy_ware", "sell_ware", "give_ware", "approve_purchase")
_PIECES = {model._meta.label for model in (Weapon, Armor, Charm, Body)}
_PILES = {model._meta.label for model in (Gear, Potion)}


def _refuse_out_of_order(act: Act, ledger: Ledger) -> None:
    moved = {one.id: one.after - one.before for one in ledger.changes if one.field == "quantity"}
    for reversal in (one for one in act.reversals if one.entry.type in _DEALS):
        sign, changes = -1 if reversal.undone else 1, read_changes(reversal.entry.changes)
        pieces = {one.id for one in changes if one.model in _PIECES and one.field in ("archived", "worn")}
        piles = (one for one in changes if one.model in _PILES and one.field == "quantity")
        short = {one.id for one in piles if sign * (one.amount or 0) < min(0, moved.get(one.id, 0))}
        later = standing(act.campaign).filter(type__in=_DEALS, number__gt=reversal.entry.number)
        for deal in later.filter(actor=reversal.entry.actor).reverse():
            if _rows_of(deal) & (pieces | short):
                raise Conflict(_("Undo the later deal first: “%(deal)s”.") % {"deal": deal}, "entry")


def _rows_of(deal: Entry) -> set[str]:
    return {change.id for change in read_changes(deal.changes)}


OBJECTIONS.append(_refuse_out_of_order)
