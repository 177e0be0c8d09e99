"""Where the GM approves purchases, a player's change to gear that has figures waits for that too."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any
from uuid import UUID

import msgspec
from django.conf import settings
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import override

from campaign.actions.context import Act
from campaign.errors import Conflict, Refused
from campaign.log.messages import term
from campaign.models import Seat
from characters.models import Armor, Charm, Gear, Potion, Weapon, Wish
from characters.models.sheets import OnSheet
from characters.models.worded import as_stored
from characters.sheets.parts import PARTS, Part
from characters.sheets.services import MAX_ROWS, may_write_figures, strike_out
from rules.messages import Message, Text, msg, name_of

_FREE = {"name", "weight", "worn"}  # Armor that the GM has approved goes on and off in play.


@dataclass(frozen=True)
class RowChange:
    part: str
    row: UUID | None  # None for a new row.
    before: dict[str, Any]
    after: dict[str, Any] | None  # None removes the row.


def change_to_approve(by: Seat, part: Part, row: OnSheet, *, removes: bool = False) -> RowChange | None:
    """`row` has the wanted values, and is not saved yet."""
    if may_write_figures(by):
        return None
    stored = part.model._default_manager.filter(pk=row.pk).first()
    if not (_has_figures(row) or _has_figures(stored)):
        return None
    changed = [name for name in part.fields if not stored or getattr(stored, name) != getattr(row, name)]
    free = _FREE - {"name"} if isinstance(row, Potion | Charm) else _FREE  # Their names say what they do.
    if not removes and set(changed) <= free:
        return None
    before, after = (
        {name: getattr(each, name) for name in changed} if each else {} for each in (stored, row)
    )
    return RowChange(part.name, stored.pk if stored else None, before, None if removes else after)


def _has_figures(row: OnSheet | None) -> bool:
    return isinstance(row, Weapon | Armor | Potion | Charm) or (
        isinstance(row, Gear) and row.mystic_armor > 0
    )


def ask_for(row: OnSheet, change: RowChange, earlier: Iterable[Wish]) -> None:
    """It replaces an `earlier` request about the same row, or for the same new one."""
    stored = msgspec.to_builtins(change)
    for wish in earlier:
        if wish.change and (wish.change["row"] == stored["row"] if change.row else wish.change == stored):
            strike_out(wish)
    if Wish.objects.unarchived().filter(character=row.character).count() >= MAX_ROWS:
        raise Refused(_("%(most)d purchases are waiting for the GM already.") % {"most": MAX_ROWS})
    with override(settings.LANGUAGE_CODE):  # The fields' labels become the keys of a message.
        title = _in_words(row, change)
    Wish.objects.create(
        character=row.character, title=str(title), worded_title=as_stored(title), price=0, change=stored
    )


def _in_words(row: OnSheet, change: RowChange) -> Message:
    """Every figure, since this line is all that the GM sees."""
    thing, name = Message(change.part), name_of(str(row))
    if change.after is None:
        return msg("Remove the {thing} {name}", thing=thing, name=name)
    figures = []
    for field in (field for field in row._meta.fields if field.name in change.after):
        labels, label = dict(field.flatchoices), Message(str(field.verbose_name))
        was, now = (
            labels.get(value, value) for value in (change.before.get(field.name), change.after[field.name])
        )
        if change.row:
            figures.append(msg("{figure} {was} → {now}", figure=label, was=_shown(was), now=_shown(now)))
        elif now and field.name != "name":
            figures.append(msg("{figure} {value}", figure=label, value=_shown(now)))
    if change.row:
        return msg("Change the {thing} {name}: {figures}", thing=thing, name=name, figures=tuple(figures))
    return msg("New {thing} {name}: {figures}", thing=thing, name=name, figures=tuple(figures))


def _shown(value: object) -> Text:
    if value is True:
        return msg("True")
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    return (
        Message(str(value))
        if isinstance(value, Promise)
        else name_of(value)
        if value and isinstance(value, str)
        else str(value or 0)
    )


def make_change(act: Act, wish: Wish) -> None:
    change = msgspec.convert(wish.change, RowChange)
    part = next(part for part in PARTS if part.name == change.part)
    after, fields = (
        change.after or {},
        (field for field in part.model._meta.fields if field.name in part.fields),
    )
    values = {field.name: field.to_python(after[field.name]) for field in fields if field.name in after}
    rows = part.model._default_manager.unarchived().filter(character=wish.character)
    if not change.row:
        if rows.count() >= MAX_ROWS:
            raise Refused(_("A sheet holds %(most)d of these.") % {"most": MAX_ROWS})
        act.ledger.create(part.model(character=wish.character, **values))
    elif not (row := rows.filter(pk=change.row).first()):
        raise Conflict(
            _("That %(thing)s is no longer on the sheet. Decline the change.") % {"thing": term(change.part)}
        )
    elif change.after is None:
        act.ledger.archive(row)
    else:
        if "quantity" in values:  # Some can have been used up since.
            act.ledger.add(row, "quantity", values.pop("quantity") - change.before["quantity"], str(row))
        for name, value in values.items():
            act.ledger.set(row, name, value, str(row))
