"""A deal that a later one rests on can't be taken back alone: a sword would be paid for twice."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from campaign.actions.context import Act
from campaign.errors import Conflict
from campaign.log.changes import Change, read_changes
from campaign.log.ledger import Ledger
from campaign.log.reversals import BOUNDS, OBJECTIONS, put_back, standing
from campaign.models import Campaign, Entry
from characters.actors.party import load_hero
from characters.market.actions import decline_waiting_deals
from characters.models import Armor, Body, Charm, Gear, Haggle, Loot, Potion, Weapon, Wish

_DEALS = ("buy_ware", "sell_ware", "give_ware", "approve_purchase")
_FINDS = ("find_item", "give_item")
_PIECES = {model._meta.label for model in (Weapon, Armor, Charm, Body)}
_PILES = {model._meta.label for model in (Gear, Loot, Potion)}


def _refuse_out_of_order(act: Act, ledger: Ledger) -> None:
    moved = sum(one.after - one.before for one in _of_piles(ledger.changes))
    corrected = [(one, read_changes(one.entry.changes)) for one in act.reversals]
    asked = sum(
        (-1 if one.undone else 1) * (change.amount or 0)
        for one, own in corrected
        for change in _of_piles(own)
    )
    is_short = moved > asked  # Something that should have left a pile was not in it.
    taken_twice = {one.id for one in ledger.changes if one.field == "archived" and one.after > 1}
    for reversal, changes in (pair for pair in corrected if pair[0].entry.type in (*_DEALS, *_FINDS)):
        pieces, piles = _pieces_in(changes), {one.id for one in _of_piles(changes) if is_short}
        if deal := _resting_on(act, reversal.entry, pieces, piles):
            raise Conflict(_("Undo the later deal first: “%(deal)s”.") % {"deal": deal}, "entry")
        if (
            not reversal.undone
            and _is_an_exchange(reversal.entry, changes)
            and (piles or pieces & taken_twice)
        ):
            raise Conflict(_("What that dealt in is no longer there."), "entry")


def _resting_on(act: Act, entry: Entry, pieces: set[str], piles: set[str]) -> Entry | None:
    """The latest exchange of those, wherever the piles have been handed since."""
    found, later = None, standing(act.campaign).filter(number__gt=entry.number, type__in=(*_DEALS, *_FINDS))
    for one in later if pieces or piles else ():
        changes = read_changes(one.changes)
        if any(change.id in pieces or change.id in piles for change in changes):
            found = one if _is_an_exchange(one, changes) else found
            piles = piles | {change.id for change in _of_piles(changes)}
    return found


def _is_an_exchange(entry: Entry, changes: list[Change]) -> bool:
    """A pile that is handed on follows its find by itself. Coins, or a weapon that was made of it, do not."""
    return entry.type in _DEALS or bool(_pieces_in(changes))


def _of_piles(changes: Iterable[Change]) -> list[Change]:
    return [one for one in changes if one.model in _PILES and one.field == "quantity"]


def _pieces_in(changes: Iterable[Change]) -> set[str]:
    return {one.id for one in changes if one.model in _PIECES and one.field in ("archived", "worn")}


def _refuse_a_replaced_haggle(act: Act, ledger: Ledger) -> None:
    """One is put back only where that day's tests could have been made in a row, for one deal."""
    for one in Haggle.objects.filter(pk__in=put_back(Haggle, ledger)).select_related("character"):
        *earlier, last = Haggle.objects.unarchived().filter(
            character=one.character, market=one.market_id, day=one.day
        )
        known = load_hero(act.campaign, one.character).profile.named("Haggle")
        has_the_rank = not earlier or any(len(earlier) < ability.user_rank for ability in known)
        if not (has_the_rank and all(test.won and test.is_used == last.is_used for test in earlier)):
            raise Conflict(_("They have haggled again since. Undo that first."), "entry")


@contextmanager
def _declining_without_a_market(campaign: Campaign, ledger: Ledger) -> Iterator[None]:
    yield
    if not campaign.market and any(
        c.field == "market" or c.model == Wish._meta.label for c in ledger.changes
    ):
        ledger.remarks += decline_waiting_deals(campaign, ledger)


OBJECTIONS.extend([_refuse_out_of_order, _refuse_a_replaced_haggle])
BOUNDS.append(_declining_without_a_market)
