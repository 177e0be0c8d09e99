"""Who stands where, and how far apart."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations

from rules.actors.state import ActorState
from rules.map.areas import Area
from rules.map.hexes import YARDS, Hex, disc, distance
from rules.map.terrain import Terrain

REACH = YARDS  # Of close combat, and of a touch.
_HARRYING = 4


@dataclass(frozen=True)
class Token:
    at: Hex
    height: int = 0  # Yards above the ground.
    size: int = 1  # 1 fills its hex, 2 also the six around it, and so on.
    moved: int = 0  # Yards, this round.
    origin: Hex | None = None  # Where it began this round, once it has moved.

    @property
    def hexes(self) -> Iterator[Hex]:
        return disc(self.at, self.size - 1)

    def yards_to(self, other: "Token") -> int:
        """Between their nearest hexes, or their heights if those are further apart."""
        apart = distance(self.at, other.at) - (self.size - 1) - (other.size - 1)
        return max(YARDS * apart, abs(self.height - other.height))


@dataclass(frozen=True)
class Field:
    map: str
    terrain: Terrain
    tokens: Mapping[str, Token]  # Of those who are placed.

    def in_view(self, actors: Mapping[str, ActorState]) -> "Field":
        """As the players know it. They always know where their own stand."""
        tokens = {
            who: token
            for who, token in self.tokens.items()
            if actors[who].owner or (actors[who].visible and not self.is_under_fog(who))
        }
        return replace(self, terrain=self.terrain.known, tokens=tokens)

    def is_under_fog(self, who: str) -> bool:
        return who in self.tokens and self.tokens[who].at in self.terrain.fog

    def are_close(self, who: str, other: str) -> bool:
        return self.tokens[who].yards_to(self.tokens[other]) <= REACH

    def hexes_of(self, area: Area) -> list[Hex]:
        """A wall shelters what is behind it."""
        around = (at for at in disc(area.center, area.radius // YARDS) if at in self.terrain)
        return [at for at in around if self.terrain.is_clear(area.center, at)]

    def inside(self, area: Area) -> list[str]:
        center = Token(area.center)
        near = ((who, token) for who, token in self.tokens.items() if token.yards_to(center) <= area.radius)
        return [who for who, token in near if self.terrain.is_clear(area.center, token.at)]


def close_foes(field: Field, actors: Mapping[str, ActorState], who: str) -> list[str]:
    foes = (other for other in field.tokens if actors[other].side != actors[who].side)
    return [foe for foe in foes if field.are_close(who, foe) and actors[foe].can_act]


def surrounded(field: Field, actors: Mapping[str, ActorState]) -> list[str]:
    """Only those in view count, or a penalty would tell of the others."""
    seen = field.in_view(actors)
    pressing = Counter[str]()  # As `close_foes` for each, but with every pair measured once.
    for one, other in combinations(seen.tokens, 2):
        if actors[one].side != actors[other].side and seen.are_close(one, other):
            pressing[one] += actors[other].can_act
            pressing[other] += actors[one].can_act
    return [who for who in seen.tokens if pressing[who] >= _HARRYING]
