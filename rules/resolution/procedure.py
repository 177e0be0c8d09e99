"""The one procedure: it works off a stack of tasks, and stops where someone must roll or choose.

An attempt's usual way is test → reactions → extra successes → effects → knockdown. It is pure.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from rules.abilities.schema import Trigger
from rules.errors import RuleError
from rules.messages import msg
from rules.resolution import (
    blows,
    branches,
    costs,
    effect_rolls,
    endings,
    extras,
    maneuvers,
    outcomes,
    raw_magic,
    reactions,
    resistance,
    riding,
    rounds,
    verdicts,
)
from rules.resolution.attempts import Attempt, Rulings, Stack, Stage, Task
from rules.resolution.events import Declined, Event, Rolled
from rules.resolution.progress import Progress
from rules.resolution.questions import TESTS, Answer, Purpose, Question
from rules.resolution.state import State

# None has to wait.
Dice = Callable[[State, Question], Answer | None]

_MOST_EVENTS = 50_000
_STAGES = (
    verdicts.STAGES
    | extras.STAGES
    | reactions.STAGES
    | maneuvers.STAGES
    | outcomes.STAGES
    | branches.STAGES
    | effect_rolls.STAGES
    | blows.STAGES
    | resistance.STAGES
    | riding.STAGES
    | rounds.STAGES
    | endings.STAGES
    | raw_magic.STAGES
)


@dataclass(frozen=True)
class Outcome:
    state: State
    events: tuple[Event, ...]
    stack: Stack = ()
    question: Question | None = None


def begin(attempt: Attempt) -> Stack:
    return (Task(Stage.REQUEST if attempt.request else Stage.BEGIN, attempt),)


def question_of(state: State, stack: Stack) -> Question | None:
    """None where the table has changed so that there is no longer anything to ask."""
    task = stack[-1]
    question = _STAGES[task.stage].ask(state, task) if task.chosen is None else None
    if question and question.purpose in (Purpose.EFFECT, Purpose.CHOICE):
        return question.in_secret() if verdicts.hits_only_the_unseen(state, task.attempt) else question
    return question


def resolve(state: State, stack: Stack, dice: Dice, first: Iterable[Event] = ()) -> Outcome:
    """`first` happens before the stack is begun."""
    progress = Progress(state, list(stack))
    progress.emit(*first)
    riding.see_to_falls(progress, None)
    _offer_the_dying(progress, None)
    while progress.stack:
        if len(progress.events) > _MOST_EVENTS:
            raise RuleError(
                msg(
                    "One action can set off {most} things at most. Check the abilities in it.",
                    most=f"{_MOST_EVENTS:,}",
                )
            )
        if question := question_of(progress.state, (progress.stack[-1],)):
            if (answer := dice(progress.state, question)) is None:
                return Outcome(progress.state, tuple(progress.events), tuple(progress.stack), question)
            task = _take(progress, question, answer)
        else:
            task = progress.stack.pop()
            _STAGES[task.stage].do(progress, task)
        riding.see_to_falls(progress, task.attempt)
        _offer_the_dying(progress, task.attempt)
    return Outcome(progress.state, tuple(progress.events))


def _take(progress: Progress, question: Question, answer: Answer) -> Task:
    task = progress.stack[-1] = replace(progress.stack[-1], chosen=answer.chosen, roll=answer.roll)
    option = question.option(answer.chosen[0]) if answer.chosen else None
    if not answer.chosen:
        progress.emit(Declined(question))
    if not (option and answer.roll):
        return task
    if option.successes:
        task = progress.stack[-1] = replace(task, count=option.successes)
    who, place = question.who, len(progress.stack) - 1
    progress.emit(Rolled(task.attempt, question.purpose, who, option.name, answer.roll))
    if who and question.purpose is not Purpose.FACES and not question.is_secret:
        progress.emit(*costs.of_roll(progress[who], who, answer.roll, option.uses_up))
        progress.emit(*costs.of_boosts(task.attempt, option.uses_up))
    if who and question.purpose in TESTS and question.trigger is not Trigger.FOE_TESTS:
        progress.push(*reactions.offers_on_a_test(progress.state, who, task, place))
    return task


def _offer_the_dying(progress: Progress, cause: Attempt | None) -> None:
    while progress.dying:
        who = progress.dying.pop()
        for reaction in progress[who].able.triggered_by(Trigger.DYING)[:1]:
            rulings = Rulings(reaction=cause.rulings.reaction) if cause else Rulings()
            attempt = Attempt(
                reaction, who, id=cause.id if cause else "", at=progress.state.clock, rulings=rulings
            )
            progress.push(Task(Stage.REACTION, attempt, who, trigger=Trigger.DYING))
