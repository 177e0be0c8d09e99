"""Pointy-topped hexes as (column, row), with the odd rows shifted right."""

from collections.abc import Iterable, Iterator

Hex = tuple[int, int]

YARDS = 2  # Across one hex.
_STEPS = (
    ((1, 0), (-1, 0), (0, -1), (-1, -1), (0, 1), (-1, 1)),
    ((1, 0), (-1, 0), (1, -1), (0, -1), (1, 1), (0, 1)),
)
_NUDGE = 1e-6


def _slanted(at: Hex) -> int:
    """The column along an axis that follows the rows' shift."""
    return at[0] - at[1] // 2


def around(hexes: Iterable[Hex]) -> set[Hex]:
    """The neighbors of any of them."""
    return {(column + across, row + down) for column, row in hexes for across, down in _STEPS[row % 2]}


def distance(one: Hex, other: Hex) -> int:
    across, down = _slanted(other) - _slanted(one), other[1] - one[1]
    return max(abs(across), abs(down), abs(across + down))


def disc(center: Hex, radius: int) -> Iterator[Hex]:
    for down in range(-radius, radius + 1):
        row = center[1] + down
        for across in range(max(-radius, -radius - down), min(radius, radius - down) + 1):
            yield _slanted(center) + across + row // 2, row


def line(start: Hex, end: Hex, side: int = 1) -> list[Hex]:
    """With both ends. Where it runs along an edge, `side`, 1 or -1, says which hex it takes."""
    steps, origin = distance(start, end), _slanted(start) + side * _NUDGE
    across, down = _slanted(end) - _slanted(start), end[1] - start[1]
    shares = (step / max(1, steps) for step in range(steps + 1))
    return [
        _nearest(origin + across * share, start[1] + 2 * side * _NUDGE + down * share) for share in shares
    ]


def _nearest(slanted: float, row: float) -> Hex:
    exact = slanted, row, -slanted - row
    rounded = [round(value) for value in exact]
    worst = max(range(3), key=lambda axis: abs(exact[axis] - rounded[axis]))
    rounded[worst] -= sum(rounded)
    return rounded[0] + rounded[1] // 2, rounded[1]
