"""The values that the standing actions give, in their order and within their bounds.

An amendment takes its original's place in that order. Only corrections read this, and only as far back as
they reach. Whatever a form did in between shows as a gap between two writes, and stays.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import F, Min, QuerySet
from django.db.models.functions import Coalesce

from campaign.log.changes import Change, Edit, Key, outcome, read_changes, trace_back, with_those_linked
from campaign.log.series import Series
from campaign.models import Campaign, Reversal

# An action's place in the order, its own number, and a change's among its own. An edit falls between two.
Position = tuple[int, int, float]


@dataclass(frozen=True)
class _Done:
    root: UUID
    place: int
    number: int
    changes: list[Change]


class History:
    def __init__(self, campaign: Campaign, number: int) -> None:
        """For the entry of that number, which is under way and has made its reversals."""
        self._series = Series(campaign)
        reversals = Reversal.objects.filter(entry__campaign=campaign)
        since = self._reach(reversals, number)
        self._number = number
        self._reversals: dict[int, list[UUID]] = defaultdict(list)
        self._written: dict[int, list[Change]] = defaultdict(list)  # What really went into the rows.
        recent = reversals.filter(number__gte=since).values_list("entry", "number", "undone", "changes")
        undone_now, undone_before = {}, {}
        for entry, by, undone, changes in recent:
            undone_now[entry] = undone
            if by < number:
                undone_before[entry] = undone
            self._reversals[by].append(entry)
            self._written[by] += read_changes(changes)
        self._done = list(self._actions(campaign, since))
        self._idle = self._series.out_of_force(undone_now)
        self._toggled = self._idle ^ self._series.out_of_force(undone_before)

    def _reach(self, reversals: QuerySet[Reversal], number: int) -> int:
        """Back to where no later correction touches anything earlier, so that the rows were right."""
        while True:
            later = reversals.filter(number__gte=number)
            first = later.aggregate(first=Min(Coalesce("entry__amends__number", "entry__number")))["first"]
            first = min([first or number, *self._series.starts(later)])
            if first >= number:
                return number
            number = first

    def _actions(self, campaign: Campaign, since: int) -> Iterator[_Done]:
        original = Coalesce("amends__number", "parent__amends__number", F("number"))
        entries = campaign.entries.filter(number__gte=since).annotate(original=original)
        for pk, parent, number, place, stored in entries.values_list(
            "pk", "parent", "number", "original", "changes"
        ).iterator():
            changes = read_changes(stored)
            if not any(change.in_the_past for change in changes):
                self._written[number] += changes
                place = number
            yield _Done(parent or pk, place, number, changes)

    def add(self, root: UUID, place: int, changes: list[Change]) -> None:
        self._done.append(_Done(root, place, self._number, changes))

    @property
    def keys(self) -> set[Key]:
        return {change.key for done in self._done for change in done.changes}

    def _owner(self, done: _Done, change: Change) -> UUID:
        """What the change stands or falls with."""
        return change.step if change.step in self._series.entries else done.root

    @property
    def corrected(self) -> list[tuple[Change, bool]]:
        """The changes that the entry under way takes back or brings in, each with whether it now holds."""
        return [
            (change, self._owner(done, change) not in self._idle)
            for done in self._done
            for change in done.changes
            if self._owner(done, change) in self._toggled or done.number == self._number
        ]

    @property
    def keys_to_correct(self) -> set[Key]:
        """Also what an earlier undo of the same entries had to trim, such as karma to a smaller pool."""
        roots = {
            *self._reversals[self._number],
            *(self._series.entries.get(one, one) for one in self._toggled),
        }
        trimmed = (c for by, some in self._reversals.items() if roots & set(some) for c in self._written[by])
        keys = {change.key for change in (*trimmed, *(change for change, _ in self.corrected))}
        return with_those_linked(keys, (done.changes for done in self._done))

    def leeway(self, key: Key) -> int:
        return max((c.leeway for done in self._done for c in done.changes if c.key == key), default=0)

    def values(self, stored: dict[Key, Any], *, up_to: int | None = None) -> dict[Key, Any]:
        """For those `stored` values. With `up_to`, as they were once that place in the order was done."""
        start, steps = {}, list[tuple[Position, Change | Edit]]()
        for key, written in self._writes_to(stored).items():
            start[key], edits = trace_back(stored[key], [change for _, change in written])
            next_writes = [*(position for position, _ in written), (self._number, self._number, 0)]
            steps += [((*next_writes[at][:2], next_writes[at][2] - 0.5), edit) for at, edit in edits.items()]
        steps += [
            ((done.place, done.number, at), change)
            for done in self._done
            for at, change in enumerate(done.changes)
            if change.key in stored and self._owner(done, change) not in self._idle
        ]
        steps.sort(key=lambda step: step[0])
        return outcome(start, (step for position, step in steps if up_to is None or position[0] <= up_to))

    def _writes_to(self, keys: Iterable[Key]) -> dict[Key, list[tuple[Position, Change]]]:
        writes: dict[Key, list[tuple[Position, Change]]] = {key: [] for key in keys}
        for number, changes in sorted(self._written.items()):
            for at, change in enumerate(changes):
                if change.key in writes:
                    writes[change.key].append(((number, number, at), change))
        return writes
