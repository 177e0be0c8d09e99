"""When a resting hero makes recovery tests, and whether sleep heals a wound."""

from rules.rulesets import Ruleset
from rules.time import HOUR, next_dawn


def test_times(start: int, seconds: int, *, ready_in: int, tests_left: int) -> list[int]:
    """An hour apart. Only today's are used, so that nobody wakes to find the new day's spent."""
    end = min(start + seconds + 1, next_dawn(start))
    return list(range(start + ready_in, end, HOUR))[:tests_left]


def why_no_wound_heals(ruleset: Ruleset, *, damage: int, tests_left: int) -> str | None:
    """Asked on waking from a night's sleep."""
    if ruleset.sleep_needs_full_health and damage:
        return "damage is left"
    if ruleset.sleep_needs_full_health and not tests_left:
        return "no recovery test is left for it"
    return None
