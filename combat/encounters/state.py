"""Everyone who can act or be acted on: characters, their followers, and one encounter's creatures."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from copy import copy
from functools import cached_property
from typing import Any, TypeVar, cast
from uuid import UUID

from django.db.models import Model
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign.cache.values import cached
from campaign.errors import Refused
from campaign.log.ledger import Ledger
from campaign.models import Campaign, Entry, Seat
from characters.actors.actor import Actor, load_bodies, load_state
from characters.actors.party import character_ids, characters_among
from characters.models import Wait
from combat.creatures.copies import actors_for, masters_of_followers
from combat.map.ground import Ground, ground_of
from combat.map.tokens import with_tokens
from combat.models import Combatant, Deed, Encounter, Turn
from rules.actors import state as rules
from rules.actors.animals import with_gains
from rules.map.field import Field
from rules.resolution.state import Phase, Region, State

RoundRow = TypeVar("RoundRow", Turn, Deed)
Row = TypeVar("Row", bound=Model)
Value = TypeVar("Value")

_FIGHTING, _FLED, _REMOVED = (Combatant.Presence[name].value for name in ("FIGHTING", "FLED", "REMOVED"))


class EncounterState:
    def __init__(
        self,
        campaign: Campaign,
        encounter: Encounter | None,
        *,
        party: list[Actor] | None = None,
        round: int | None = None,
        ledger: Ledger | None = None,
        on_show: bool = False,
    ) -> None:
        """`round` looks back at an earlier round, for amending what happened in it.

        An action gives its `ledger`, so that what the rules see follows its changes.
        One that is `on_show` is never written to, and so shares the cache's rows.
        """
        self.campaign = campaign
        self._ledger, self._is_on_show = ledger, on_show
        self._worked_out: tuple[object, State, dict[object, Any]] | None = None
        self.encounter = encounter
        self.round = encounter.round if encounter and round is None else round or 0
        self.actors: dict[str, Actor] = {}
        self.combatants: dict[str, Combatant] = {}
        self.turns: dict[str, Turn] = {}
        self.deeds: dict[str, list[Deed]] = defaultdict(list)
        self._groups: tuple[object, dict[str, list[Actor]]] | None = None
        self._load(party, looks_back=round is not None)

    @classmethod
    def of(
        cls,
        campaign: Campaign,
        encounter_id: UUID | None,
        round: int | None = None,
        ledger: Ledger | None = None,
    ) -> "EncounterState":
        return cls(campaign, _own_encounter(campaign, encounter_id), round=round, ledger=ledger)

    def _load(self, party: list[Actor] | None, *, looks_back: bool) -> None:
        campaign, encounter = self.campaign, self.encounter
        rows = _combatants(campaign, encounter.pk) if encounter else []
        masters = masters_of_followers(campaign)
        fighters, characters = {row.body_id for row in rows}, character_ids(campaign)
        given = {hero.body.pk for hero in party or ()}
        bodies = load_bodies(campaign, (fighters | characters | masters.keys()) - given)
        copies = dict.fromkeys(
            pk for pk in (*(row.body_id for row in rows), *masters) if pk not in characters
        )
        loaded = characters_among(campaign, bodies)
        gone = {pk for pk in masters.keys() - fighters if bodies[pk].is_gone(campaign.clock)}
        # Past spirits pile up, and only an earlier action or one that still waits can name them.
        if gone and (looks_back or _waits(campaign)):
            gone.clear()
        loaded += actors_for(campaign, [bodies[pk] for pk in copies if pk not in gone])
        self._group = load_state(campaign, loaded)
        if encounter:
            self._group.fight = encounter
        self.actors = {actor.id: actor for actor in (*(party or ()), *loaded)}
        for actor in loaded:
            actor.master = self.actors.get(str(masters.get(actor.body.pk)))
        _pass_on_gains([actor for actor in loaded if actor.master and not actor.is_gone])
        # A page reads without the lock, so someone can join between two of its queries.
        self.combatants = {body: self._own(row) for row in rows if (body := str(row.body_id)) in self.actors}
        self.turn_to(self.round)

    def read_all(self) -> None:
        """Before it is cached, so that the cache learns of the tables that are otherwise read on demand."""
        self._group.read_all()
        _loaded = self.waits, self.ground

    def turn_to(self, round: int) -> None:
        self.round = round
        self.turns = dict(self._this_round(Turn))
        self.deeds.clear()
        for body, deed in self._this_round(Deed):
            self.deeds[body].append(deed)

    def _this_round(self, model: type[RoundRow]) -> list[tuple[str, RoundRow]]:
        body_of = {row.pk: body for body, row in self.combatants.items()}
        rows = _of_round(self.campaign, model, frozenset(body_of), self.round) if body_of else []
        return [(body_of[row.combatant_id], self._own(row)) for row in rows]

    def _own(self, row: Row) -> Row:
        return row if self._is_on_show else copy(row)

    @property
    def is_running(self) -> bool:
        return self.encounter is not None and self.encounter.pk == self.campaign.fight

    @property
    def is_prepared(self) -> bool:
        return self.encounter is not None and not self.encounter.round

    @property
    def open_fight(self) -> Encounter | None:
        """The one that an option, a situation or an effect counted in rounds would belong to."""
        return self.encounter if self.encounter and not self.encounter.ended else None

    @cached_property
    def waits(self) -> list[Wait]:
        here = None, self.encounter.pk if self.encounter else None
        return [copy(wait) for wait in _waits(self.campaign) if wait.entry.encounter in here]

    @cached_property
    def ground(self) -> Ground | None:
        map_id = self.encounter.map_id if self.encounter else None
        return ground_of(self.campaign, map_id) if map_id else None

    def as_it_is_now(self) -> "EncounterState":
        """Rows are changed in place, but the waits and the map have to be read again."""
        self.__dict__.pop("waits", None)
        self.__dict__.pop("ground", None)
        self._worked_out = None
        return self

    def _current(self) -> tuple[State, dict[object, Any]]:
        seen = len(self._ledger.changes) if self._ledger else 0, self.round, len(self.combatants)
        if not self._worked_out or self._worked_out[0] != seen:
            self._worked_out = seen, self._as_value(), {}
        return self._worked_out[1:]

    @property
    def for_rules(self) -> State:
        return self._current()[0]

    def once(self, work: Callable[..., Value], *arguments: Hashable) -> Value:
        """For as long as nothing changes. All of a table's pages ask the same of a state on show."""
        known, key = self._current()[1], (work, arguments, get_language())
        if key not in known:
            known[key] = work(self, *arguments)
        return cast(Value, known[key])

    def __getitem__(self, actor: Actor) -> rules.ActorState:
        return self.for_rules.actors[actor.id]

    def _as_value(self) -> State:
        encounter = self.encounter
        busy = {who for wait in self.waits if wait.entry.round == self.round for who in _waiting_in(wait)}
        phase = Phase.RUNNING if self.is_running else encounter.resting_phase if encounter else None
        state = State(
            self.campaign.rules,
            {who: self._placed(actor, is_busy=who in busy) for who, actor in self.actors.items()},
            self.campaign.clock,
            phase,
            self.round,
            turns_have_begun=encounter is not None and 0 < self.round <= encounter.settled_round,
            region=Region(self.campaign.astral_region),
        )
        return with_tokens(state, self.ground, self.combatants, self.turns) if self.ground else state

    def field_for(self, viewer: Seat) -> Field | None:
        """The map as that viewer may know it. Of a fight that isn't running, the players know none."""
        return self.for_rules.field if viewer.is_gm else self.once(_field_in_view)

    def field_to_cross(self, mover: Actor) -> Field | None:
        """Whoever moves one of the party, no hidden foe is in the way."""
        return self.once(_field_in_view) if mover.owner else self.for_rules.field

    def _placed(self, actor: Actor, *, is_busy: bool) -> rules.ActorState:
        combatant, turn, public_name = (
            self.combatants.get(actor.id),
            self.turns.get(actor.id),
            self.public_name(actor),
        )
        deeds, group = self.deeds[actor.id], self.groups().get(actor.id)
        return actor.placed(
            name=self.name(actor),
            public_name=public_name or "",
            side=self.side(actor),
            visible=public_name is not None,
            is_fighting=self.is_fighting(actor) if self.encounter else self._is_at_hand(actor),
            joined=combatant.joined if combatant else 0,
            group=self.combatants[group[0].id].joined if group else 0,
            initiative=turn and turn.initiative,
            place=tuple(turn.place) if turn and turn.place else (),
            turn=rules.TurnState(turn.state) if turn else rules.TurnState.OPEN,
            deeds=tuple(
                rules.Deed(deed.ability, deed.takes_action, tuple(deed.tags.split())) for deed in deeds
            ),
            is_busy=is_busy,
        )

    def presence(self, actor: Actor) -> str | None:
        """None for a hero who is not in this fight."""
        combatant = self.combatants.get(actor.id)
        if actor.has_left or (combatant and combatant.archived and actor.is_numbered):
            return _REMOVED
        return combatant.presence if combatant and not combatant.archived else None

    def is_fighting(self, actor: Actor) -> bool:
        return self.presence(actor) == _FIGHTING

    def side(self, actor: Actor) -> str:
        if actor.master:
            return self.side(actor.master)
        combatant = self.combatants.get(actor.id)
        return str(
            Combatant.Side.PARTY if actor.owner else combatant.side if combatant else Combatant.Side.FOES
        )

    def is_with_the_party(self, actor: Actor) -> bool:
        return bool(actor.owner) and not actor.has_left

    def is_met(self, actor: Actor) -> bool:
        """One of the GM's characters, whom the party is talking with between fights."""
        return not self.encounter and actor.body.is_present and not (actor.owner or actor.has_left)

    def _is_at_hand(self, actor: Actor) -> bool:
        return self.is_with_the_party(actor) or self.is_met(actor)

    @property
    def listed(self) -> list[Actor]:
        """The encounter's combatants as they joined, or with no encounter, the party and whom it meets."""
        if not self.encounter:
            return list(filter(self._is_at_hand, self.actors.values()))
        actors = (self.actors[body] for body in self.combatants)
        return [actor for actor in actors if self.presence(actor) not in (None, _REMOVED)]

    def groups(self) -> dict[str, list[Actor]]:
        """Each member's group, as they joined. One who has changed side is no longer of it."""
        seen = len(self._ledger.changes) if self._ledger else 0, len(self.combatants)
        if not self._groups or self._groups[0] != seen:
            found: dict[tuple[int, str], list[Actor]] = defaultdict(list)
            for who, row in self.combatants.items():
                if row.group and self.presence(self.actors[who]) not in (None, _REMOVED):
                    found[row.group, row.side].append(self.actors[who])
            self._groups = seen, {one.id: group for group in found.values() if group[1:] for one in group}
        return self._groups[1]

    def is_public(self, actor: Actor) -> bool:
        """Whether the players know that it is there."""
        if actor.owner:
            return True
        if not (combatant := self.combatants.get(actor.id)):
            return self.is_met(actor)
        in_view = self.presence(actor) in (_FIGHTING, _FLED)
        return in_view and combatant.seen and not combatant.hidden and self.round > 0

    def knows_of(self, viewer: Seat, actor: Actor) -> bool:
        return viewer.is_gm or self.is_public(actor)

    def find(self, viewer: Seat, actor_id: UUID | str, field: str) -> Actor:
        """To a player, a hidden creature is the same as none."""
        actor = self.actors.get(str(actor_id))
        if not actor or not self.knows_of(viewer, actor) or actor.has_left:
            raise Refused(_("There is no such combatant here."), field)
        return actor

    @cached_property
    def _namesakes(self) -> Counter[tuple[str, bool]]:
        counts = Counter[tuple[str, bool]]()
        for body, combatant in self.combatants.items():
            if not combatant.archived and self.actors[body].is_numbered:
                counts[self.actors[body].public_name, False] += 1
                counts[self.actors[body].public_name, True] += combatant.seen
        return counts

    def recount(self) -> None:
        """After someone joins or is first seen."""
        self.__dict__.pop("_namesakes", None)

    def _numbered(self, actor: Actor, name: str, *, seen_only: bool) -> str:
        # A lone "Ghoul 1" would tell the players that there are more.
        if not actor.is_numbered or actor.id not in self.combatants:
            return name
        number = self.combatants[actor.id].number
        return f"{name} {number}" if number > 1 or self._namesakes[actor.public_name, seen_only] > 1 else name

    def name(self, actor: Actor) -> str:
        if actor.character:  # Only its public name is shared with others.
            return actor.name
        return self._numbered(actor, actor.name, seen_only=False)

    def public_name(self, actor: Actor) -> str | None:
        return self._numbered(actor, actor.public_name, seen_only=True) if self.is_public(actor) else None

    def name_for(self, viewer: Seat, actor: Actor) -> str:
        return self.name(actor) if viewer.is_gm else self.public_name(actor) or ""


def _field_in_view(state: EncounterState) -> Field | None:
    now = state.for_rules
    return now.field.in_view(now.actors) if now.field and state.is_running else None


def _waiting_in(wait: Wait) -> list[str]:
    """Whose action it holds up: in a group's attack, all who are queued behind it."""
    queue = wait.state.get("queue")
    return queue["attackers"] if queue else [str(wait.entry.actor)]


def _pass_on_gains(followers: list[Actor]) -> None:
    by_master = defaultdict(list)
    for follower in sorted(followers, key=lambda one: one.body.created):
        by_master[follower.master].append(follower)
    for master, own in by_master.items():
        assert master
        for one, profile in zip(own, with_gains(master.profile, [one.profile for one in own]), strict=True):
            one.profile = profile


@cached
def state_on_show(campaign: Campaign, encounter_id: UUID | None) -> EncounterState:
    """For pages that only read. Everyone who looks between two changes gets the very same state."""
    state = EncounterState(campaign, _own_encounter(campaign, encounter_id), on_show=True)
    state.read_all()
    return state


def running_fight(campaign: Campaign) -> Encounter | None:
    return _own_encounter(campaign, campaign.fight)


def _own_encounter(campaign: Campaign, encounter_id: UUID | None) -> Encounter | None:
    if not encounter_id:
        return None
    encounter = copy(_encounter(campaign, encounter_id))
    encounter.campaign = campaign
    return encounter


@cached
def _encounter(campaign: Campaign, encounter_id: UUID) -> Encounter:
    return campaign.encounters.get(pk=encounter_id)


@cached
def _combatants(campaign: Campaign, encounter_id: UUID) -> list[Combatant]:
    return list(Combatant.objects.filter(encounter=encounter_id))


@cached
def _of_round(
    campaign: Campaign, model: type[RoundRow], whose: frozenset[UUID], round: int
) -> list[RoundRow]:
    # Not a join: every move writes the combatants' table.
    return list(model.objects.unarchived().filter(combatant__in=whose, round=round))


@cached
def _waits(campaign: Campaign) -> list[Wait]:
    # Not a join, which would tie the usual empty answer to the ever-changing log.
    waits = list(campaign.waits.unarchived())
    entries = Entry.objects.defer("changes", "lines", "replay").in_bulk([wait.entry_id for wait in waits])
    # The action under way has not yet written its entry.
    waits = [wait for wait in waits if wait.entry_id in entries]
    for wait in waits:
        wait.entry = entries[wait.entry_id]
    return waits
