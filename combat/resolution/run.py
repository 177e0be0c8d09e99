"""Load once, run the pure procedure, store once. What it still has to ask is stored as a wait."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from campaign.actions.context import Act
from campaign.errors import Refused, blaming
from campaign.log.lines import Tone
from characters.models import Wait
from combat.encounters.state import EncounterState
from combat.encounters.visibility import fogged, reveal, unseen_between
from combat.models import Combatant
from combat.resolution import requests, spirits
from combat.resolution.dice_source import DiceSource, Made
from combat.resolution.narrator import Narrator
from combat.resolution.store import EncounterStore
from rules.abilities.operations import Lasting
from rules.abilities.schema import AT_SEVERAL
from rules.messages import msg
from rules.resolution import events, procedure
from rules.resolution.attempts import Attempt, Stack
from rules.resolution.groups import Queue
from rules.resolution.questions import Answer, Purpose, Question
from rules.resolution.state import State


@dataclass
class Replay:
    """Kept on each entry, so that the GM can amend the action with the same answers."""

    attempt: Attempt | None = None  # An answer's entry has none.
    answers: list[Made] = field(default_factory=list)


@dataclass(frozen=True)
class Pending:
    stack: Stack
    dice: DiceSource
    question: Question | None = None  # As it was first put.
    in_the_past: bool = False  # An amendment's, worked out at the table as it then was.
    queue: Queue | None = None  # A group's attack, which goes on afterwards.


def awaited(state: EncounterState, wait: Wait) -> tuple[Pending, Question]:
    """One that the table has since left nothing to answer with has no options."""
    pending = msgspec.convert(wait.state, Pending)
    question = (
        pending.question if pending.in_the_past else procedure.question_of(state.for_rules, pending.stack)
    )
    task = pending.stack[-1]
    first = pending.question or Question(
        Purpose.REACTION, task.who or task.attempt.actor, task.attempt.ability.called, ()
    )
    return pending, question or replace(first, options=(), default=(), declining=msg("Go on"))


def _is_secret(state: EncounterState, attempt: Attempt) -> bool:
    ability, lasts = attempt.ability, attempt.ability.definition.lasts
    if ability.definition.secret:
        return True
    if state.is_prepared and lasts and lasts.unit == "rounds" and ability.definition.first(Lasting):
        return True  # It waits for the start.
    # A creature's Perception roll, say, is nothing that the table could see.
    is_unseen = attempt.actor and not state.actors[attempt.actor].owner and ability.is_used_on_a_turn
    return bool(is_unseen and not ability.is_deed and set(attempt.whom) <= {attempt.actor})


def _unseen(state: EncounterState, attempt: Attempt) -> set[str]:
    """To name a foe that an area, a zone or a hazard catches under the fog would say where it is."""
    is_unaimed = attempt.ability.definition.aim in AT_SEVERAL and not attempt.targets
    if attempt.area or is_unaimed or not attempt.actor:
        return fogged(state) - {attempt.actor}
    unseen = unseen_between(state, attempt.actor, *attempt.whom)
    return unseen | (fogged(state) - {attempt.actor}) if attempt.effect else unseen


class Run:
    def __init__(self, act: Act, state: EncounterState, dice: DiceSource | None = None) -> None:
        self.act = act
        self.state = state
        self.dice = dice or DiceSource()
        self.given: Answer | None = None
        self.replay = Replay()
        self.queue: Queue | None = None

    def start(self, attempt: Attempt) -> None:
        act = self.act
        if not act.original:
            attempt = replace(attempt, id=str(act.entry.pk), at=act.campaign.clock)
        secret, unseen = _is_secret(self.state, attempt), _unseen(self.state, attempt)
        narrator = Narrator(act, self.state, secret=secret, unseen=unseen)
        self._reveal_attacker(attempt, narrator)
        act.entry.actor = attempt.actor
        narrator.title(attempt, corrected=act.original is not None)
        self.replay.attempt = attempt
        self.resume(procedure.begin(attempt))

    def resume(self, stack: Stack, answer: Answer | None = None) -> None:
        self.given = answer
        self.play(stack, secret=_is_secret(self.state, stack[0].attempt))
        self.act.entry.replay = msgspec.to_builtins(self.replay)

    def play(
        self, stack: Stack = (), first: Iterable[events.Event] = (), *, secret: bool = False
    ) -> procedure.Outcome:
        with blaming("ability"):
            outcome = procedure.resolve(self.state.for_rules, stack, self._answer, first)
        unseen = _unseen(self.state, stack[0].attempt) if stack else None
        store = EncounterStore(self.act, self.state, secret=secret)
        narrator = Narrator(self.act, self.state, secret=secret, unseen=unseen)
        with store.batch():
            for event in outcome.events:
                if isinstance(event, events.OfSpirits):
                    spirits.keep(narrator, event)
                    continue
                store.keep(event)
                self._narrate(narrator, event)
        if stack and stack[0].attempt.ability.definition.secret:
            # The log says nothing, but a gift is there on the sheet.
            left = (one for one in outcome.events if isinstance(one, events.Affected))
            self.act.stirs_table |= any(not one.effect.secret for one in left)
        if outcome.question:
            self._wait(outcome.stack, outcome.question)
        return outcome

    def _narrate(self, narrator: Narrator, event: events.Event) -> None:
        match event:
            case events.Rolled(Attempt(request=request), Purpose.TEST, str(who)) if request:
                requests.rolled(self.act, self.state.actors[who], request, event)
            case events.Answered(Attempt(actor=str(who), request=request)) if request:
                requests.answered(self.act, self.state.actors[who], request, event)
            case _:
                narrator.narrate(event)

    def _reveal_attacker(self, attempt: Attempt, narrator: Narrator) -> None:
        state = self.state
        actor = state.actors.get(attempt.actor or "")
        if not actor or state.is_public(actor) or not state.round or attempt.ability.definition.secret:
            return
        if actor.id not in state.combatants or state.combatants[actor.id].archived:
            return  # A character of the GM's, acting from its sheet. It has no place to be seen in.
        targets = (state.actors[who] for who in attempt.whom)
        # The GM says later who is inside, and by then this entry can no longer be made public.
        is_unaimed = attempt.ability.definition.aim in AT_SEVERAL and not attempt.targets
        if is_unaimed or any(
            state.is_public(one) and state.side(one) != state.side(actor) for one in targets
        ):
            if not state.is_fighting(actor):
                fighting = Combatant.Presence.FIGHTING.value
                self.act.ledger.set(state.combatants[actor.id], "presence", fighting, state.name(actor))
            reveal(self.act, state, actor)
        if state.is_public(actor):
            narrator.tell(actor, msg("{name} is revealed"), Tone.GRAVE, msg("{name} appears"))

    def _answer(self, now: State, question: Question) -> Answer | None:
        answer, self.given = self.given, None
        who = question.who or ""
        try:
            if answer is None:
                answer = self.dice.answer(self.act, question, self.state.actors.get(who), now.actors.get(who))
        except Refused:
            # Faces typed ahead can turn out not to fit. That is no fault of whoever answers now.
            if self.act.entry.parent_id:
                return None
            raise
        if answer is not None:
            among = tuple(option.key for option in question.options[:20])
            self.replay.answers.append(
                Made(question.purpose, question.who, answer.roll, answer.chosen, among)
            )
        return answer

    def _wait(self, stack: Stack, question: Question) -> None:
        act = self.act
        pending = msgspec.to_builtins(
            Pending(stack, self.dice, question, in_the_past=act.original is not None, queue=self.queue)
        )
        act.ledger.create(
            Wait(campaign=act.campaign, entry_id=act.entry.parent_id or act.entry.pk, state=pending)
        )
        whom = () if stack[0].attempt.ability.definition.secret else stack[-1].attempt.whom
        concerned = filter(None, (question.who, *whom))
        act.stirs_table |= any(self.state.actors[who].owner for who in concerned)
