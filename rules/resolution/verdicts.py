"""From declaring an ability to knowing whom it has hit."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.abilities import conditions
from rules.abilities.ability import Ability
from rules.abilities.effects import modifiers
from rules.abilities.part_summary import stat_in_words
from rules.abilities.parts import PartKind
from rules.abilities.schema import AT_SEVERAL, ATTRIBUTE_STEPS, DEFENSES, Against, Aim
from rules.abilities.terms import Kind
from rules.actors.attributes import Attribute
from rules.actors.from_sheet import is_rank
from rules.dice.modifiers import Figure
from rules.dice.rolls import BonusDie, Pool, Roll, with_die
from rules.dice.steps import Dice
from rules.dice.success import Level
from rules.messages import Message, Text, msg, name_of
from rules.resolution import checks, costs, endings, matrices, raw_magic, riding
from rules.resolution.attempts import Attempt, Bought, Casting, Stage, Target, Task
from rules.resolution.events import Answered, Began, Chose, Event, Immune, Judged, KarmaSpent, Noted
from rules.resolution.progress import Handling, Progress
from rules.resolution.questions import Option, Purpose, Question, to_roll
from rules.resolution.state import State


def _begin(progress: Progress, task: Task) -> None:
    attempt, extra, state = task.attempt, 0, progress.state
    ability, definition = attempt.ability, attempt.ability.definition
    bought = (
        Bought(one.key, boost.measure(one.by), boost.name)
        for boost in attempt.boosts
        for one in boost.definition.buys
    )
    attempt = replace(attempt, bought=(*attempt.bought, *bought))
    progress.emit(Began(attempt))
    if who := attempt.actor:
        progress.emit(*(Chose(who, boost.called) for boost in attempt.boosts if boost.definition.buys))
        if ability.kind is Kind.SPELL and state.ruleset.extra_threads:
            extra = (
                progress[who].threads_in(ability.spell, from_a_matrix=attempt.casting is Casting.MATRIX)
                - definition.threads
            )
        if ability.kind is Kind.SPELL and raw_magic.is_raw(state, attempt):
            progress.push(*raw_magic.suffered_by(attempt, who))
        if not attempt.is_nested:
            progress.emit(*endings.by_acting(state, attempt), *matrices.given_up(progress[who], who, ability))
        progress.emit(*costs.of_ability(progress.state, attempt))
    following = Task(Stage.THREAD, attempt, count=extra) if extra > 0 else aim(state, attempt)
    progress.push(*on_use(attempt), *(riding.met_by_a_spear(progress, attempt) or [following]))


def on_use(attempt: Attempt) -> Iterator[Task]:
    if operations := attempt.ability.definition.on_use:
        yield Task(Stage.EFFECTS, replace(attempt, hit=attempt.targets), operations=operations)


def aim(state: State, attempt: Attempt) -> Task:
    aimed_at = attempt.ability.definition.aim
    if aimed_at is Aim.FOES and attempt.actor and not attempt.targets:
        attempt = replace(attempt, targets=tuple(map(Target, state.foes_of(attempt.actor))))
    is_open = aimed_at in AT_SEVERAL and not (attempt.targets or attempt.area)
    return Task(Stage.AREA if is_open else Stage.TEST, attempt)


def _ask_test(state: State, task: Task) -> Question | None:
    attempt = task.attempt
    if not (attempt.actor and attempt.ability.step):
        return None
    return to_roll(Purpose.TEST, attempt.actor, checks.test_option(state, attempt), own=not attempt.is_nested)


def read(progress: Progress, task: Task) -> None:
    attempt, roll = task.attempt, task.roll
    if not roll:
        if won := attempt.extra("won"):  # What is granted with no test goes by the test that left it.
            targets = tuple(replace(one, successes=won) for one in attempt.targets)
            attempt = replace(attempt, targets=targets, successes=won, total=attempt.extra("total"))
        total = attempt.total or attempt.ability.measure(attempt.ability.definition.amount)
        immune = [one for one in attempt.targets if checks.immunity(progress.state, attempt, one)]
        progress.emit(*(Immune(one.who, _lacking(progress.state, attempt, one)) for one in immune))
        hit = tuple(one for one in attempt.targets if one not in immune)
        progress.push(main_effects(replace(attempt, hit=hit, total=total)))
        return
    fumbled = progress.state.ruleset.fumbles(roll)
    attempt = replace(attempt, total=roll.total, fumbled=fumbled, bonus=attempt.bonus or task.count)
    if attempt.request:
        difficulty = attempt.rulings.difficulty
        progress.emit(
            Answered(attempt, progress.state.ruleset.read(roll, difficulty) if difficulty else None)
        )
    else:
        judge(progress, attempt, roll)


def left_to_the_gm(who: str | None, ability: Ability) -> Iterator[Event]:
    if left := ability.definition.left:
        yield Noted(who, msg("Left to the GM: {what}", what=Message(left)))


def main_effects(attempt: Attempt) -> Task:
    return Task(Stage.EFFECTS, attempt, operations=attempt.ability.definition.effects, is_main=True)


def judge(progress: Progress, attempt: Attempt, roll: Roll | None = None) -> None:
    unseen = _unseen(progress.state, attempt)
    seen = tuple(target for target in attempt.targets if target not in unseen)
    exposed = _exposed(progress.state, attempt, seen)
    if seen and not exposed and attempt.ability.definition.aim is Aim.AREA:
        progress.emit(*verdicts_on(progress.state, attempt, seen)[0])
        seen = ()  # With only the immune in view, it is as on empty ground.
    verdicts, hit, general = verdicts_on(progress.state, attempt, seen)
    progress.emit(*verdicts)
    progress.push(*endings.by_an_attack(progress.state, attempt))
    is_judged = any(isinstance(verdict, Judged) for verdict in verdicts)
    is_unopposed = not is_judged and bool(exposed or not seen) and _needs_no_verdict(attempt.ability)
    if hit or general or is_unopposed:
        hit = exposed if is_unopposed else hit
        if unseen:
            in_secret, also_hit, _ = verdicts_on(progress.state, attempt, unseen, each_alone=True)
            progress.emit(*in_secret)
            were_judged = any(isinstance(verdict, Judged) for verdict in in_secret)
            unseen = also_hit if were_judged else _exposed(progress.state, attempt, unseen)
        # One effect roll serves every target, so it gains only what it gained against all.
        successes = min((target.successes for target in hit or unseen), default=general or 1)
        attempt = replace(attempt, hit=hit + unseen, successes=successes)
        progress.push(Task(Stage.EXTRA_SUCCESS, attempt, count=successes - 1))
    elif roll and is_judged:
        pathetic = any(isinstance(one, Judged) and one.reading.level is Level.PATHETIC for one in verdicts)
        progress.push(Task(Stage.KARMA_DIE, replace(attempt, pathetic=pathetic), earlier=roll))
    elif not verdicts and not attempt.ability.only_tells:
        progress.emit(Noted(attempt.actor, msg("With no difficulty, nothing follows from the roll")))


def _exposed(state: State, attempt: Attempt, targets: tuple[Target, ...]) -> tuple[Target, ...]:
    return tuple(target for target in targets if not checks.is_immune(state, attempt, target))


def _unseen(state: State, attempt: Attempt) -> tuple[Target, ...]:
    """In a player's area, which has to cost and show what it would without them."""
    if not (attempt.area and state.field and attempt.actor and state.actors[attempt.actor].owner):
        return ()
    unknown = state.field.tokens.keys() - state.field.in_view(state.actors).tokens.keys()
    return tuple(target for target in attempt.targets if target.who in unknown)


def hits_only_the_unseen(state: State, attempt: Attempt) -> bool:
    unseen = {target.who for target in _unseen(state, attempt)}
    return bool(attempt.hit) and all(target.who in unseen for target in attempt.hit)


def _needs_no_verdict(ability: Ability) -> bool:
    """Where the GM keeps the difficulty to themselves, a marker is left all the same."""
    definition = ability.definition
    only_marks = definition.against is Against.GM and ability.only_tells and not ability.only_rolls
    return only_marks or definition.against is Against.NOTHING or definition.aim in (*AT_SEVERAL, Aim.FOES)


def verdicts_on(
    state: State, attempt: Attempt, targets: tuple[Target, ...], *, each_alone: bool = False
) -> tuple[list[Event], tuple[Target, ...], int]:
    """Also who is hit, and the successes against a difficulty that is no target's own."""
    definition = attempt.ability.definition
    if not targets:
        verdict = _verdict(state, attempt, None, checks.difficulty_of(state, attempt, None))
        return [verdict] if verdict else [], (), verdict.successes if verdict else 0
    immune = [target for target in targets if checks.is_immune(state, attempt, target)]
    events: list[Event] = [Immune(one.who, _lacking(state, attempt, one)) for one in immune]
    against = {t: checks.difficulty_of(state, attempt, t) for t in targets if t not in immune}
    is_spell = attempt.ability.kind is Kind.SPELL and len(against) > 1
    highest = definition.highest or (is_spell and state.ruleset.casts_against_the_highest)
    is_nobodys = definition.against not in DEFENSES | ATTRIBUTE_STEPS and not targets[0].thing
    if (highest or is_nobodys) and not each_alone:
        hardest = max(filter(None, against.values()), key=lambda figure: figure.value, default=None)
        verdicts = dict.fromkeys(against, _verdict(state, attempt, None, hardest))
        events += filter(None, list(verdicts.values())[:1])
    else:
        verdicts = {t: _verdict(state, attempt, None if t.thing else t.who, against[t]) for t in against}
        events += filter(None, verdicts.values())
    won = ((target, one) for target, one in verdicts.items() if one and one.successes)
    hit = (replace(t, successes=one.successes, margin=attempt.total - one.difficulty.value) for t, one in won)
    return events, tuple(hit), 0


def _lacking(state: State, attempt: Attempt, target: Target) -> Text:
    if tag := checks.immunity(state, attempt, target):
        return msg("weakness to {what}", what=conditions.in_words(tag))
    return stat_in_words(attempt.ability.definition.against, state.ruleset)


def _verdict(state: State, attempt: Attempt, target: str | None, difficulty: Figure | None) -> Judged | None:
    if not difficulty:
        return None
    assert attempt.actor
    ability, usual = attempt.ability, attempt.ability.resisted
    reading = state.ruleset.read_total(attempt.total, difficulty.value, fumbled=attempt.fumbled)
    more = checks.more_successes(state, attempt, target) if reading.succeeded else 0
    struck = Target(target or attempt.actor, successes=reading.count + more)
    return Judged(
        attempt,
        Purpose.TEST if ability.is_used_on_a_turn else Purpose.REACTION,
        attempt.actor,
        target,
        difficulty,
        reading,
        defeats_armor=bool(
            usual and struck.successes and checks.resisted_by(state, attempt, struck, usual) is not usual
        ),
        falls_short=reading.succeeded and struck.successes < ability.definition.successes_needed,
        more=more,
    )


def _next_karma_die(state: State, task: Task) -> BonusDie | None:
    attempt, roll = task.attempt, task.earlier
    assert roll
    user = checks.user_of(state, attempt)
    if roll.spoilt or not user.karma or not any(die.karma for die in roll.pool.added):
        return None
    for limit in modifiers(user.reaching(checks.test_check(state, attempt)), PartKind.KARMA_DICE):
        if sum(die.source == limit.source for die in roll.pool.bonus_dice) < limit.amount:
            return BonusDie(limit.source, user.profile.karma_die, karma=True)
    return None


def _ask_karma_die(state: State, task: Task) -> Question | None:
    if not (die := _next_karma_die(state, task)):
        return None
    name = msg("{ability}: another karma die", ability=name_of(die.source))
    option = Option("karma", name, Pool(Dice((die.sides,))))
    return Question(
        Purpose.KARMA_DIE,
        task.attempt.actor,
        name,
        (option,),
        (option.key,),
        declining=msg("Leave it a miss"),
    )


def _after_a_miss(progress: Progress, task: Task) -> None:
    attempt, die = task.attempt, _next_karma_die(progress.state, task)
    assert attempt.actor
    if task.roll and task.earlier and die:
        progress.emit(KarmaSpent(attempt.actor, 1))
        read(progress, Task(Stage.TEST, attempt, roll=with_die(task.earlier, die, task.roll)))
        return
    progress.emit(*costs.of_outcome(progress.state, attempt, "miss"))
    if attempt.against:  # What is left to the GM might have turned it.
        progress.emit(*left_to_the_gm(attempt.actor, attempt.ability))
    if failure := attempt.ability.definition.on_failure:
        exposed = _exposed(progress.state, attempt, attempt.targets)
        against = {one: checks.difficulty_of(progress.state, attempt, one) for one in exposed}
        hit = tuple(
            replace(t, margin=max(0, dn.value - attempt.total) if dn else 0) for t, dn in against.items()
        )
        progress.push(Task(Stage.EFFECTS, replace(attempt, hit=hit), operations=failure))
    elif attempt.extra("targets"):
        progress.push(Task(Stage.FURTHER, attempt))


def _fitting(state: State, attempt: Attempt) -> list[Attempt]:
    """What was asked for comes first, then the attribute, then other talents and skills that rest on it."""
    assert attempt.actor
    assert attempt.request
    profile, asked, attribute = state.actors[attempt.actor].profile, attempt.request.test, attempt.ability.key
    rests_on = Attribute(attribute).title()
    kindred = (a for a in profile.abilities if is_rank(a) and a.step and a.step.source == rests_on)
    abilities = sorted(
        [profile.ability(attribute) or attempt.ability, *kindred], key=lambda a: a.name != asked
    )
    return [replace(attempt, ability=ability.bare()) for ability in abilities]


def _ask_request(state: State, task: Task) -> Question:
    assert task.attempt.request
    options = tuple(checks.test_option(state, one) for one in _fitting(state, task.attempt))
    return Question(
        Purpose.TEST, task.attempt.actor, task.attempt.request.test, options, (options[0].key,), is_own=True
    )


def _answer_request(progress: Progress, task: Task) -> None:
    fitting = _fitting(progress.state, task.attempt)
    chosen = next((one for one in fitting if (one.ability.key,) == task.chosen), fitting[0])
    read(progress, replace(task, attempt=chosen))


STAGES = {
    Stage.BEGIN: Handling(_begin),
    Stage.REQUEST: Handling(_answer_request, _ask_request),
    Stage.TEST: Handling(read, _ask_test),
    Stage.KARMA_DIE: Handling(_after_a_miss, _ask_karma_die),
}
