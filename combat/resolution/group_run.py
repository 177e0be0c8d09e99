"""A group's attacks on one target, one after another. Those behind a question are stored with it."""

from uuid import uuid5

from msgspec.structs import asdict, replace

from campaign.actions.context import Act
from campaign.log.lines import Line
from campaign.log.sums import Share, Sum
from combat.encounters.choices import at_range
from combat.encounters.state import EncounterState
from combat.encounters.visibility import unseen_between
from combat.resolution.narrator import Narrator
from combat.resolution.run import Pending, Run
from combat.resolution.titles import title_of
from rules.messages import Message, msg
from rules.resolution import groups, legality, procedure
from rules.resolution.attempts import Attempt, Rulings, Stack, Target
from rules.resolution.groups import Queue
from rules.resolution.questions import Answer


def attack_in_turn(act: Act, state: EncounterState, queue: Queue) -> None:
    while queue.attackers:
        if attempt := _attempt(act, state, queue):
            narrator = _narrator(act, state, queue)
            act.say(title_of(attempt, narrator.name) or "", title_of(attempt, narrator.public_name))
            if not _play(Run(act, state), queue, procedure.begin(attempt)):
                return
        else:
            count(act, state, queue, Sum(attacks=-1, unsettled=-1))
        queue = replace(queue, attackers=queue.attackers[1:])


def go_on(act: Act, state: EncounterState, pending: Pending, answer: Answer | None) -> None:
    queue = pending.queue
    assert queue
    run, narrator = Run(act, state.as_it_is_now(), pending.dice), _narrator(act, state, queue)
    run.given = answer
    if queue.is_spread:  # Attacks on others may stand between this one's beginning and its end.
        names = {"name": narrator.name(queue.attackers[0]), "target": narrator.name(queue.target)}
        public = {
            "name": narrator.public_name(queue.attackers[0]),
            "target": narrator.public_name(queue.target),
        }
        act.say(_continued(**names) or "", _continued(**public))
    if _play(run, queue, pending.stack):
        attack_in_turn(act, state, replace(queue, attackers=queue.attackers[1:]))


def _narrator(act: Act, state: EncounterState, queue: Queue) -> Narrator:
    return Narrator(act, state, unseen=unseen_between(state, queue.attackers[0], queue.target))


def _continued(name: str | None, target: str | None) -> Message | None:
    return msg("{name}'s attack on {target} goes on", name=name, target=target) if name and target else None


def _attempt(act: Act, state: EncounterState, queue: Queue) -> Attempt | None:
    now, who = state.for_rules, queue.attackers[0]
    actor, target = state.actors[who], state.actors[queue.target]
    if state[target].status is not queue.status or not state.is_fighting(target):
        act.say(msg("{name} keeps its action: the target is out of the fight", name=state.name(actor)))
        return None
    attack = state[actor].able.ability(queue.attack)
    if not (attack and groups.can_attack(now, who, queue.attack, target.id)):
        act.say(msg("{name} can no longer attack", name=state.name(actor)))
        return None
    attack, band = at_range(act, actor, attack, queue.range)
    attempt = Attempt(
        attack,
        who,
        (Target(target.id),),
        # Effects' ids follow from it, and each attack can leave its own.
        id=str(uuid5(act.entry.parent_id or act.entry.pk, who)),
        at=act.campaign.clock,
        rulings=Rulings(step_modifier=queue.step_modifier),
        boosts=band,
    )
    return legality.with_those_left_on(now, attempt)


def _play(run: Run, queue: Queue, stack: Stack) -> bool:
    """Returns whether the attack is settled."""
    run.queue = queue
    outcome = run.play(stack)
    score = groups.score_of(outcome.events, queue.attackers[0], queue.target)
    count(run.act, run.state, queue, Sum(unsettled=0 if outcome.question else -1, **asdict(score)))
    return not outcome.question


def count(act: Act, state: EncounterState, queue: Queue, added: Sum) -> None:
    """The players count only what they saw begin, and never a creature's damage."""
    public = added if state.actors[queue.target].owner else replace(added, damage=0)
    act.lines.append(Line("", share=Share(added, public if queue.attackers[0] in queue.seen else Sum())))
