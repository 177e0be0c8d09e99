"""What follows a blow: what was put into it or bought with it, and what harming or being struck sets off."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.abilities import conditions
from rules.abilities.ability import Ability
from rules.abilities.operations import If, Operation, PartOp, Substitute, knocks_down
from rules.abilities.schema import Trigger
from rules.abilities.terms import Kind, Tally
from rules.actors.state import ActorState, Status
from rules.resolution import checks, legality, riding, tags
from rules.resolution.attempts import Attempt, Stage, Target, Task
from rules.resolution.state import State


def after(state: State, attempt: Attempt) -> Iterator[Task]:
    ability = attempt.ability
    if not (attempt.actor and ability.is_used_on_a_turn and attempt.hit):
        return
    yield from _of_boosts(state, attempt)
    if not (ability.is_blow or ability.kind is Kind.ATTACK):
        return
    for rider in {rider.key: rider for rider in attempt.riders}.values():
        times = attempt.riders.count(rider)
        rider = replace(rider, effect_step=rider.effect_step or ability.effect_step)
        rider = _as_potent(state.actors[attempt.actor], rider)
        hit = tuple(replace(target, successes=times) for target in attempt.hit)
        yield _riding(replace(attempt, successes=times), rider, hit, rider.definition.effects)
    alive = [one for one in attempt.hit if state.actors[one.who].status is not Status.DEAD]
    for trigger, targets in ((Trigger.HITS, alive), (Trigger.HARMS, [one for one in alive if one.taken])):
        for power in state.actors[attempt.actor].able.triggered_by(trigger):
            when = power.definition.when
            power = _as_potent(state.actors[attempt.actor], power)
            spared = (t for t in targets if not checks.immunity(state, replace(attempt, ability=power), t))
            if hit := tuple(t for t in spared if conditions.holds(when, tags.of_outcome(state, attempt, t))):
                yield _riding(attempt, power, hit, power.definition.effects)
    yield from _struck(state, attempt)
    yield from riding.impact(state, attempt)


def _of_boosts(state: State, attempt: Attempt) -> Iterator[Task]:
    """One blow calls for one knockdown test, and whatever makes that harder counts in it."""
    tests = [op for boost in attempt.boosts for op in boost.definition.effects if knocks_down(op)]
    spare = sorted(tests, key=lambda op: isinstance(op, If))[1:]
    toppling = checks.user_of(state, attempt).steps_for(Tally.TOPPLING, attempt.ability.gear) if tests else ()
    for boost in attempt.boosts:
        own = (op for op in boost.definition.effects if not isinstance(op, PartOp | Substitute))
        if following := tuple(op for op in own if not any(op is other for other in spare)):
            task = _riding(attempt, boost, attempt.hit, following)
            yield replace(task, attempt=replace(task.attempt, toppling=toppling))


def _as_potent(user: ActorState, power: Ability) -> Ability:
    change = user.steps_for(Tally.POTENCY) if "poison" in power.definition.tags else ()
    step, effect_step = (figure and figure.plus(*change) for figure in (power.step, power.effect_step))
    if "poison" in power.definition.tags and "without_poison" in user.tags:
        return replace(power, definition=replace(power.definition, effects=()))
    return replace(power, step=step, effect_step=effect_step)


def _riding(
    attempt: Attempt, rider: Ability, hit: tuple[Target, ...], operations: tuple[Operation, ...]
) -> Task:
    own = Attempt(
        rider, attempt.actor, hit, attempt.id, attempt.at, is_nested=True, cause=attempt.ability.gear
    )
    own = replace(own, total=attempt.total, exploded=attempt.exploded, hit=hit, successes=attempt.successes)
    return Task(Stage.EFFECTS, own, operations=operations, is_main=True)


def _struck(state: State, attempt: Attempt) -> Iterator[Task]:
    assert attempt.actor
    for target in attempt.hit:
        actor = state.actors[target.who]
        for power in actor.able.triggered_by(Trigger.STRUCK):
            did = {"harmed": target.taken, "wound": target.wound, "extra_success": target.successes > 1}
            cause = (*tags.aimed_at(state, attempt, target.who), *filter(did.get, did))
            if conditions.holds(power.definition.when, {*actor.tags, *cause}) and not legality.why_not_again(
                actor, power
            ):
                own = Attempt(
                    power,
                    target.who,
                    (Target(attempt.actor, taken=target.taken),),
                    attempt.id,
                    attempt.at,
                    is_nested=True,
                )
                yield Task(Stage.BEGIN, replace(own, cause=cause))
