"""One roll's odds as a page shows them, alone or beside the other editions'."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from rules.dice import odds
from rules.dice.rolls import Pool
from rules.dice.success import Reading
from rules.editions.rulesets import Ruleset
from rules.editions.step_dice import EDITIONS
from rules.web.chart import Chart, chart_of
from rules.web.labels import translated
from rules.web.queries import pool_of

_MOST_COUNTS = 5  # Of successes. Better ones are listed with the last.


@dataclass(frozen=True)
class RollOdds:
    edition: str
    pool: Pool
    mean: float
    success: float | None
    levels: dict[str, float]


def odds_of(ruleset: Ruleset, pool: Pool, difficulty: int | None) -> RollOdds:
    if not difficulty:
        return RollOdds(ruleset.name, pool, odds.mean(pool), None, {})
    success = odds.chance_of_success(ruleset, pool, difficulty)
    levels = _listed(odds.reading_chances(ruleset, pool, difficulty))
    return RollOdds(ruleset.name, pool, odds.mean(pool), success, levels)


def _listed(chances: dict[Reading, float]) -> dict[str, float]:
    """Counts of successes have no end, so the list keeps to those around the likeliest."""
    listed = {
        translated(reading.called): chance for reading, chance in chances.items() if not reading.successes
    }
    counts = {reading.successes: chance for reading, chance in chances.items() if reading.successes}
    if not counts:
        return listed
    first = max(1, max(counts, key=counts.__getitem__) - _MOST_COUNTS // 2)
    last = first + _MOST_COUNTS - 1
    for successes, chance in counts.items():
        name = translated(Reading(successes=successes).called)
        if successes >= last:
            name = _("%(count)d or more") % {"count": last}
        elif successes <= first and first > 1:
            name = _("1 to %(count)d successes") % {"count": first}
        listed[name] = listed.get(name, 0.0) + chance
    return listed


def compared(ruleset: Ruleset, asked: dict[str, Any], *, others: bool) -> tuple[list[RollOdds], Chart]:
    """An edition that would roll and read just as an earlier one does is left out."""
    distinct: dict[object, RollOdds] = {}
    for edition in (ruleset, *(EDITIONS.values() if others else ())):
        roll_odds = odds_of(edition, pool_of(edition, **asked), asked.get("difficulty"))
        distinct.setdefault((roll_odds.pool.dice, edition.reader, roll_odds.success), roll_odds)
    compared_odds = list(distinct.values())
    return compared_odds, chart_of([roll_odds.pool for roll_odds in compared_odds], asked.get("difficulty"))
