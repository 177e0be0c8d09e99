"""The oddities that have code of their own: weaving, attuning, forging, learning, tightening and favors."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.abilities.operations import FAVORS, FORGES
from rules.abilities.threads import threads_woven
from rules.actors.attitudes import grants_a_favor
from rules.downtime import forging
from rules.messages import msg
from rules.resolution.attempts import Attempt
from rules.resolution.durations import seconds_of
from rules.resolution.events import (
    Affected,
    Gained,
    Noted,
    Woven,
)
from rules.resolution.matrices import attuned
from rules.resolution.progress import Progress
from rules.resolution.state import State
from rules.resolution.verdicts import verdicts_on


def handle(progress: Progress, attempt: Attempt, who: str, handler: str) -> None:
    actor, ability = progress[who], attempt.ability
    if handler == "attune":
        progress.emit(*attuned(actor, who, {target.thing: ability.spell for target in attempt.hit}))
    elif handler == "tighten":
        for target in attempt.hit:
            amount = ability.measure(ability.definition.amount, target.successes)
            aimed_at = (effect for effect in progress[target.who].effects if effect.id == target.thing)
            progress.emit(
                *(Affected(target.who, replace(e, tightened=amount), quietly=True) for e in aimed_at)
            )
    elif handler in FORGES:
        progress.emit(*_forged(progress.state, attempt, handler))
    elif handler in FAVORS:
        progress.emit(*_favors(progress.state, attempt, large=handler == "large_favor"))
    elif handler != "weave":
        progress.emit(*(Gained(handler, target) for target in attempt.hit if target.thing))
    elif spell := actor.profile.ability(ability.spell):
        count = min(threads_woven(actor.ruleset, attempt.successes), actor.room_for_threads(spell))
        progress.emit(
            Woven(who, spell.key, count, actor.threads_in(spell.key) + count, spell.definition.threads)
        )


def _forged(state: State, attempt: Attempt, handler: str) -> Iterator[Gained]:
    ability, lasts = attempt.ability, attempt.ability.definition.lasts
    ends_at = attempt.at + seconds_of(state, attempt, lasts) if lasts else None
    for target in attempt.hit:
        if piece := forging.piece_of(state.actors[target.who].profile, target.thing):
            amount = forging.gain(state.ruleset, ability, piece, FORGES[handler], attempt.successes)
            yield Gained(handler, target, amount, ends_at)


def _favors(state: State, attempt: Attempt, *, large: bool) -> Iterator[Noted]:
    """It follows a failure too, since some favors need no success."""
    won = {target.who: target.successes for target in verdicts_on(state, attempt, attempt.targets)[1]}
    for who in attempt.whom:
        is_granted = grants_a_favor(state.actors[who].attitude, won.get(who, 0), large=large)
        yield Noted(attempt.actor, msg("The favor is granted") if is_granted else msg("The favor is refused"))
