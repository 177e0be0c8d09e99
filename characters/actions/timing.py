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
_ONCE_A_DAY = (Ritual, Haggle)
_SET_LATER: dict[tuple[str, str], type[Model]] = {
    (model._meta.label, field): model
    for model, field in ((Effect, "ends_at"), (Body, "leaves_at"), (Body, "fought_until"))
}
_PLACE = Coalesce("amends__number", "parent__amends__number", "parent__number", "number")


def _follow_the_clock(act: Act, ledger: Ledger) -> None:
    corrected = [(reversal, read_changes(reversal.entry.changes)) for reversal in act.reversals]
    timed = [one.entry.number for one, changes in corrected if _seconds(changes) or _times_set(changes)]
    if not timed:
        return
    wanted = dict(_set_since(act, min(timed)))
    shifts = [(one.entry.number, _seconds(changes) * (-1 if one.undone else 1)) for one, changes in corrected]
    clock = act.campaign.clock - sum(seconds for _number, seconds in shifts)
    for number, seconds in shifts:
        if seconds:
            _shift_those_made(act, number, seconds, days=day_of(clock + seconds) - day_of(clock))
            clock += seconds
    for (label, pk, field), time in wanted.items():
        for row in _SET_LATER[label, field]._default_manager.filter(pk=pk).exclude(**{field: time}):
            ledger.set(row, field, time, "")


def _seconds(changes: Iterable[Change]) -> int:
    return sum(change.amount or 0 for change in changes if change.field == "clock")


def _times_set(changes: Iterable[Change]) -> list[Change]:
    times = (one for one in changes if (one.model, one.field) in _SET_LATER)
    return [one for one in times if one.after not in (None, one.before) and not one.in_the_past]


def _set_since(act: Act, number: int) -> Iterator[tuple[Key, int]]:
    """The times that standing actions set, by the clock that each of them would now have had."""
    stand = set(standing(act.campaign).filter(number__gte=number).values_list("pk", flat=True))
    later = act.campaign.entries.filter(number__gte=number).values_list("pk", "parent", "clock", "changes")
    entries = [(then, read_changes(stored)) for pk, parent, then, stored in later if (parent or pk) in stand]
    clock = act.campaign.clock - sum(_seconds(changes) for _then, changes in entries)
    for then, changes in entries:
        yield from ((one.key, max(0, one.after + clock - then)) for one in _times_set(changes))
        clock += _seconds(changes)


def _shift_those_made(act: Act, number: int, seconds: int, *, days: int) -> None:
    """The log doesn't hold what a row was made with. Undone ones move too, since they can be redone."""
    made = defaultdict(set)
    later = act.campaign.entries.filter(number__gt=number).alias(place=_PLACE).filter(place__gt=number)
    for changes in map(read_changes, later.values_list("changes", flat=True).iterator()):
        for change in (one for one in changes if one.field == "archived" and one.amount == -1):
            made[change.model].add(change.id)
        for change in _times_set(changes):
            made[change.model].discard(change.id)
    for model, field in _MADE_WITH.items():
        rows = model._default_manager.filter(pk__in=made[model._meta.label], **{f"{field}__isnull": False})
        rows.update(**{field: Greatest(F(field) + seconds, 0)})
    for daily in _ONCE_A_DAY:
        daily.objects.filter(pk__in=made[daily._meta.label]).update(day=Greatest(F("day") + days, 1))
    for effect in Effect.objects.filter(pk__in=made[Effect._meta.label], data__has_key="repeats"):
        effect.data["began_at"] = effect.rule.began_at + seconds
        if due := effect.rule.due:
            effect.data["due"] = [at + seconds for at in due]
        effect.save(update_fields=["data"])


CONSEQUENCES.append(_follow_the_clock)
