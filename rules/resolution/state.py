"""All that the rules know of the table."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from rules.actors.state import ActorState
from rules.dice.modifiers import Modifier
from rules.editions import tables
from rules.editions.rulesets import Ruleset
from rules.map.field import Field
from rules.messages import word


class Phase(StrEnum):
    PREPARED = "prepared"
    RUNNING = "running"
    PAUSED = "paused"
    ENDED = "ended"


class Region(StrEnum):
    """Of astral space."""

    SAFE = "safe"
    OPEN = "open"
    TAINTED = "tainted"
    CORRUPT = "corrupt"

    def modifier(self, column: str) -> Modifier | None:
        """None where there is no such test."""
        cell = next(row[column] for row in tables.rows("astral-regions") if row["region"] == self)
        return Modifier(word("Astral region"), int(cell)) if cell else None


@dataclass(frozen=True)
class State:
    ruleset: Ruleset
    actors: Mapping[str, ActorState]
    clock: int = 0
    phase: Phase | None = None  # Of the encounter, if there is one.
    round: int = 0
    turns_have_begun: bool = False
    region: Region = Region.OPEN
    field: Field | None = None  # Where the fight has a map.

    @property
    def counts_rounds(self) -> bool:
        """Whether an effect that lasts rounds would belong to an encounter."""
        return self.phase not in (None, Phase.ENDED)

    def is_in_view(self, who: str) -> bool:
        """What befalls one of the GM's under a map's fog would tell the players where it is."""
        actor, is_under_fog = self.actors[who], self.field and self.field.is_under_fog(who)
        return actor.visible and bool(actor.owner or not is_under_fog)

    def foes_of(self, who: str) -> list[str]:
        """Those still standing, whom that one's player may know of."""
        own = self.actors[who]
        return [
            foe
            for foe, other in self.actors.items()
            if other.is_fighting
            and other.side != own.side
            and other.can_act
            and (not own.owner or self.is_in_view(foe))
        ]

    def allies_of(self, who: str) -> list[str]:
        own = self.actors[who]
        return [
            ally
            for ally, other in self.actors.items()
            if ally != who and other.is_fighting and other.side == own.side and other.can_act
        ]

    def mount_of(self, who: str) -> str | None:
        """None too where the mount has left without its rider."""
        rider = self.actors[who]
        mount = self.actors.get(rider.mount)
        return rider.mount if mount and mount.is_beside(rider) else None

    def rider_of(self, mount: str) -> str | None:
        if "mount" not in self.actors[mount].profile.tags:
            return None
        return next((who for who in self.actors if self.mount_of(who) == mount), None)

    def animals_of(self, who: str) -> list[str]:
        own = ((animal, one) for animal, one in self.actors.items() if one.master == who and one.is_fighting)
        return [animal for animal, one in own if {"mount", "companion"} & one.tags]

    def with_actor(self, who: str, actor: ActorState) -> "State":
        actors = {**self.actors, who: actor}
        return State(
            self.ruleset,
            actors,
            self.clock,
            self.phase,
            self.round,
            self.turns_have_begun,
            self.region,
            self.field,
        )
