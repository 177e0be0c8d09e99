"""Hexes as shapes, in the units that a map is drawn in."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, dist, sqrt
from typing import Annotated

from msgspec import Meta

from rules.map.hexes import Hex

Point = tuple[float, float]

WIDTH = 40  # Of a hex.
QUARTER = WIDTH / sqrt(3) / 2  # Of its height. Rows are three of these apart.
# In half widths and quarter heights, every corner is a whole number, which keeps a path short.
SCALE = f"scale({WIDTH // 2} {QUARTER:.4f})"
_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
_Length = Annotated[float, Meta(gt=0, le=10**5)]
_Offset = Annotated[float, Meta(ge=-(10**5), le=10**5)]


def _steps(at: Hex) -> tuple[int, int]:
    return 2 * at[0] + at[1] % 2 + 1, 3 * at[1] + 2


def center(at: Hex) -> Point:
    across, down = _steps(at)
    return across * WIDTH / 2, round(down * QUARTER, 1)


def corners(at: Hex) -> list[Point]:
    across, down = _steps(at)
    return [((across + x) * WIDTH / 2, (down + y) * QUARTER) for x, y in _CORNERS]


def extent(width: int, height: int) -> Point:
    return (width + 0.5) * WIDTH, round((3 * height + 1) * QUARTER, 1)


def path(hexes: Iterable[Hex]) -> str:
    """To be drawn under SCALE: one outline for each run of hexes in a row."""
    parts, filled = [], set(hexes)
    for row, column in sorted((row, column) for column, row in filled if (column - 1, row) not in filled):
        (across, down), count = _steps((column, row)), 1
        while (column + count, row) in filled:
            count += 1
        parts.append(f"M{across - 1} {down - 1}l{'1-1 1 1 ' * count}v2l{'-1 1-1-1' * count}z")
    return "".join(parts)


@dataclass(frozen=True)
class Fit:
    """The picture's box under the grid."""

    x: _Offset
    y: _Offset
    width: _Length
    height: _Length

    @classmethod
    def across(cls, hexes: int, width: float, height: float) -> "Fit":
        return cls(0, 0, hexes * WIDTH, round(hexes * WIDTH * height / width, 2))

    def through(self, one: Point, other: Point, hexes: int) -> "Fit":
        """Such that the two points are so many hexes apart, and the first is the middle of one."""
        scale = hexes * WIDTH / dist(one, other)
        x, y = (one[0] - self.x) * scale, (one[1] - self.y) * scale
        row = max(0, ceil((y / QUARTER - 2) / 3 - 0.5))
        middle = center((max(0, ceil(x / WIDTH - 0.5 - row % 2 / 2 - 0.5)), row))
        box = middle[0] - x, middle[1] - y, self.width * scale, self.height * scale
        return Fit(*(round(value, 2) for value in box))

    @property
    def hexes(self) -> tuple[int, int]:
        """The columns and rows that cover it."""
        return max(1, round((self.x + self.width) / WIDTH)), max(
            1, round((self.y + self.height) / QUARTER / 3)
        )
