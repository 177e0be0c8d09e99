"""Effects that end before their time: by an ability, by harm or an attack, or as a mind wanders."""

from collections.abc import Iterator

from rules.abilities.ability import Ability
from rules.abilities.operations import End, Test
from rules.abilities.schema import DEFENSES, Aim, Trigger
from rules.abilities.terms import Kind
from rules.actors.attributes import Attribute
from rules.dice.modifiers import Figure
from rules.messages import msg, word
from rules.resolution import concentration
from rules.resolution.attempts import Attempt, Stage, Target, Task
from rules.resolution.damage import Hit
from rules.resolution.events import Ended, Event, Stood, ThreadsLost
from rules.resolution.progress import Handling, Progress
from rules.resolution.state import State

_LOSING_IT = Ability(
    "concentration", word("Lost concentration"), Kind.BASIC, label=msg("losing concentration")
)
_KEEPING_IT = Test(Attribute.WILLPOWER, on_failure=(End("concentration"),))


def by_acting(state: State, attempt: Attempt) -> Iterator[Event]:
    """What the kept effect itself grants is part of keeping it."""
    ability, who = attempt.ability, attempt.actor
    assert who
    is_test = state.ruleset.concentration_is_brittle and ability.step
    if is_test or (ability.is_deed and ability.definition.takes_action):
        spared = {e.name for e in state.actors[who].effects if ability.key in {own.key for own in e.grants}}
        yield from (one for one in concentration.broken(state, who) if one.effect.name not in spared)


def by_harm(progress: Progress, attempt: Attempt, who: str, hit: Hit) -> Iterator[Task]:
    reasons = ("hurt", "wounded") if hit.wounded else ("hurt",)
    progress.emit(*(Ended(who, effect) for effect in progress[who].effects if effect.until in reasons))
    if progress.state.ruleset.concentration_is_brittle:
        progress.emit(*concentration.broken(progress.state, who))
    elif concentration.is_kept_up(progress.state, who):
        own = Attempt(_LOSING_IT, None, (Target(who),), attempt.id, attempt.at, hit=(Target(who),))
        yield Task(Stage.RESIST, own, who, (_KEEPING_IT,), difficulty=Figure(word("Damage dealt"), hit.taken))


def by_an_attack(state: State, attempt: Attempt) -> Iterator[Task]:
    """They count for all of this attack, and what it leaves itself stays."""
    ability = attempt.ability
    is_attack = "attack" in ability.definition.tags or ability.resisted
    if not (attempt.actor and is_attack and ability.definition.against in DEFENSES):
        return
    for power in () if attempt.is_nested else state.actors[attempt.actor].able.triggered_by(Trigger.ACTS):
        own = Attempt(power, attempt.actor, (Target(attempt.actor),), attempt.id, attempt.at, is_nested=True)
        yield Task(Stage.BEGIN, own)
    reasons = {attempt.actor: "attacks"} | dict.fromkeys(attempt.whom, "attacked")
    ids = [e.id for who, until in reasons.items() for e in state.actors[who].effects if e.until == until]
    if ids:
        yield Task(Stage.ENDINGS, attempt, ending=tuple(ids))


def by_an_ability(state: State, attempt: Attempt, op: End) -> Iterator[Event]:
    user = attempt.actor
    if op.what == "itself":
        for who, actor in state.actors.items():
            for effect in actor.effects:
                is_its_grant = who == user and attempt.ability.key in {one.key for one in effect.grants}
                yield from [Ended(who, effect)] * (is_its_grant or effect.id == attempt.effect)
        return
    is_own = user and attempt.ability.definition.aim is Aim.SELF and op.what != "subject"
    for target in (Target(user),) if user and is_own else attempt.hit:
        who, actor = target.who, state.actors[target.who]
        if op.what == "knocked_down":
            yield Stood(who)
        elif op.what == "concentration":
            yield from concentration.broken(state, who)
        elif op.what == "threads":
            yield from (ThreadsLost(who, spell, lapsed=True) for spell in actor.woven)
        elif op.what == "tagged":
            tagged = (e for e in actor.effects if op.tag in {*e.tags, *(part.what for part in e.parts)})
            yield from (Ended(who, effect) for effect in tagged)
        else:
            yield from (Ended(who, effect) for effect in actor.effects if effect.id == target.thing)


def _end(progress: Progress, task: Task) -> None:
    for who, actor in progress.state.actors.items():
        progress.emit(*(Ended(who, effect) for effect in actor.effects if effect.id in task.ending))


STAGES = {Stage.ENDINGS: Handling(_end)}
