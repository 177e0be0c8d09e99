"""When time is taken back or put back, what began after it keeps the span that it had left."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.db.models import F, Model
from django.db.models.functions import Coalesce, Greatest

from campaign.actions.context import Act
from campaign.log.changes import Change, Key, read_changes
from campaign.log.ledger import Ledger
from campaign.log.reversals import CONSEQUENCES, standing
from characters.models import Body, Effect, Forging, Haggle, Oath, Recovery, Ritual
from rules.downtime.time import day_of

_MADE_WITH = {Effect: "ends_at", Forging: "ends_at", Oath: "ends_at", Recovery: "at"}
_ONCE_A_DAY: dict[str, type[Model]] = {model._meta.label: model for model in (Ritual, Haggle)}
_SET_LATER: dict[tuple[str, str], type[Model]] = {
    (model._meta.label, field): model
    for model, field in ((Effect, "ends_at"), (Body, "leaves_at"), (Body, "fought_until"))
}
_PLACE = Coalesce("amends__number", "parent__amends__number", "parent__number", "number")


def _follow_the_clock(act: Act, ledger: Ledger) -> None:
    corrected = [(reversal, read_changes(reversal.entry.changes)) for reversal in act.reversals]
    timed = [one.entry.number for one, changes in corrected if _is_timed(changes)]
    if not timed:
        return
    wanted: dict[Key, int] = {}
    for changes, then, clock in _done_since(act, min(timed)):
        wanted.update({one.key: max(0, one.after + clock - then) for one in _times_set(changes)})
        for one in _once_a_day(changes):
            _ONCE_A_DAY[one.model]._default_manager.filter(pk=one.id).update(day=day_of(max(0, clock)))
    for reversal, changes in corrected:
        if seconds := _seconds(changes):
            _shift_those_made(act, reversal.entry.number, -seconds if reversal.undone else seconds)
    for (label, pk, field), time in wanted.items():
        for row in _SET_LATER[label, field]._default_manager.filter(pk=pk).exclude(**{field: time}):
            ledger.set(row, field, time, "")


def _is_timed(changes: list[Change]) -> bool:
    return bool(_seconds(changes) or _times_set(changes) or _once_a_day(changes))


def _seconds(changes: Iterable[Change]) -> int:
    return sum(change.amount or 0 for change in changes if change.field == "clock")


def _times_set(changes: Iterable[Change]) -> list[Change]:
    times = (one for one in changes if (one.model, one.field) in _SET_LATER)
    return [one for one in times if one.after not in (None, one.before) and not one.in_the_past]


def _made(changes: Iterable[Change]) -> list[Change]:
    return [one for one in changes if one.field == "archived" and one.amount == -1]


def _once_a_day(changes: Iterable[Change]) -> list[Change]:
    return [one for one in _made(changes) if one.model in _ONCE_A_DAY]


def _done_since(act: Act, number: int) -> Iterator[tuple[list[Change], int, int]]:
    """Each standing action's changes, the clock that it had, and the one that it would now have had."""
    stand = set(standing(act.campaign).filter(number__gte=number).values_list("pk", flat=True))
    later = act.campaign.entries.filter(number__gte=number).values_list("pk", "parent", "clock", "changes")
    entries = [(then, read_changes(stored)) for pk, parent, then, stored in later if (parent or pk) in stand]
    clock = act.campaign.clock - sum(_seconds(changes) for _then, changes in entries)
    for then, changes in entries:
        yield changes, then, clock
        clock += _seconds(changes)


def _shift_those_made(act: Act, number: int, seconds: int) -> None:
    """The log doesn't hold what a row was made with. Undone ones move too, since they can be redone."""
    made = defaultdict(set)
    later = act.campaign.entries.filter(number__gt=number).alias(place=_PLACE).filter(place__gt=number)
    for changes in map(read_changes, later.values_list("changes", flat=True).iterator()):
        for change in _made(changes):
            made[change.model].add(change.id)
        for change in _times_set(changes):
            made[change.model].discard(change.id)
    for model, field in _MADE_WITH.items():
        rows = model._default_manager.filter(pk__in=made[model._meta.label], **{f"{field}__isnull": False})
        rows.update(**{field: Greatest(F(field) + seconds, 0)})
    for effect in Effect.objects.filter(pk__in=made[Effect._meta.label], data__has_key="due"):
        effect.data["due"] = [at + seconds for at in effect.rule.due]
        effect.save(update_fields=["data"])


CONSEQUENCES.append(_follow_the_clock)
