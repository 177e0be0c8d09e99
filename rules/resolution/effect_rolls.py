"""The roll of damage, healing or an effect test."""

from msgspec.structs import replace

from rules.abilities import operations as ops
from rules.abilities.schema import AT_SEVERAL, Against
from rules.dice.modifiers import Figure, Modifier
from rules.dice.rolls import Roll
from rules.messages import msg, word
from rules.resolution import blows, checks, costs, healing
from rules.resolution.attempts import Attempt, Stage, Task
from rules.resolution.effects import measure_for
from rules.resolution.events import Judged
from rules.resolution.progress import Handling, Progress
from rules.resolution.questions import Option, Purpose, Question, to_roll
from rules.resolution.state import State
from rules.resolution.verdicts import hits_only_the_unseen


def _rest(task: Task) -> Task:
    return Task(Stage.EFFECTS, task.attempt, operations=task.operations[1:], is_main=task.is_main)


def begin(progress: Progress, task: Task) -> None:
    """The operation is the task's first."""
    attempt, state, op = task.attempt, progress.state, task.operations[0]
    is_for_targets = op == ops.Heal() or (isinstance(op, ops.Damage) and op.on == "target")
    topples = ops.takes_the_effect_step(op) and checks.is_meant_to(state, attempt, "topples")
    is_empty = is_for_targets and attempt.ability.definition.aim in AT_SEVERAL and not attempt.hit
    feeds_a_zone = ops.takes_the_effect_step(op) and attempt.ability.definition.first(ops.Repeat)
    if feeds_a_zone and (is_empty or hits_only_the_unseen(state, attempt)):
        progress.emit(*costs.of_effect_step(state, attempt))  # The zone keeps what was put in.
    if is_empty:
        progress.push(_rest(task))
    elif topples and state.ruleset.topples_against_the_attack:
        against = {one.who: Figure(word("The attack"), attempt.total) for one in attempt.hit}
        progress.push(*blows.toppled(progress, attempt, against), _rest(task))
    else:
        progress.push(replace(task, stage=Stage.EFFECT_ROLL))


def _ask(state: State, task: Task) -> Question | None:
    attempt, op = task.attempt, task.operations[0]
    ability, is_own = attempt.ability, not (attempt.is_nested or attempt.effect)
    if isinstance(op, ops.Damage) and op.step is not None:
        step = Figure(ability.name, measure_for(attempt)(op.step))
        others = (one for one in ability.definition.operations if isinstance(one, ops.Damage))
        if op.on == "target" and not any(map(ops.takes_the_effect_step, others)):
            step = step.plus(Modifier(word("More"), attempt.extra("effect"), passing=True))
        return to_roll(
            Purpose.EFFECT, attempt.actor, Option(ability.key, msg("Damage"), state.ruleset.pool(step))
        )
    if not (ability.effect_step and ops.takes_the_effect_step(op)):
        return None
    # An operation inside another is rolled as if it were the ability's only one.
    alone = replace(ability, definition=replace(ability.definition, effects=(op,)))
    option = checks.effect_option(state, replace(attempt, ability=alone))
    return to_roll(Purpose.EFFECT, attempt.actor, option, own=is_own)


def _rolled(progress: Progress, task: Task) -> None:
    attempt, op = task.attempt, task.operations[0]
    total = task.roll.total if task.roll else attempt.total
    if isinstance(op, ops.Damage):
        blows.begin_to_land(progress, task, total)
        return
    progress.push(_rest(task))
    if isinstance(op, ops.Heal):
        for target in attempt.hit:
            progress.emit(*healing.healed(progress[target.who], target, op, total))
    elif isinstance(op, ops.EffectTest):
        _effect_test(progress, replace(attempt, total=total), op, task.roll)


def _effect_test(progress: Progress, attempt: Attempt, op: ops.EffectTest, roll: Roll | None) -> None:
    state, hit = progress.state, []
    if op.against != "nothing":
        for target in attempt.hit:
            if roll and (difficulty := checks.usual_difficulty(state, attempt, target, Against(op.against))):
                reading, who = state.ruleset.read(roll, difficulty.value), target.who
                progress.emit(Judged(attempt, Purpose.EFFECT, attempt.actor or who, who, difficulty, reading))
                if reading.succeeded:
                    hit.append(replace(target, successes=reading.count, margin=roll.total - difficulty.value))
        if not hit:
            return
        attempt = replace(attempt, hit=tuple(hit), successes=min(one.successes for one in hit))
    progress.push(Task(Stage.EFFECTS, attempt, operations=op.effects))


STAGES = {Stage.EFFECT_ROLL: Handling(_rolled, _ask)}
