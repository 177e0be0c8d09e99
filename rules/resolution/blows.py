"""Damage landing: armor, wounds, stun, and the knockdown tests that follow."""

import dataclasses

from msgspec.structs import replace

from rules.abilities.effects import Effect
from rules.abilities.operations import Damage, knocks_down, takes_the_effect_step
from rules.abilities.parts import Part, PartKind
from rules.abilities.schema import Trigger
from rules.abilities.terms import Resisted, Scope, Stat, Tally
from rules.actors.attributes import Attribute
from rules.actors.state import ActorState
from rules.dice.modifiers import Figure
from rules.messages import msg, word
from rules.resolution import checks, endings, resistance, tags
from rules.resolution.attempts import Attempt, Stage, Target, Task
from rules.resolution.damage import Hit, knockdown_difficulty, resolve_hit
from rules.resolution.durations import for_rounds
from rules.resolution.effects import effect_id, measure_for
from rules.resolution.events import Affected, Event, Fell, Hurt, Immune, Judged, Noted, ShieldShattered
from rules.resolution.progress import Handling, Progress
from rules.resolution.questions import Purpose, Question, to_roll
from rules.resolution.state import State


def begin_to_land(progress: Progress, task: Task, amount: int) -> None:
    """First, whoever it would harm may soften it."""
    landing = Task(
        Stage.LANDING, task.attempt, "", task.operations, task.is_main, count=amount, earlier=task.roll
    )
    offers = [
        Task(
            Stage.REACTION,
            replace(task.attempt, hit=(replace(target, taken=taken),)),
            target.who,
            trigger=Trigger.DAMAGED,
            parent=len(progress.stack),
        )
        for target in task.attempt.hit
        if progress[target.who].able.triggered_by(Trigger.DAMAGED)
        and _damage(task).on == "target"
        and (taken := _hit(progress.state, landing, target).taken)
    ]
    progress.push(*offers, landing)


def _damage(task: Task) -> Damage:
    op = task.operations[0]
    assert isinstance(op, Damage)
    return op


def _is_meant_to(state: State, task: Task, how: str) -> bool:
    return takes_the_effect_step(_damage(task)) and checks.is_meant_to(state, task.attempt, how)


def _hit(state: State, task: Task, target: Target) -> Hit:
    attempt, op, actor = task.attempt, _damage(task), state.actors[target.who]
    amount, resisted = task.count, op.resisted or attempt.ability.definition.resisted
    if op.points == "threshold":
        amount = actor.stat(Stat.WOUND_THRESHOLD).value if actor.has(Stat.WOUND_THRESHOLD) else 0
    elif op.points == "death":
        amount = max(0, actor.stat(Stat.DEATH).value - actor.damage) if actor.has(Stat.DEATH) else 0
    elif op.points == "taken":
        amount = target.taken
    elif op.points is not None:
        amount = measure_for(attempt, target)(op.points)
    is_main = takes_the_effect_step(op)
    hit = resolve_hit(
        actor,
        amount,
        checks.resisted_by(state, attempt, target, resisted) if is_main else resisted,
        attempt.rulings.taken if is_main else None,
        stuns=_is_meant_to(state, task, "stuns"),
        against=tags.aimed_at(state, attempt, target.who),
        softened=target.softened,
    )
    if op.wounds is None:
        return hit
    wounds = measure_for(attempt, target)(op.wounds) + attempt.extra("amount:wounds")
    return dataclasses.replace(hit, wounded=max(0, wounds))


def _land(progress: Progress, task: Task) -> None:
    """The attempt then knows what each target took."""
    attempt, state, op, roll = task.attempt, progress.state, _damage(task), task.earlier
    first = next(iter(attempt.hit), Target(""))
    own = (replace(first, who=attempt.actor, softened=0),) if attempt.actor else ()
    hits = {target: _hit(state, task, target) for target in (own if op.on == "user" else attempt.hit)}
    following: list[Task] = []
    if _is_meant_to(state, task, "topples"):
        against = {
            t.who: Figure(word("Damage less armor"), hit.taken) for t, hit in hits.items() if hit.taken
        }
        following = toppled(progress, attempt, against)
    elif _is_meant_to(state, task, "shatters"):
        progress.emit(*(_shattered(state, target.who, task.count) for target in hits))
    else:
        step = roll.pool.step.value if roll and roll.pool.step else None
        following = [
            one for target, hit in hits.items() for one in _hurt(progress, task, target.who, hit, step)
        ]
        struck = (
            replace(t, softened=0, taken=hit.taken, wound=progress[t.who].wounds if hit.wounded else 0)
            for t, hit in hits.items()
        )
        if op.on == "target":
            attempt = replace(attempt, hit=tuple(struck), exploded=bool(roll and roll.exploded))
    progress.push(*following, Task(Stage.EFFECTS, attempt, "", task.operations[1:], task.is_main))


def _hurt(progress: Progress, task: Task, who: str, hit: Hit, step: int | None) -> list[Task]:
    before, attempt = progress[who], task.attempt
    progress.emit(Hurt(who, hit))
    if hit.stuns and hit.taken:
        progress.emit(_stunned(progress, attempt, who))
    if hit.stuns and before.ruleset.stun_harries and before.reaches(Stat.WOUND_THRESHOLD, hit.taken):
        reeling = Effect(
            word("Reeling"), (Part(PartKind.STATE, "harried"),), effect_id(attempt, who, "reels")
        )
        progress.emit(Affected(who, for_rounds(progress.state, reeling, 0, attempt.at), attempt.actor))
    difficulty = None if _has_its_own_test(attempt) else knockdown_difficulty(before, hit, step)
    knockdown = [_knockdown_test(progress.state, attempt, who, difficulty)] if difficulty else []
    is_strain = (_damage(task).resisted or attempt.ability.definition.resisted) is Resisted.STRAIN
    is_blow = hit.taken and not is_strain
    return [*knockdown, *(endings.by_harm(progress, attempt, who, hit) if is_blow else ())]


def _shattered(state: State, who: str, damage: int) -> Event:
    threshold = state.actors[who].profile.shatter_threshold
    if threshold is None:
        return Immune(who, msg("shield with a shatter threshold"))
    threshold += state.actors[who].tally(Tally.SHATTER_THRESHOLD)
    return ShieldShattered(who) if damage >= threshold else Noted(who, msg("The shield holds"))


def _has_its_own_test(attempt: Attempt) -> bool:
    """One blow calls for one knockdown test."""
    written = (
        op for one in (attempt.ability, *attempt.boosts, *attempt.riders) for op in one.definition.effects
    )
    return any(map(knocks_down, written))


def _stunned(progress: Progress, attempt: Attempt, who: str) -> Affected:
    """The first recovery test after stun damage adds the Willpower step."""
    willpower = progress[who].profile.ability(Attribute.WILLPOWER)
    part = Part(PartKind.ADD, Scope.RECOVERY, willpower.step.value if willpower and willpower.step else 0)
    return Affected(
        who, Effect(word("Stunned"), (part,), effect_id(attempt, who, "stun"), once=True), attempt.actor
    )


def toppled(progress: Progress, attempt: Attempt, against: dict[str, Figure]) -> list[Task]:
    progress.emit(
        *(Immune(who, msg("knockdown step")) for who in against if not progress[who].profile.knockdown)
    )
    return [_knockdown_test(progress.state, attempt, who, difficulty) for who, difficulty in against.items()]


def _knockdown_test(state: State, attempt: Attempt, who: str, difficulty: Figure) -> Task:
    harder = (
        checks.user_of(state, attempt).steps_for(Tally.TOPPLING, attempt.ability.gear)
        if attempt.actor
        else ()
    )
    return Task(Stage.KNOCKDOWN, attempt, who, difficulty=difficulty.plus(*harder))


def _ask(state: State, task: Task) -> Question | None:
    actor = state.actors[task.who]
    if not (actor.can_fall and actor.can_act and task.difficulty and task.difficulty.value):
        return None
    option = checks.option_for(actor, actor.reflex(Scope.KNOCKDOWN), Scope.KNOCKDOWN, msg("Knockdown"))
    if (rider := state.rider_of(task.who)) and _steadies_the_mount(own := state.actors[rider]):
        name = msg("{roll}, for the mount", roll=option.name)
        steadied = checks.option_for(own, own.reflex(Scope.KNOCKDOWN), Scope.KNOCKDOWN, name)
        if steadied.step > option.step:
            return to_roll(Purpose.KNOCKDOWN, rider, steadied, task.difficulty)
    return to_roll(Purpose.KNOCKDOWN, task.who, option, task.difficulty)


def _steadies_the_mount(rider: ActorState) -> bool:
    declared = (one.definition for effect in rider.effects if (one := rider.profile.ability(effect.stance)))
    return any(one.serves != "user" and one.can_stand_in_for(Scope.KNOCKDOWN) for one in declared)


def _knockdown(progress: Progress, task: Task) -> None:
    if task.roll and task.difficulty:
        reading = progress.state.ruleset.read(task.roll, task.difficulty.value)
        progress.emit(Judged(task.attempt, Purpose.KNOCKDOWN, task.who, task.who, task.difficulty, reading))
        if not reading.succeeded:
            progress.emit(Fell(task.who))
        progress.push(*resistance.what_follows(task, succeeded=reading.succeeded))


STAGES = {Stage.LANDING: Handling(_land), Stage.KNOCKDOWN: Handling(_knockdown, _ask)}
