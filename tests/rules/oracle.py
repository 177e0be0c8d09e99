"""The same dice in icepool, which counts outcomes with whole numbers."""

from functools import cache

import icepool


@cache
def exploding(sides, exact_to):
    """Cut off only where the die alone has passed every total that matters."""
    return icepool.d(sides).explode(depth=exact_to // sides + 1)


def total_of(pool, exact_to):
    shift = pool.dice.flat + pool.result_modifier
    cap = exact_to + max(0, -shift) + 1
    total = icepool.Die([0])
    for sides in pool.sides:
        total = (total + exploding(sides, cap)).clip(None, cap)
    return (total + shift).clip(1, None)
