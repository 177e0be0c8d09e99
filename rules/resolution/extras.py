"""What extra threads and extra successes buy, and who is in an area."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.abilities.schema import AT_WEAPONS, DEFENSES, Aim, Extra, Trigger
from rules.abilities.summary import extra_in_words
from rules.actors.state import Status
from rules.limits import MAX_RADIUS
from rules.messages import Message, Text, msg, plural, word
from rules.resolution import checks, verdicts
from rules.resolution.attempts import Attempt, Bought, Stage, Target, Task
from rules.resolution.events import Affected, Chose, Noted
from rules.resolution.progress import Handling, Progress
from rules.resolution.questions import Option, Purpose, Question
from rules.resolution.state import State


def _in_words(state: State, attempt: Attempt, extra: Extra) -> Text:
    return extra_in_words(extra, attempt.ability.definition, state.ruleset, attempt.ability)


def _ask_which(state: State, task: Task, extras: tuple[Extra, ...], name: Message) -> Question | None:
    if len(extras) < 2 or not task.count:
        return None
    options = tuple(Option(extra.key, _in_words(state, task.attempt, extra)) for extra in extras)
    return Question(
        Purpose.CHOICE,
        task.attempt.actor,
        name,
        options,
        (options[0].key,),
        is_own=not task.attempt.is_nested,
    )


def _buy(progress: Progress, task: Task, extras: tuple[Extra, ...], source: str) -> Task:
    """Where there is no choice, all go to the one use at once."""
    attempt, count = task.attempt, 1 if task.chosen else task.count
    assert attempt.actor
    extra = next((extra for extra in extras if (extra.key,) == task.chosen), extras[0])
    by = attempt.ability.measure(extra.by) * count
    bought = msg(
        "{source}: {what}",
        source=Message(source),
        what=_in_words(progress.state, attempt, replace(extra, by=by)),
    )
    progress.emit(Chose(attempt.actor, bought, attempt.hit))
    attempt = replace(attempt, bought=(*attempt.bought, Bought(extra.key, by, source)))
    return Task(task.stage, attempt, count=task.count - count)


def _ask_thread(state: State, task: Task) -> Question | None:
    extras = task.attempt.ability.definition.extra_threads
    return _ask_which(state, task, extras, msg("What does an extra thread buy?"))


def _thread(progress: Progress, task: Task) -> None:
    attempt = task.attempt
    if task.count and (extras := attempt.ability.definition.extra_threads):
        progress.push(_buy(progress, task, extras, word("Extra threads")))
        return
    if task.count:
        unspent = plural(
            "{count} extra thread is in it: the table picks what for",
            "{count} extra threads are in it: the table picks what for",
            task.count,
        )
        progress.emit(Noted(attempt.actor, unspent))
    progress.push(verdicts.aim(progress.state, _widened(progress.state, attempt)))


def _widened(state: State, attempt: Attempt) -> Attempt:
    """An area on a map grows by what the threads bought, unless it was placed that wide."""
    placed, usual, field = attempt.area, attempt.ability.definition.radius, state.field
    bought = attempt.extra("area")
    if not (placed and usual and field and bought and usual + bought > placed.radius):
        return attempt
    area = replace(placed, radius=min(MAX_RADIUS, usual + bought))
    known = {*attempt.whom, *field.inside(placed)}
    more = (who for who in field.inside(area) if who not in known)
    living = (Target(who) for who in more if state.actors[who].status is not Status.DEAD)
    return replace(attempt, area=area, targets=(*attempt.targets, *living))


def _for_successes(state: State, attempt: Attempt) -> tuple[Extra, ...]:
    extras = attempt.ability.definition.extra_successes
    if verdicts.hits_only_the_unseen(state, attempt):  # A longer zone would show that somebody is there.
        return tuple(extra for extra in extras if extra.buys == "effect")
    return extras


def _ask_extra_success(state: State, task: Task) -> Question | None:
    extras = _for_successes(state, task.attempt)
    return _ask_which(state, task, extras, msg("What does an extra success buy?"))


def _extra_success(progress: Progress, task: Task) -> None:
    if task.count and (extras := _for_successes(progress.state, task.attempt)):
        progress.push(_buy(progress, task, extras, checks.EXTRA_SUCCESSES))
    else:
        progress.push(Task(Stage.FURTHER, task.attempt))


def _ask_area(state: State, task: Task) -> Question | None:
    attempt = task.attempt
    is_zone = attempt.ability.definition.aim is Aim.AREA
    own_side = state.actors[attempt.actor].side if attempt.actor else None
    options = tuple(
        Option(who, actor.name)
        for who, actor in state.actors.items()
        if actor.is_fighting and actor.status is not Status.DEAD and (is_zone or actor.side != own_side)
    )
    name = msg("Who is inside {area}?", area=attempt.ability.called) if is_zone else msg("Who is adjacent?")
    last = tuple(option.key for option in options if option.key in attempt.whom)
    return Question(Purpose.AREA, None, name, options, last, declining=msg("Nobody")) if options else None


def _area(progress: Progress, task: Task) -> None:
    inside = task.chosen or ()
    attempt = replace(
        task.attempt, targets=tuple(Target(who, successes=task.attempt.successes) for who in inside)
    )
    for zone in progress[task.who].effects if attempt.effect else ():
        if zone.id == attempt.effect and zone.inside != inside:
            progress.emit(Affected(task.who, replace(zone, inside=inside), quietly=True))
    progress.push(Task(Stage.TEST, attempt))


def _candidates(state: State, attempt: Attempt) -> Iterator[tuple[Target, Option]]:
    assert attempt.actor
    user, aim = state.actors[attempt.actor], attempt.ability.definition.aim
    taken = {(target.who, target.thing) for target in attempt.targets}
    for who, actor in state.actors.items():
        if not actor.is_fighting or actor.status is Status.DEAD or (user.owner and not state.is_in_view(who)):
            continue
        name, is_ally = actor.public_name if user.owner else actor.name, actor.side == user.side
        if aim in AT_WEAPONS:
            for weapon in actor.profile.weapons if is_ally and (actor.owner or not user.owner) else ():
                if (who, weapon.id) not in taken:
                    called = msg("{name}'s {thing}", name=name, thing=weapon.called)
                    yield Target(who, weapon.id, weapon.name), Option(f"{who}/{weapon.id}", called)
        elif (who, "") not in taken and (aim is Aim.ANYONE or is_ally is (aim is Aim.ALLY)):
            yield Target(who), Option(who, name)


def _has_room(attempt: Attempt) -> bool:
    return len(attempt.targets) < attempt.ability.most_targets + attempt.extra("targets")


def _ask_further(state: State, task: Task) -> Question | None:
    attempt = task.attempt
    if attempt.further or not _has_room(attempt) or not attempt.extra("targets"):
        return None
    options = tuple(option for _, option in _candidates(state, attempt))
    name = msg("Another target for {ability}?", ability=attempt.ability.called)
    return (
        Question(
            Purpose.CHOICE,
            attempt.actor,
            name,
            options,
            declining=msg("No more"),
            is_own=not attempt.is_nested,
        )
        if options
        else None
    )


def _further(progress: Progress, task: Task) -> None:
    attempt, target = task.attempt, None
    if attempt.further and _has_room(attempt):
        target, attempt = Target(attempt.further[0]), replace(attempt, further=attempt.further[1:])
    elif task.chosen:
        picked = (one for one, option in _candidates(progress.state, attempt) if option.key in task.chosen)
        target = next(picked, None)
    if target:
        attempt = replace(attempt, targets=(*attempt.targets, target))
        judged, hit, _ = verdicts.verdicts_on(progress.state, attempt, (target,))
        progress.emit(*judged)
        progress.push(Task(Stage.FURTHER, replace(attempt, hit=attempt.hit + hit)))
        return
    if attempt.further:
        beyond = plural(
            "It doesn't reach {count} more target",
            "It doesn't reach {count} more targets",
            len(attempt.further),
        )
        progress.emit(Noted(attempt.actor, beyond))
    after = len(progress.stack)
    offers = (
        Task(
            Stage.REACTION,
            attempt,
            who,
            trigger=Trigger.HIT,
            parent=after,
            protects=one.who * (who != one.who),
        )
        for one in attempt.hit
        for who in (one.who, progress.state.rider_of(one.who))
        if who and progress[who].able.triggered_by(Trigger.HIT) and who != attempt.actor and not one.thing
    )
    is_felt = attempt.ability.definition.against in DEFENSES and not attempt.ability.definition.secret
    progress.push(*(offers if is_felt else ()), Task(Stage.MANEUVER, attempt))


STAGES = {
    Stage.THREAD: Handling(_thread, _ask_thread),
    Stage.AREA: Handling(_area, _ask_area),
    Stage.EXTRA_SUCCESS: Handling(_extra_success, _ask_extra_success),
    Stage.FURTHER: Handling(_further, _ask_further),
}
