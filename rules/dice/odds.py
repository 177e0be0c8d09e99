"""Exact odds: computed, never sampled, and with no limit on how often a die explodes."""

from bisect import bisect_left
from functools import lru_cache
from math import isclose, prod

from rules.dice.rolls import Pool
from rules.dice.success import Reader, Reading
from rules.editions.rulesets import Ruleset

_SHORTEST = 64
_BEYOND_EVERY_LEVEL = 64  # No table has a level that starts this far above the one before, or the difficulty.
_NEGLIGIBLE = 1e-15  # Successes can be counted without end. Rarer counts go with the last one listed.


@lru_cache(maxsize=2048)
def _tail(sides: tuple[int, ...], length: int) -> list[float]:
    """For each sum below `length`, the chance that these dice reach it.

    A die that shows its top face starts afresh with that much less to reach. So each entry follows from
    earlier ones, and cutting the list short loses nothing.
    """
    if not sides:
        return [1.0] + [0.0] * (length - 1)
    top = sides[-1]
    others = [1.0] * top + _tail(sides[:-1], length)  # Padded, since a sum under 0 is always reached.
    reached = [1.0] * top
    for at in range(length):
        reached.append((sum(others[at + 1 : at + top]) + reached[at]) / top)
    return reached[top:]


def _reaching(sides: tuple[int, ...], dice_sum: int) -> float:
    if dice_sum <= len(sides):
        return 1.0
    return _tail(sides, max(_SHORTEST, 1 << dice_sum.bit_length()))[dice_sum]


def _shift(pool: Pool) -> int:
    return pool.dice.flat + pool.result_modifier


def chance_of_at_least(pool: Pool, total: int) -> float:
    """For rolls that are no tests, such as damage. The Rule of One has no say here."""
    return 1.0 if total <= 1 else _reaching(pool.sides, total - _shift(pool))


def chance_of_exactly(pool: Pool, total: int) -> float:
    return max(0.0, chance_of_at_least(pool, total) - chance_of_at_least(pool, total + 1))


def mean(pool: Pool) -> float:
    sides, shift = pool.sides, _shift(pool)
    raised_to_one = sum(1 - _reaching(sides, total - shift) for total in range(len(sides) + shift + 1, 2))
    return sum(top * (top + 1) / (2 * (top - 1)) for top in sides) + shift + raised_to_one


@lru_cache(maxsize=16384)
def _band(reader: Reader, difficulty: int, total: int) -> tuple[Reading, int | None]:
    """How a total reads, and the next one up that reads better, if there is one."""
    reading, above = reader(total, difficulty), range(max(total, difficulty) + _BEYOND_EVERY_LEVEL)
    better = bisect_left(above, True, lo=total, key=lambda higher: reader(higher, difficulty) != reading)
    return reading, better if better in above else None


def reading_chances(ruleset: Ruleset, pool: Pool, difficulty: int) -> dict[Reading, float]:
    """Each way that the test can turn out, from the worst up. The chances add up to 1."""
    sides, shift = pool.sides, _shift(pool)
    chances: dict[Reading, float] = {}
    total: int | None = 1
    left = 1.0
    while total:
        reading, total = _band(ruleset.reader, difficulty, total)
        better = _reaching(sides, total - shift) if total else 0.0
        if better < _NEGLIGIBLE and reading.successes:
            total, better = None, 0.0
        chances[reading], left = max(0.0, left - better), better
    if ruleset.rule_of_one_applies(len(sides)):
        return _under_rule_of_one(chances, ruleset, pool, difficulty)
    return chances


def _under_rule_of_one(
    chances: dict[Reading, float], ruleset: Ruleset, pool: Pool, difficulty: int
) -> dict[Reading, float]:
    lowest = max(1, len(pool.sides) + _shift(pool))
    unfumbled = _band(ruleset.reader, difficulty, lowest)[0]
    if not unfumbled.succeeded:
        return chances
    fumbled, all_ones = ruleset.read_total(lowest, difficulty, fumbled=True), 1 / prod(pool.sides)
    only_all_ones = isclose(chances[unfumbled], all_ones, abs_tol=_NEGLIGIBLE)
    chances[unfumbled] = 0.0 if only_all_ones else chances[unfumbled] - all_ones
    chances[fumbled] = chances.get(fumbled, 0.0) + all_ones
    return dict(sorted(chances.items(), key=lambda item: item[0].succeeded))


def chance_of_success(ruleset: Ruleset, pool: Pool, difficulty: int) -> float:
    sides, shift, needed = pool.sides, _shift(pool), _lowest_success(ruleset.reader, difficulty)
    if needed > max(1, len(sides) + shift):
        return _reaching(sides, needed - shift)
    return 1 - 1 / prod(sides) if ruleset.rule_of_one_applies(len(sides)) else 1.0


@lru_cache(maxsize=1024)
def _lowest_success(reader: Reader, difficulty: int) -> int:
    # It is the difficulty, except where an edition knows none that low.
    total = max(1, difficulty)
    while not reader(total, difficulty).succeeded:
        total += 1
    return total
