"""A hero's plan, step by step: what each takes, and how far the days, silver and legend points go."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

from campaign.actions.context import Act
from campaign.models import Seat
from characters.actions import purses
from characters.actors.actor import Actor
from characters.actors.party import living, load_party
from characters.advancement import legend
from characters.advancement.purchases import Offers, Purchase
from characters.advancement.ranks import Ranks
from characters.catalogue.lookup import Catalogue
from characters.downtime.forging import Work, work_for
from characters.models import Plan
from rules.downtime.coins import Coins, money
from rules.downtime.time import DAY
from rules.downtime.training import Effort
from rules.messages import Message, Text, msg, plural

MAX_STEPS = 100


@dataclass(frozen=True)
class Cost:
    days: int = 0
    silver: int = 0
    points: int = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.days + other.days, self.silver + other.silver, self.points + other.points)

    @property
    def called(self) -> Message:
        parts = (
            in_days(self.days),
            plural("{amount} silver", "{amount} silver", self.silver, amount=f"{self.silver:,}"),
            legend.legend_points(self.points),
        )
        return msg("{costs}", costs=tuple(part for part in parts if part.args["count"]) or parts[:1])


def in_days(count: int) -> Message:
    return plural("{count} day", "{count} days", count)


@dataclass(frozen=True)
class Step:
    row: Plan
    called: Text
    what: Purchase | Work | None = None
    cost: Cost = Cost()
    idle: int = 0  # Of its days, those spent waiting since the last raise of the same.
    ends_at: int = 0
    ready_at: int = 0
    obstacle: Message | None = None  # It can't be done, and is dropped.
    waits: Message | None = None  # It stays in the plan.


class Schedule:
    def __init__(
        self, viewer: Seat, hero: Actor, party: list[Actor], act: Act | None = None, start: int | None = None
    ) -> None:
        """`start` is when the downtime began, once the clock has moved on."""
        assert hero.written
        self.viewer, self.hero, self.character = viewer, hero, hero.written
        self.start = hero.campaign.clock if start is None else start
        self._party, self._act = party, act
        self._catalogue, self._held = Catalogue(hero.campaign), Ranks(hero.written, act)

    @cached_property
    def rows(self) -> list[Plan]:
        return list(Plan.objects.unarchived().filter(character=self.character, ready_at=None))

    @property
    def work(self) -> dict[str, Work]:
        """With the ranks that the steps so far have added, and once they are rolled, the forged bonuses."""
        held = (*self._held.talents, *self._held.skills)
        written = (*self.character.talent_set.all(), *self.character.skill_set.all())
        was = {row.pk: row.rank for row in written}
        party = living(load_party(self._act.campaign)) if self._act else self._party
        return work_for(self.hero, party, {str(row.pk): row.rank - was.get(row.pk, 0) for row in held})

    def offers(self, speciality: str = "") -> Offers:
        """After the steps that have been made, for real or on trial."""
        return Offers(self.viewer, self._catalogue, self._held, speciality)

    def each_step(self) -> Iterator[Step]:
        """Make each purchase before asking for the next step, since that rests on it."""
        if not self.rows:
            return
        done = Plan.objects.unarchived().filter(character=self.character, ready_at__gt=self.start)
        ready = dict(done.order_by("ready_at").values_list("subject", "ready_at"))
        purse, points, spent, waits = self.purse, self.points, Cost(), None
        for row in self.rows:
            step = self._step(row, self.start + spent.days * DAY, ready.get(row.subject) or 0)
            if not step.obstacle:
                spent += step.cost
                ready[row.subject] = step.ready_at
                waits = (
                    msg("It follows a step that waits.") if waits else self._why_wait(spent, purse, points)
                )
            yield step if step.obstacle else replace(step, waits=waits)

    @cached_property
    def purse(self) -> Coins:
        return purses.purse_of(self.character)

    @cached_property
    def points(self) -> int:
        return legend.totals_of(self.character).current - legend.promised_by(self.character)

    def _step(self, row: Plan, begins: int, ready_at: int) -> Step:
        what = (
            self.work.get(f"{row.subject}:{row.piece}")
            if row.piece
            else self.offers(row.speciality).next_of(row.subject)
        )
        if not what:
            return Step(row, row.called, obstacle=msg("It is no longer on offer."))
        if what.obstacle and not row.by_the_gm:
            return Step(row, what.called, obstacle=what.obstacle)
        if isinstance(what, Work):
            effort, points = Effort(what.days), 0
        else:
            is_free = not self.hero.campaign.training_takes_time
            effort, points = Effort(0) if is_free or not what.effort else what.effort, what.price
        # Undoing a journey sets the clock back, but makes no pause longer than a pause is.
        idle = min(effort.pause, max(0, ceil((ready_at - begins) / DAY))) if effort.days else 0
        ends_at = begins + (idle + effort.days) * DAY
        cost = Cost(idle + effort.days, effort.silver, points)
        return Step(row, what.called, what, cost, idle, ends_at, ends_at + effort.pause * DAY)

    def _why_wait(self, spent: Cost, purse: Coins, points: int) -> Message | None:
        granted = self.hero.campaign.downtime
        if granted and spent.days > granted:
            return msg(
                "With it, the plan takes {days}, and {granted} are granted.",
                days=in_days(spent.days),
                granted=granted,
            )
        if purses.shortfall(purse, Coins(silver=spent.silver)):
            return msg(
                "With it, the plan takes {silver} silver, and the purse holds {purse}.",
                silver=f"{spent.silver:,}",
                purse=money(purse),
            )
        if legend.shortfall(spent.points, points):
            return msg(
                "With it, the plan takes {price}, and there are {left} to spend.",
                price=legend.legend_points(spent.points),
                left=f"{max(0, points):,}",
            )
        return None


class Trial:
    """The whole plan, made on the sheet's copies. Its offers are for the step that would come next."""

    def __init__(self, viewer: Seat, hero: Actor, party: list[Actor]) -> None:
        self.hero, self.schedule, self.steps = hero, Schedule(viewer, hero, party), list[Step]()
        for step in self.schedule.each_step():
            self.steps.append(step)
            if isinstance(step.what, Purchase):
                step.what.make()
        self.cost = sum((step.cost for step in self.steps), Cost())

    @property
    def work(self) -> list[Work]:
        return [work for work in self.schedule.work.values() if not work.obstacle]
