"""What lasting effects do as rounds begin, and as time passes."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.abilities.effects import Effect, alike
from rules.abilities.operations import End
from rules.actors.state import Status
from rules.downtime.time import MINUTE
from rules.resolution import matrices
from rules.resolution.attempts import Attempt, Bought, Stage, Target, Task
from rules.resolution.effects import harms_its_bearer
from rules.resolution.events import Began, Ended, Event, Repeated
from rules.resolution.progress import Handling, Progress
from rules.resolution.state import State

_MOST_PLAYED_OUT = 100  # Rounds.
_SOON = 10 * MINUTE  # Nobody moves the clock by less.


def _repeating(state: State, who: str) -> list[Effect]:
    """The same effect twice acts once, but each dose of a poison takes its course."""
    groups = alike(effect for effect in state.actors[who].effects if effect.repeats)
    return [effect for same in groups for effect in (same if same[-1].due else same[-1:])]


def _once_more(state: State, who: str, effect: Effect, cause: str, at: int) -> Task:
    assert effect.repeats
    # A zone can outlast the fight of those who were in it.
    whom = [one for one in effect.inside if one in state.actors] if effect.is_zone else [who]
    attempt = Attempt(
        effect.repeats,
        None,
        tuple(Target(one, successes=effect.successes) for one in whom),
        f"{cause} {effect.id} {at}",
        at,
        effect=effect.id,
        cause=tuple(sorted(state.actors[who].tags)) if effect.is_zone else (),
        counts_from=max(effect.due, default=0),
        total=effect.total,
        successes=effect.successes,
    )
    return Task(Stage.REPEAT, attempt, who)


def _due(state: State, who: str, effect: Effect, cause: str, until: int) -> list[Task]:
    return [_once_more(state, who, effect, cause, at) for at in effect.still_due if at <= until]


def as_a_round_ends(state: State) -> list[Event]:
    return [event for who, actor in state.actors.items() for event in matrices.lapsed(actor, who)]


def as_a_round_begins(state: State, cause: str) -> Iterator[Task]:
    """Each is a stack of its own, so that nobody waits for another's roll."""
    for who, actor in state.actors.items():
        for effect in _repeating(state, who):
            if effect.due:
                yield from _due(state, who, effect, cause, state.clock)
            elif actor.is_fighting or effect.is_zone:  # A zone stays when its caster leaves.
                yield _once_more(state, who, effect, cause, state.clock)


def as_time_has_passed(state: State, cause: str) -> Iterator[list[Task]]:
    """For each poison or disease, the tests that have fallen due."""
    for who in state.actors:
        yield from filter(None, (_due(state, who, one, cause, state.clock) for one in _repeating(state, who)))


def played_out(state: State, who: str, effect: Effect, cause: str) -> list[Task]:
    """Where no more rounds will be counted, what burns or poisons does all that it has left at once."""
    if effect.due:
        return _due(state, who, effect, cause, state.clock + _SOON - 1)
    if not (effect.repeats and harms_its_bearer(effect)):
        return []
    seconds = state.ruleset.round_seconds
    if effect.last_round:
        rounds = effect.last_round - state.round
    elif effect.ends_at is not None:
        rounds = (effect.ends_at - state.clock) // seconds
    else:
        return []
    times = (state.clock + seconds * (index + 1) for index in range(min(rounds, _MOST_PLAYED_OUT)))
    over = Attempt(effect.repeats, None, hit=(Target(who),), effect=effect.id)
    again = (_once_more(state, who, effect, cause, at) for at in times)
    return [*again, Task(Stage.EFFECTS, over, operations=(End("itself"),))]


def as_the_fight_ends(state: State, cause: str) -> Iterator[Task]:
    for who, actor in state.actors.items():
        for effect in _repeating(state, who) if actor.is_fighting else ():
            yield from played_out(state, who, effect, cause) if effect.last_round or effect.due else ()


def _repeat(progress: Progress, task: Task) -> None:
    attempt, bearer = task.attempt, progress[task.who]
    effect = next((effect for effect in bearer.effects if effect.id == attempt.effect), None)
    if not effect or (bearer.status is Status.DEAD and not effect.is_zone):
        return
    if effect.due and attempt.at not in effect.still_due:  # It has been dealt with while this waited.
        return
    if effect.grows:  # Not by the clock, which also moves while no rounds are played.
        attempt = replace(
            attempt, bought=(Bought("effect", effect.grows * (effect.played + 1), effect.name),)
        )
        task = replace(task, attempt=attempt)
    again = (
        _in_the_zone(progress.state, task, effect) if effect.is_zone else Task(Stage.TEST, attempt, task.who)
    )
    progress.emit(Began(again.attempt))
    if effect.still_due[1:] or (effect.grows and not effect.due):
        progress.emit(Repeated(task.who, effect))
    elif effect.due:
        progress.emit(Ended(task.who, effect, quietly=True))
    progress.push(again)


def _in_the_zone(state: State, task: Task, zone: Effect) -> Task:
    """The GM is asked unless the map shows where everyone is."""
    attempt, field = task.attempt, state.field
    if not (field and zone.area and zone.area.map == field.map):
        return Task(Stage.AREA, attempt, task.who)
    living = [
        who for who, actor in state.actors.items() if actor.is_fighting and actor.status is not Status.DEAD
    ]
    unplaced = [who for who in living if who not in field.tokens]
    caught = {*field.inside(zone.area), *(who for who in unplaced if who in zone.inside)}
    inside = tuple(who for who in living if who in caught)
    attempt = replace(attempt, targets=tuple(Target(who, successes=zone.successes) for who in inside))
    return Task(Stage.AREA, attempt, task.who, chosen=None if unplaced else inside)


STAGES = {Stage.REPEAT: Handling(_repeat)}
