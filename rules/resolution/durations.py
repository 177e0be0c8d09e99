"""When an effect ends."""

from msgspec.structs import replace

from rules.abilities.amounts import Duration
from rules.abilities.effects import Effect
from rules.downtime.time import DAY, HOUR, MINUTE
from rules.resolution.attempts import Attempt, Target
from rules.resolution.state import State

UNIT_SECONDS = {"minutes": MINUTE, "hours": HOUR, "days": DAY, "weeks": 7 * DAY, "months": 30 * DAY}


def seconds_of(state: State, attempt: Attempt, span: Duration) -> int:
    count = span.of(attempt.ability.user_rank, attempt.successes, attempt.total)
    return count * UNIT_SECONDS.get(span.unit, state.ruleset.round_seconds)


def _length_of(
    attempt: Attempt, lasts: Duration | None, target: Target | None = None
) -> tuple[int, str] | None:
    if not (duration := lasts or attempt.ability.definition.lasts):
        return None
    successes = target.successes if target else attempt.successes
    count = duration.of(attempt.ability.user_rank, successes, attempt.total, target.margin if target else 0)
    if lasts and attempt.ability.definition.lasts:  # What was bought lengthens only the entry's own.
        return count, duration.unit
    return count + attempt.extra("duration"), "minutes" if attempt.extra("minutes") else duration.unit


def with_end(
    state: State, attempt: Attempt, effect: Effect, lasts: Duration | None, target: Target | None
) -> Effect:
    duration = lasts or attempt.ability.definition.lasts
    if duration and duration.or_while_wounded and target and target.wound:
        return replace(effect, wound=target.wound)
    if not (length := _length_of(attempt, lasts, target)):
        return effect
    count, unit = length
    if unit in UNIT_SECONDS:
        piles_up = any(part.stacks for part in effect.parts)
        return replace(
            effect,
            ends_at=max(attempt.at, attempt.counts_from * piles_up) + max(1, count * UNIT_SECONDS[unit]),
        )
    return for_rounds(state, effect, count, attempt.at)


def for_rounds(state: State, effect: Effect, rounds: int, at: int) -> Effect:
    """The round under way does not count."""
    if state.counts_rounds:
        return replace(effect, last_round=max(1, state.round + rounds))
    return replace(effect, ends_at=at + max(1, rounds) * state.ruleset.round_seconds)
