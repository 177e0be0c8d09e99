"""Taking entries back and putting them back, and bringing the rows into line with what then stands."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from operator import itemgetter
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaign.actions.context import Act
from campaign.errors import Conflict, Refused, Unconfirmed
from campaign.live import notify
from campaign.log.change_names import subject_of, value_of
from campaign.log.changes import Change, Key
from campaign.log.history import History
from campaign.log.ledger import Ledger, store_values, stored_values
from campaign.log.messages import worded
from campaign.models import Campaign, Entry, Logged, Reversal, Showing, Whisper
from rules.messages import Message, msg

# These change nothing of their own: they only reverse other entries.
CORRECTIONS = ("undo", "redo", "undo_turn", "undo_round")
# Upper apps add what players see that a secret entry can still change, such as whose turn it is.
PUBLIC_VIEWS: list[Callable[[Campaign], object]] = []
# Upper apps add what must hold after any correction, where a change's own bounds can't say it.
BOUNDS: list[Callable[[Campaign, Ledger], AbstractContextManager[None]]] = []
# Upper apps refuse a correction, once it is worked out, where no bound could make its outcome right.
OBJECTIONS: list[Callable[[Act, Ledger], None]] = []
# Upper apps then bring into line what follows from a correction, and is in no entry's changes.
CONSEQUENCES: list[Callable[[Act, Ledger], None]] = []

_LATEST = Reversal.objects.filter(entry=OuterRef("pk")).order_by("-number", "-order").values("undone")[:1]
ROOTS = Entry.objects.filter(parent=None).annotate(undone=Coalesce(Subquery(_LATEST), False))
STANDING = ROOTS.filter(Q(undone=False)).exclude(type__in=CORRECTIONS)


def roots(campaign: Campaign | UUID) -> QuerySet[Entry]:
    """Each action's first entry, annotated with `undone`."""
    return ROOTS.filter(campaign=campaign)


def standing(campaign: Campaign | UUID) -> QuerySet[Entry]:
    return STANDING.filter(campaign=campaign)


def root_of(campaign: Campaign, entry_id: UUID) -> Entry:
    entry = campaign.entries.filter(pk=entry_id).select_related("parent").first()
    if not entry:
        raise Refused(_("This campaign's log has no such entry."), "entry")
    return entry.parent or entry


def is_undone(root: Entry) -> bool:
    latest = root.reversals.last()
    return bool(latest and latest.undone)


def withdraw(act: Act, root: Entry) -> None:
    """This and `reinstate` only mark the entry. `settle` or `in_the_place_of` must follow."""
    _mark(act, root, undone=True)


def reinstate(act: Act, root: Entry) -> None:
    first = root.amends_id or root.pk
    for version in standing(act.campaign).filter(Q(pk=first) | Q(amends=first)):
        withdraw(act, version)
    _mark(act, root, undone=False)


def _mark(act: Act, root: Entry, *, undone: bool) -> None:
    order = len(act.reversals) + 1
    reversal = Reversal(entry=root, by_id=act.entry.pk, number=act.entry.number, order=order, undone=undone)
    reversal.save(force_insert=True)
    act.reversals.append(reversal)


def settle(act: Act) -> None:
    with _correcting(act) as ledger:
        history = History(act.campaign, act.entry.number)
        stored = stored_values(history.keys_to_correct)
        values = history.values(stored)
        store_values(values, stored)
        _record(ledger, history, stored, values)


@contextmanager
def in_the_place_of(act: Act, original: Entry) -> Iterator[None]:
    """The rows are as they were when the original was done. What came later then follows the new outcome."""
    if not act.reversals:  # An answer: the amendment that asked for it takes its place again.
        assert act.entry.parent
        _mark(act, act.entry.parent, undone=False)
    with _correcting(act) as ledger:
        history = History(act.campaign, act.entry.number)
        stored = stored_values(history.keys)
        store_values(history.values(stored, up_to=original.number), stored)
        act.reload_campaign()
        act.original = original
        yield
        act.ledger.changes = [replace(change, in_the_past=True) for change in act.ledger.changes]
        history.add(act.entry.parent_id or act.entry.pk, original.number, act.ledger.changes)
        stored = {change.key: change.before for change in reversed(act.ledger.changes)} | stored
        corrected = history.keys_to_correct
        stored = stored_values(corrected - stored.keys()) | stored
        values = history.values({key: stored[key] for key in corrected & stored.keys()})
        store_values(stored | values, stored_values(stored))
        _record(ledger, history, stored, values)


@contextmanager
def _correcting(act: Act) -> Iterator[Ledger]:
    is_public = any(reversal.entry.public for reversal in act.reversals)
    shown = None if is_public else _shown_to_players(act)
    ledger = Ledger()
    with ExitStack() as bounds:
        for bound in BOUNDS:
            bounds.enter_context(bound(act.campaign, ledger))
        yield ledger
        act.reload_campaign()
    for see_to in (*OBJECTIONS, *CONSEQUENCES):
        see_to(act, ledger)
    if ledger.debts and act.asks_first:
        raise Unconfirmed(" ".join(map(worded, ledger.debts)))
    act.reversals[-1].changes = msgspec.to_builtins(ledger.changes)
    act.reversals[-1].save(update_fields=["changes"])
    for remark in dict.fromkeys([*ledger.remarks, *ledger.debts]):
        act.warn(remark)
    _nudge_addressees(act, ledger.changes)
    act.stirs_table |= is_public or shown != _shown_to_players(act)


def put_back(model: type[Logged], ledger: Ledger) -> list[str]:
    """The ids of the rows that a correction brings back."""
    return [c.id for c in ledger.changes if (c.model, c.field, c.after) == (model._meta.label, "archived", 0)]


def only_once(model: type[Logged], *alike: str) -> None:
    """Refuses to put such a row back while another stands that has the same in those fields."""

    def refuse(act: Act, ledger: Ledger) -> None:
        rows, back = model._default_manager.filter(archived=0), put_back(model, ledger)
        if any(rows.filter(**values).count() > 1 for values in rows.filter(pk__in=back).values(*alike)):
            raise Conflict(_("That has been handed out again since. Undo that first."), "entry")

    OBJECTIONS.append(refuse)


def _record(ledger: Ledger, history: History, stored: dict[Key, Any], values: dict[Key, Any]) -> None:
    """What really changed, and where that is not what the GM would expect."""
    ledger.changes += [
        Change(*key, leeway=history.leeway(key), before=stored[key], after=value)
        for key, value in values.items()
        if value != stored[key]
    ]
    expected: dict[Key, tuple[Change, Any]] = {}
    corrected = history.corrected
    for change, holds in (
        *(pair for pair in reversed(corrected) if not pair[1]),
        *filter(itemgetter(1), corrected),
    ):
        if change.key not in stored:
            ledger.remarks.append(_gone(change))
        elif change.amount is not None:
            so_far = expected[change.key][1] if change.key in expected else stored[change.key]
            expected[change.key] = change, so_far + (change.amount if holds else -change.amount)
        elif change.before != change.after:
            expected[change.key] = change, change.after if holds else change.before
    for key, (change, value) in expected.items():
        if change.about and values[key] != value:
            ledger.remarks.append(_held_back(change, values[key]))


def _gone(change: Change) -> Message:
    if change.about:
        return msg("{name} no longer exists.", name=subject_of(change))
    return msg("Something that it changed no longer exists.")


def _held_back(change: Change, value: object) -> Message:
    if change.amount is None:
        return msg("{name} was changed by a later action, and stays.", name=value_of(change))
    return msg("{name} stops at {value}.", name=value_of(change), value=str(value))


def _nudge_addressees(act: Act, changes: list[Change]) -> None:
    """A whisper or a handout can be on a phone without being in the players' log."""
    for model in (Whisper, Showing):
        ids = {change.id for change in changes if change.model == model._meta.label}
        for row in model.objects.filter(pk__in=ids).select_related("seat"):
            if row.seat:
                notify.nudge(row.seat)
            else:
                act.stirs_table = True


def _shown_to_players(act: Act) -> list[object]:
    return [view(act.campaign) for view in PUBLIC_VIEWS]
