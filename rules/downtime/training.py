"""The days and silver that training takes. Where an edition has no figure, it has Fourth Edition's."""

from dataclasses import dataclass

from rules.editions.options import Advancement

WEEK = 7
_WORKING_WEEK = 5  # Forty hours, at eight a day.
_CIRCLE_FEES = (200, 300, 500, 800, 1000, 1500, 2000, 2500, 3500, 5000, 7500, 10_000, 15_000, 20_000)
_WEEKS_AFTER_A_SKILL = (2, 3, 5, 8, 13, 21, 34, 55, 89)


@dataclass(frozen=True)
class Effort:
    days: int
    silver: int = 0
    pause: int = 0  # Days before the same can be raised again.


TALENT = Effort(1)


def skill(advancement: Advancement, rank: int) -> Effort:
    """A week for each rank, with a teacher of just that rank."""
    pause = _WEEKS_AFTER_A_SKILL[rank - 1] if rank <= len(_WEEKS_AFTER_A_SKILL) else 0
    return Effort(rank * WEEK, advancement.teachers_fee * rank * rank, pause * WEEK)


def attribute(step: int) -> Effort:
    """`step` is that of the new value."""
    return Effort(step, 10 * step * step, (step + 1) * WEEK)


def circle(advancement: Advancement, circle: int) -> Effort:
    return Effort(advancement.circle_days, _circle_fee(circle))


def _circle_fee(circle: int) -> int:
    return _CIRCLE_FEES[max(0, circle - 2)]


def discipline(advancement: Advancement, first_talents: int) -> Effort:
    return Effort(_WORKING_WEEK * (max(1, first_talents) if advancement.initiates_by_talent else 1))


def spell(circle: int) -> Effort:
    return Effort(1, 100 * circle)


def knack(advancement: Advancement, needed_rank: int, circle: int) -> Effort:
    """Where knacks are taught along with a circle, they add a tenth to its fee, and no time."""
    if advancement.knacks_cost_a_first_rank:
        return Effort(0, _circle_fee(circle) // 10)
    return Effort(needed_rank, 50 * needed_rank)
