"""The ground of a map, as the GM's strokes leave it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise, product

from rules.map.hexes import Hex, disc, line


class Tool(StrEnum):
    WALL = "wall"
    ROUGH = "rough"
    COVER = "cover"
    LABEL = "label"
    ERASE = "erase"
    FOG = "fog"
    REVEAL = "reveal"


@dataclass(frozen=True)
class Stroke:
    tool: Tool
    hexes: Sequence[Hex] | None  # None is the whole map.
    text: str = ""


@dataclass(frozen=True)
class Terrain:
    width: int
    height: int
    ground: Mapping[Hex, Tool] = field(default_factory=dict)  # Wall, rough or cover.
    labels: Mapping[Hex, str] = field(default_factory=dict)
    fog: frozenset[Hex] = frozenset()

    def __contains__(self, at: Hex) -> bool:
        return 0 <= at[0] < self.width and 0 <= at[1] < self.height

    def __iter__(self) -> Iterator[Hex]:
        return product(range(self.width), range(self.height))

    @cached_property
    def walls(self) -> frozenset[Hex]:
        return frozenset(at for at, tool in self.ground.items() if tool is Tool.WALL)

    @cached_property
    def rough(self) -> frozenset[Hex]:
        return frozenset(at for at, tool in self.ground.items() if tool is Tool.ROUGH)

    def is_clear(self, one: Hex, other: Hex) -> bool:
        """Whether no wall stands between. A line along a wall's edge passes."""
        return not self.walls or any(self.walls.isdisjoint(line(one, other, side)[1:-1]) for side in (1, -1))

    @cached_property
    def known(self) -> "Terrain":
        """What the players know of it."""
        return replace(
            self,
            ground={at: tool for at, tool in self.ground.items() if at not in self.fog},
            labels={at: text for at, text in self.labels.items() if at not in self.fog},
        )

    def as_strokes(self) -> list[Stroke]:
        """The fewest that draw it again."""
        kinds = dict.fromkeys(self.ground.values())
        return [
            *(Stroke(kind, [at for at, tool in self.ground.items() if tool is kind]) for kind in kinds),
            *(Stroke(Tool.LABEL, [at], text) for at, text in self.labels.items()),
            *[Stroke(Tool.FOG, sorted(self.fog))] * bool(self.fog),
        ]


def drawn(width: int, height: int, strokes: Iterable[Stroke]) -> Terrain:
    blank, ground, labels, fog = Terrain(width, height), dict[Hex, Tool](), dict[Hex, str](), set[Hex]()
    for stroke in strokes:
        hexes = list(blank) if stroke.hexes is None else [at for at in stroke.hexes if at in blank]
        match stroke.tool:
            case Tool.FOG:
                fog.update(hexes)
            case Tool.REVEAL:
                fog.difference_update(hexes)
            case Tool.LABEL:
                labels.update(dict.fromkeys(hexes, stroke.text))
            case Tool.ERASE:
                for at in hexes:
                    ground.pop(at, None)
                    labels.pop(at, None)
            case tool:
                ground.update(dict.fromkeys(hexes, tool))
    return Terrain(width, height, ground, labels, frozenset(fog))


def brushed(terrain: Terrain, points: Sequence[Hex], radius: int) -> list[Hex]:
    """The hexes under a brush that is drawn through these, however fast."""
    path = {*points, *(at for pair in pairwise(points) for at in line(*pair))}
    return sorted({at for center in path for at in disc(center, radius) if at in terrain})
