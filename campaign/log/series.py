"""Steps that only count in order, such as a talent's ranks, each dearer than the last.

Whichever of them is undone, it is the highest step that goes, and its price that comes back.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from uuid import UUID

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaign.actions.context import Act
from campaign.errors import Conflict
from campaign.models import Campaign, Reversal, SeriesStep


@contextmanager
def as_a_step(act: Act, series: str, step: int) -> Iterator[None]:
    """What is changed meanwhile stands or falls with that step. Without a series, with the entry."""
    first = len(act.ledger.changes)
    yield
    if series:
        row = SeriesStep.objects.create(entry_id=act.entry.pk, series=series, step=step)
        act.ledger.changes[first:] = [replace(one, step=row.pk) for one in act.ledger.changes[first:]]


class Series:
    def __init__(self, campaign: Campaign) -> None:
        self._rows = SeriesStep.objects.filter(entry__campaign=campaign)
        self._steps: dict[str, list[SeriesStep]] = {}
        self._starts: dict[str, int] = {}
        self.entries: dict[UUID, UUID] = {}  # By step, in the series that have been read.

    def starts(self, reversals: QuerySet[Reversal]) -> list[int]:
        """The number of the first entry in each series that these touch."""
        names = set(self._rows.filter(entry__in=reversals.values("entry")).values_list("series", flat=True))
        for name in names - self._steps.keys():
            steps = list(
                self._rows.filter(series=name).annotate(number=F("entry__number")).order_by("number")
            )
            self._steps[name], self._starts[name] = [*steps], steps[0].number
            self.entries |= {step.pk: step.entry_id for step in steps}
        return [self._starts[name] for name in names]

    def out_of_force(self, undone: Mapping[UUID, bool]) -> set[UUID]:
        """The entries and the steps whose changes don't count."""
        idle = {entry for entry, is_undone in undone.items() if is_undone}
        for steps in self._steps.values():
            standing = sum(step.entry_id not in idle for step in steps)
            # A step that was undone and bought again has two rows. The one that stands speaks for it.
            by_step = {s.step: s.pk for s in sorted(steps, key=lambda s: (s.step, s.entry_id not in idle))}
            if standing > len(by_step):
                raise Conflict(_("That has been bought again since."), "entry")
            idle |= {step.pk for step in steps} - set(list(by_step.values())[:standing])
        return idle
