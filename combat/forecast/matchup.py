"""An encounter as it stands, made ready for a forecast, with what that leaves out."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from campaign.cache.versions import version_of
from characters.actors.actor import Actor
from combat.encounters.state import EncounterState
from combat.forecast.weapons import profile_wielding
from combat.models import Combatant
from rules.actors.state import ActorState
from rules.forecast.lineup import PARTY, Lineup
from rules.forecast.tactics import Tactics, tactics_for_all, tactics_of, unused
from rules.messages import Message, Text, msg
from rules.resolution.state import Phase, State

_NAMED = 30  # In any one list of what is left out.


@dataclass(frozen=True)
class Matchup:
    state: EncounterState

    @cached_property
    def actors(self) -> list[Actor]:
        return [actor for actor in self.state.listed if self.state.is_fighting(actor) and actor.can_act]

    @cached_property
    def lineup(self) -> Lineup:
        actors = {actor.id: _ready(self.state[actor]) for actor in self.actors}
        state = replace(self.state.for_rules, actors=actors, phase=Phase.RUNNING, field=None)
        armed = {actor.id: _armed(state, actor) for actor in self.actors}
        heroes = tuple(actor.id for actor in self.actors if actor.is_hero)
        return Lineup(replace(state, actors=armed), heroes)

    @cached_property
    def key(self) -> str:
        """Changes whenever anything that the forecast reads does."""
        return version_of(repr(self.lineup))

    @property
    def panel_key(self) -> str:
        """The panel also shows who plays no part."""
        return version_of(repr((self.key, self._absent)))

    @property
    def has_two_sides(self) -> bool:
        return self.lineup.has_two_sides

    @cached_property
    def creatures(self) -> dict[str, tuple[str, ...]]:
        """The foes of which there could be more or fewer: their copies by name, the most numerous first."""
        copies = defaultdict(list)
        for actor in self.actors:
            if not (actor.character or actor.master) and self.state.side(actor) != PARTY:
                copies[actor.name].append(actor.id)
        return {name: tuple(copies[name]) for name in sorted(copies, key=lambda name: -len(copies[name]))}

    @cached_property
    def plans(self) -> dict[str, Tactics]:
        return tactics_for_all(self.lineup.state)

    @property
    def tactics(self) -> list[Message]:
        def line(actor: Actor) -> Message:
            plan = self.plans[actor.id]
            names = [*([] if plan.strikes else [msg("no attack")]), *(one.called for one in plan.used)]
            return msg("{name}: {abilities}", name=actor.name, abilities=_distinct(names))

        return list(dict.fromkeys(map(line, self.actors)))

    @property
    def left_out(self) -> list[Message]:
        actors = self.lineup.state.actors
        names = [one.called for who, plan in self.plans.items() for one in unused(actors[who], plan)]
        return [
            *self._absent,
            msg("combat options, movement, range, surprise, potions, summoning and fleeing"),
            *([msg("not used: {names}", names=_listed(names))] if names else []),
        ]

    @property
    def _absent(self) -> list[Message]:
        state = self.state
        reserves = sum(state.presence(actor) == Combatant.Presence.RESERVE for actor in state.listed)
        down = [state.name(one) for one in state.listed if state.is_fighting(one) and not one.can_act]
        return [
            *([msg("{count} in reserve", count=reserves)] if reserves else []),
            *([msg("already down: {names}", names=_listed(down))] if down else []),
        ]


def _ready(now: ActorState) -> ActorState:
    empty = {weapon: left for weapon, left in now.ammunition.items() if not left}
    return replace(now, visible=True, is_surrounded=False, ammunition=empty)


def _armed(state: State, actor: Actor) -> ActorState:
    now = state.actors[actor.id]
    if not actor.equipment:
        return now
    weapon = next((move.ability.weapon for move in tactics_of(state, actor.id).strikes), "")
    return replace(now, profile=profile_wielding(actor, weapon))


def _distinct(names: Iterable[Text]) -> tuple[Text, ...]:
    return tuple({str(name): name for name in names}.values())


def _listed(names: Iterable[Text]) -> Message | tuple[Text, ...]:
    distinct = _distinct(sorted(names, key=str))
    if len(distinct) <= _NAMED:
        return distinct
    return msg("{names} and {count} more", names=distinct[:_NAMED], count=len(distinct) - _NAMED)
