"""A hero or creature with its stored state loaded, ready to hand to the rules."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol, TypeVar
from uuid import UUID

from django.db.models import Q
from msgspec.structs import replace

from campaign.cache.values import cached
from campaign.models import Campaign, Seat
from characters.actors.equipment import Equipment
from characters.models import Body, Character, Effect, Habit, Recovery, Thread
from rules.abilities.ability import Ability
from rules.abilities.effects import Effect as Rule
from rules.abilities.effects import has_run_out
from rules.abilities.keys import key_of
from rules.actors.characteristics import Sheet
from rules.actors.profile import Profile
from rules.actors.state import ActorState, Matrix, RecoveryTest, stances_of
from rules.downtime.time import DAY
from rules.resolution.state import State

AVOID_BLOW = key_of("Avoid Blow")
Row = TypeVar("Row", Effect, Thread, Recovery, Habit)


class Fight(Protocol):
    @property
    def pk(self) -> UUID: ...

    @property
    def round(self) -> int: ...


RUNNING_FIGHT: list[Callable[[Campaign], Fight | None]] = []  # The combat app says which.


class ActorGroup:
    """Actors loaded together. Each kind of row is fetched for all at once, when it is first needed."""

    def __init__(self, campaign: Campaign, actors: Iterable["Actor"]) -> None:
        self.campaign = campaign
        members = list(actors)
        for actor in members:
            actor.group = self
        self.bodies = frozenset(actor.body.pk for actor in members)

    @cached_property
    def fight(self) -> Fight | None:
        """Whose effects hold. An encounter's state sets its own, running or not."""
        return next((find(self.campaign) for find in RUNNING_FIGHT), None)

    def read_all(self) -> None:
        """Before the actors are cached, so that the cache learns of these tables."""
        _ = self.effects, self.threads, self.recoveries, self.habits

    def _by_body(self, model: type[Row], current: Q) -> dict[UUID, list[Row]]:
        grouped = defaultdict(list)
        for row in _rows(self.campaign, model, current, self.bodies):
            grouped[row.body_id].append(copy(row))
        return grouped

    @cached_property
    def effects(self) -> dict[UUID, list[Effect]]:
        in_fight = (
            Q(fight=self.fight.pk) & ~Q(last_round__lt=self.fight.round) if self.fight else Q(pk__in=())
        )
        on_the_clock = Q(fight=None) & ~Q(ends_at__lte=self.campaign.clock)
        return self._by_body(Effect, on_the_clock | in_fight)

    @cached_property
    def threads(self) -> dict[UUID, list[Thread]]:
        return self._by_body(Thread, Q())

    @cached_property
    def habits(self) -> dict[UUID, list[Habit]]:
        return self._by_body(Habit, Q())

    @cached_property
    def recoveries(self) -> dict[UUID, list[Recovery]]:
        return self._by_body(Recovery, Q(at__gte=max(0, self.campaign.clock - 2 * DAY)))


@cached
def _rows(campaign: Campaign, model: type[Row], current: Q, bodies: frozenset[UUID]) -> list[Row]:
    return list(model.objects.unarchived().filter(current, body__in=bodies))


def load_bodies(campaign: Campaign, ids: Iterable[UUID]) -> dict[UUID, Body]:
    """The caller's own copies, oldest first."""
    return {body.pk: copy(body) for body in _bodies(campaign, frozenset(ids))}


@cached
def _bodies(campaign: Campaign, ids: frozenset[UUID]) -> list[Body]:
    return list(Body.objects.filter(pk__in=ids).order_by("created"))


@dataclass(eq=False)
class Actor:
    campaign: Campaign
    body: Body
    name: str
    public_name: str
    profile: Profile
    character: Character | None = None
    matrices: list[Matrix] = field(default_factory=list)
    sheet: Sheet | None = None
    written: Character | None = None  # With the sheet's rows loaded, for reading.
    derivation: object = None  # Another one whenever the sheet is derived again.
    equipment: Equipment | None = None
    ammunition: dict[str, int] = field(default_factory=dict)  # By weapon, where it is counted.
    master: "Actor | None" = None  # Whose mount, companion or spirit it is.
    group: ActorGroup | None = None
    _state: tuple[object, ActorState] | None = field(default=None, init=False)

    def take_sheet_of(self, reloaded: "Actor") -> None:
        """After an action has changed what they hold."""
        self.profile, self.sheet, self.written = reloaded.profile, reloaded.sheet, reloaded.written
        self.equipment, self.derivation, self._state = reloaded.equipment, reloaded.derivation, None

    def _group(self) -> ActorGroup:
        return self.group or ActorGroup(self.campaign, [self])

    @cached_property
    def effect_rows(self) -> list[Effect]:
        return self._group().effects[self.body.pk]

    @cached_property
    def threads(self) -> list[Thread]:
        return self._group().threads[self.body.pk]

    @cached_property
    def recoveries(self) -> list[Recovery]:
        return self._group().recoveries[self.body.pk]

    @cached_property
    def id(self) -> str:
        return str(self.body.pk)

    @property
    def owner(self) -> Seat | None:
        """The seat that knows its numbers. The GM's own have none."""
        if self.master:
            return self.master.owner
        return self.character.seat if self.character and not self.character.seat.is_gm else None

    @property
    def is_hero(self) -> bool:
        """A player's character. The GM's have sheets too."""
        return bool(self.character and self.owner)

    @property
    def is_gone(self) -> bool:
        return self.body.is_gone(self.campaign.clock)

    @property
    def has_left(self) -> bool:
        """A follower goes with a master who retires."""
        return self.is_gone or bool(self.master and self.master.is_gone)

    @property
    def is_numbered(self) -> bool:
        """It is one of perhaps several of its public name."""
        return not self.owner

    @property
    def controller(self) -> Seat | None:
        """The seat that is asked for its rolls. While nobody sits there, the GM is."""
        return self.owner if self.owner and self.owner.user_id else None

    @cached_property
    def habits(self) -> dict[str, str]:
        dodging = {AVOID_BLOW: self.character.dodging} if self.character else {}
        return dodging | {row.ability: row.choice for row in self._group().habits[self.body.pk]}

    def is_played_by(self, seat: Seat) -> bool:
        return seat.is_gm or self.owner == seat

    @property
    def effects(self) -> list[Effect]:
        if not self.effect_rows:
            return []
        fight = self._group().fight
        now = self.campaign.clock, fight.round if fight else 0
        return [row for row in self.effect_rows if not (row.archived or has_run_out(row, *now))]

    @property
    def state(self) -> ActorState:
        """As the rules see them right now, apart from any fight."""
        body = self.body
        rows = [(row.pk, row.data, row.ends_at, row.last_round, row.played) for row in self.effects]
        counts = (
            body.damage,
            body.stun,
            body.wounds,
            body.karma,
            body.knocked_down,
            body.fought_until,
            body.attitude,
            dict(self.ammunition),
        )
        seen = counts, rows, [row.count for row in self.threads], len(self.recoveries), [*self.matrices]
        if not self._state or self._state[0] != seen:
            self._state = seen, self.placed(name=self.name, public_name=self.public_name)
        return self._state[1]

    def placed(self, **place: Any) -> ActorState:
        body, owner, controller, is_gone = self.body, self.owner, self.controller, self.is_gone
        return ActorState(
            self.campaign.rules,
            self.profile,
            damage=body.damage,
            stun=body.stun,
            wounds=body.wounds,
            karma=body.karma,
            knocked_down=body.knocked_down,
            effects=tuple(map(self._rule, self.effects)),
            matrices=tuple(self.matrices),
            woven=_woven(self.threads) if self.threads else {},
            recoveries=tuple(RecoveryTest(test.at, test.by_resting) for test in self.recoveries),
            fought_until=body.fought_until,
            ammunition=dict(self.ammunition),
            habits=self.habits,
            usual_attitude=body.attitude,
            kind=self.name,
            owner=str(owner.pk) if owner else "",
            master=self.master.id if self.master and not is_gone else "",
            is_gone=is_gone,
            controller=str(controller.pk) if controller else "",
            **place,
        )

    def _rule(self, row: Effect) -> Rule:
        stance = stances_of(self.profile, self.campaign.rules).get(row.stance) if row.stance else None
        return replace(row.rule, parts=stance.parts) if stance else row.rule

    @property
    def alone(self) -> State:
        """For what needs nobody else, and no fight."""
        return State(self.campaign.rules, {self.id: self.state}, self.campaign.clock)

    @property
    def can_act(self) -> bool:
        return self.state.can_act

    @property
    def spells(self) -> list[Ability]:
        return self.profile.spells

    @property
    def recovery_tests_left(self) -> int:
        return self.state.recovery_tests_left(self.campaign.clock)


def _woven(threads: list[Thread]) -> dict[str, int]:
    woven = Counter[str]()
    for thread in threads:
        woven[str(thread.spell)] += thread.count
    return dict(+woven)


def load_state(campaign: Campaign, actors: Iterable[Actor]) -> ActorGroup:
    return ActorGroup(campaign, actors)
