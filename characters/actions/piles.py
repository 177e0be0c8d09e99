"""Gear and potions of one kind lie in one pile, whichever actions brought them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Q
from django.utils.translation import gettext as _

from campaign.actions.context import Act
from campaign.errors import Refused
from campaign.language.names import spellings_of
from campaign.log.ledger import Ledger
from campaign.log.messages import worded
from campaign.log.reversals import BOUNDS
from campaign.models import Campaign
from campaign.search.words import fold
from characters.actions.purses import Holder
from characters.models import Gear, GearType, Loot, Potion
from characters.sheets.services import MAX_ROWS
from rules.messages import Text, msg

MAX_QUANTITY = 1_000_000
Pile = Gear | Loot | Potion


def counted(name: Text, quantity: int) -> Text:
    return name if quantity == 1 else msg("{item} × {quantity}", item=name, quantity=f"{quantity:,}")


def change_quantity(act: Act, pile: Pile, amount: int) -> None:
    act.ledger.add(pile, "quantity", amount, pile.name)
    show_unless_empty(pile)


def pile_with_room(
    act: Act, holder: Holder, like: Gear | Loot, quantity: int, listed: GearType | None = None
) -> Gear | Loot:
    """A find that starts a pile weighs what the catalogue has `listed`."""
    pile = _pile_for(act.campaign, holder, like)
    if not (pile and pile.quantity) and len(holder.items(act.campaign)) >= MAX_ROWS:
        full = _("There is no room with %(holder)s: the limit is %(most)d kinds of gear.")
        raise Refused(full % {"holder": holder.name, "most": MAX_ROWS}, "to")
    if not pile:
        weight = like.weight or (listed.weight if listed else 0)
        values = {"name": like.name, "quantity": 0, "weight": weight, "mystic_armor": like.mystic_armor}
        pile = Gear(character=holder.hero, **values) if holder.hero else Loot(campaign=act.campaign, **values)
        pile.save(force_insert=True)
    if pile.quantity + quantity > MAX_QUANTITY:
        too_many = _("That would be over the limit of %(most)s of one kind.")
        raise Refused(too_many % {"most": worded(f"{MAX_QUANTITY:,}")}, "quantity")
    return pile


def _pile_for(campaign: Campaign, holder: Holder, like: Gear | Loot) -> Gear | Loot | None:
    """One of the same kind, even if it was emptied. A find has no weight, so it matches any."""
    rows = holder.hero.gear_set if holder.hero else campaign.loot
    alike = rows.filter(Q(archived=0) | Q(quantity=0), mystic_armor=like.mystic_armor).order_by("-quantity")
    return next(
        (row for row in alike if is_namesake(row, like.name) and like.weight in (0, row.weight)), None
    )


def is_namesake(row: object, name: str) -> bool:
    """In any language."""
    return not set(map(fold, spellings_of(row))).isdisjoint(map(fold, spellings_of(name)))


def show_unless_empty(pile: Pile) -> None:
    """A pile holds what several actions brought, so only its quantity is in the log."""
    if pile.archived != (not pile.quantity):
        pile.archived = int(not pile.quantity)
        pile.save(update_fields=["archived"])


@contextmanager
def _showing_the_piles(campaign: Campaign, ledger: Ledger) -> Iterator[None]:
    yield
    for model in (Gear, Loot, Potion):
        had = {
            c.id: c.before for c in ledger.changes if (c.model, c.field) == (model._meta.label, "quantity")
        }
        restored = {c.id for c in ledger.changes if c.field == "archived"}  # By an entry of Kaer 0.1.0.
        for pile in model.objects.filter(pk__in=had.keys() - restored):
            if pile.archived:  # What was struck off a sheet stays so.
                pile.quantity = max(0, pile.quantity - had[str(pile.pk)])
                pile.save(update_fields=["quantity"])
            show_unless_empty(pile)


BOUNDS.append(_showing_the_piles)
