"""The things that editions choose between. A ruleset picks one of each."""

from dataclasses import dataclass
from enum import StrEnum


class Knockdown(StrEnum):
    DAMAGE_STEP = "damage_step"  # On a wound, against the attacker's damage step.
    ON_A_WOUND = "on_a_wound"  # On a wound, against damage − threshold + 3.
    FIVE_OVER = "five_over"  # At threshold + 5 or more, against damage − threshold.


class KarmaPool(StrEnum):
    FIXED = "fixed"
    BY_RACE = "by_race"
    BY_RITUAL = "by_ritual"
    BY_CIRCLE = "by_circle"


class KarmaOn(StrEnum):
    ANY_ROLL = "any_roll"
    DISCIPLINE_TALENTS = "discipline_talents"
    TALENTS = "talents"


class Durability(StrEnum):
    NONE = "none"
    TALENT = "talent"
    BY_CIRCLE = "by_circle"


class Weaving(StrEnum):
    ONE = "one"
    EXCELLENT_ADDS_ONE = "excellent_adds_one"
    EACH_SUCCESS = "each_success"


class NextCircle(StrEnum):
    COUNT_OF_TALENTS = "count_of_talents"  # Circle N: N + 3 talents at rank N, one from circle N − 1.
    DISCIPLINE_TALENTS = "discipline_talents"  # Every discipline talent of earlier circles at rank N.


@dataclass(frozen=True)
class Creation:
    points: int
    point_table: str
    from_race_values: bool  # Points change the race's values; otherwise the race modifies what was bought.
    skills: tuple[tuple[str, int], ...]  # Ranks that must go to a named skill.
    free_skill_ranks: int
    talent_ranks: int = 8
    highest_rank: int = 3
    silver: int = 120


@dataclass(frozen=True)
class Advancement:
    attribute_prices: tuple[int, ...]
    next_circle: NextCircle
    spells_cost_legend: bool = False
    ritual_refills: bool = False  # Otherwise it buys up to its rank in points, at the race's price.
    highest_skill_rank: int = 10
    by_tiers: bool = False  # Fourth Edition's prices for skills, further disciplines and Versatility.
    limits_thread_ranks: bool = True  # To the rank in Thread Weaving, as their number always is.
    knack_ease: int = 0  # So many ranks fewer are needed in a discipline talent.
    knacks_cost_a_first_rank: bool = False  # Of their talent. Otherwise, the rank that they need.
    teachers_fee: int = 10  # Silver a week, for each rank of a skill.
    circle_days: int = 5
    initiates_by_talent: bool = False  # A new discipline takes forty hours for each of its first talents.
