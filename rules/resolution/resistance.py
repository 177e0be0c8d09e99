"""The tests that an ability makes its target roll."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.abilities.ability import Ability
from rules.abilities.operations import Test
from rules.abilities.schema import Against, Trigger
from rules.abilities.terms import Stat
from rules.actors.state import Check, Habit, Status, test_of
from rules.dice.modifiers import Figure, Modifier
from rules.messages import Message, msg, word
from rules.resolution import checks, tags
from rules.resolution.attempts import Attempt, Stage, Target, Task
from rules.resolution.damage import knockdown_after
from rules.resolution.effects import measure_for
from rules.resolution.events import Judged
from rules.resolution.progress import Handling, Progress
from rules.resolution.questions import Option, Purpose, Question, to_roll
from rules.resolution.state import State
from rules.resolution.verdicts import left_to_the_gm


def tests(state: State, attempt: Attempt, op: Test) -> Iterator[Task]:
    own = (Target(attempt.actor),) if attempt.actor else ()
    riders = (Target(rider) for one in attempt.hit if (rider := state.rider_of(one.who)))
    for target in own if op.on == "user" else riders if op.on == "rider" else attempt.hit:
        harder = Modifier(attempt.ability.name, measure_for(attempt, target)(op.harder))
        if op.against == "number":
            difficulty = Figure(harder.source, harder.amount)
        elif usual := _difficulty(state, attempt, target, op):
            difficulty = usual.plus(harder, *(() if op.roll else attempt.toppling))
        else:
            continue
        stage, cause = Stage.RESIST if op.roll else Stage.KNOCKDOWN, replace(attempt, hit=(target,))
        yield Task(stage, cause, target.who, (op,), difficulty=difficulty)


def _difficulty(state: State, attempt: Attempt, target: Target, op: Test) -> Figure | None:
    ability, effect_step = attempt.ability, checks.lasting_effect_step(attempt)
    actor = state.actors[target.who]
    if op.against == "toughness":
        return checks.usual_difficulty(state, attempt, next(iter(attempt.hit), None), Against.TOUGHNESS)
    if op.against == "wound":
        return (
            knockdown_after(actor, target.taken, effect_step.value if effect_step else None)
            if target.wound
            else None
        )
    threshold = actor.stat(Stat.WOUND_THRESHOLD).value if actor.has(Stat.WOUND_THRESHOLD) else target.taken
    source, value = {
        "step": (ability.name, ability.step.value if ability.step else ability.user_rank),
        "effect_step": (ability.name, effect_step.value if effect_step else 0),
        "result": (word("The attack"), attempt.total),
        "damage": (word("Damage dealt"), target.taken),
        "over_threshold": (word("Damage over the threshold"), target.taken - threshold),
        "value_step": (ability.name, actor.ruleset.attribute(attempt.total).step),
    }[op.against]
    return Figure(source, value, floor=0)


def _ask(state: State, task: Task) -> Question | None:
    """The best step comes first, since it is the one that is rolled unasked."""
    actor, op, cause = state.actors[task.who], task.operations[0], task.attempt
    assert isinstance(op, Test)
    assert op.roll
    if actor.status is Status.DEAD:
        return None
    known = tuple(tags.aimed_at(state, cause, task.who))
    own = replace(checks.attribute_roll(actor, op.roll), scope=None, label=Message(op.roll.title()))
    talents = (
        talent
        for talent in (*actor.profile.triggered_by(Trigger.ALWAYS), *actor.profile.triggered_by(Trigger.ROLL))
        if talent.step
        and talent.definition.serves != "mount"
        and talent.definition.can_stand_in_for(op.roll, known)
        and actor.habit(talent) is not Habit.NEVER
    )

    def is_optional(talent: Ability) -> bool:
        is_in_use = talent.key == cause.ability.key or actor.habit(talent) is Habit.ALWAYS
        return talent.definition.trigger is Trigger.ROLL and not is_in_use

    options: list[Option] = []
    for one in sorted((own, *talents), key=lambda one: (is_optional(one), -test_of(one).step.value)):
        usual = test_of(one)
        check = Check(usual.step, None, (*usual.keys, op.roll), known, usual.karma, usual.strain)
        name = msg("{attribute} against {ability}", attribute=one.called, ability=cause.ability.called)
        options.append(checks.option_for(actor, check, one.key, name))
    best = options[0]
    if (command := _by_the_master(state, task, op.roll, known)) and command.step > best.step:
        return to_roll(Purpose.RESIST, actor.master, command, task.difficulty)
    if best.pool and not best.pool.strain and best.key != own.key:
        options = [option for option in options if option.key != own.key]  # Nobody would choose it.
    return Question(
        Purpose.RESIST, task.who, best.name, tuple(options), (best.key,), difficulty=task.difficulty
    )


def _by_the_master(state: State, task: Task, roll: str, known: tuple[str, ...]) -> Option | None:
    """A talent with which a mount's master resists for it."""
    mount = state.actors[task.who]
    master = state.actors.get(mount.master)
    if not (master and master.can_act and master.is_fighting and "mount" in mount.tags):
        return None
    for talent in master.profile.triggered_by(Trigger.ALWAYS):
        if (
            talent.step
            and talent.definition.serves != "user"
            and talent.definition.can_stand_in_for(roll, known)
        ):
            name = msg("{roll}, for the mount", roll=talent.called)
            return checks.option_for(master, test_of(talent), talent.key, name)
    return None


def _resist(progress: Progress, task: Task) -> None:
    if task.roll and task.difficulty:
        reading = progress.state.ruleset.read(task.roll, max(1, task.difficulty.value))
        progress.emit(Judged(task.attempt, Purpose.RESIST, task.who, task.who, task.difficulty, reading))
        if task.chosen and (talent := progress[task.who].profile.ability(task.chosen[0])):
            progress.emit(*left_to_the_gm(task.who, talent))
        hit = tuple(replace(one, resisted=reading.count * reading.succeeded) for one in task.attempt.hit)
        task = replace(task, attempt=replace(task.attempt, hit=hit))
        progress.push(*what_follows(task, succeeded=reading.succeeded))


def what_follows(task: Task, *, succeeded: bool) -> Iterator[Task]:
    margin = abs(task.roll.total - task.difficulty.value) if task.roll and task.difficulty else 0
    attempt = replace(task.attempt, hit=tuple(replace(one, margin=margin) for one in task.attempt.hit))
    if attempt.ability.definition.is_poison_or_disease:
        # Whoever is to blame, no wound or bonus of theirs changes what it does.
        attempt = replace(attempt, actor=None, is_nested=True)
    for op in task.operations:
        assert isinstance(op, Test)
        yield Task(Stage.EFFECTS, attempt, operations=op.on_success if succeeded else op.on_failure)


STAGES = {Stage.RESIST: Handling(_resist, _ask)}
