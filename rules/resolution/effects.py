"""The effects that an attempt leaves."""

import dataclasses
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from uuid import NAMESPACE_OID, uuid5

from msgspec.structs import replace

from rules.abilities.ability import Ability
from rules.abilities.amounts import Amount, Duration
from rules.abilities.conditions import NOT, OTHER, WEAPON
from rules.abilities.effects import Effect, in_force
from rules.abilities.keys import key_of
from rules.abilities.operations import (
    Condition,
    Damage,
    Ease,
    Grant,
    LastingOp,
    Modify,
    PartOp,
    Repeat,
    every,
)
from rules.abilities.parts import Part, PartKind, part_of
from rules.abilities.schema import AT_SEVERAL, AT_WEAPONS, Against, Aim, Definition, Trigger
from rules.abilities.terms import Kind, Resisted
from rules.actors.state import ActorState
from rules.dice.modifiers import Figure
from rules.limits import MAX_STEP
from rules.messages import msg
from rules.resolution import marks
from rules.resolution.attempts import Attempt, Target
from rules.resolution.checks import attribute_roll, lasting_effect_step
from rules.resolution.durations import seconds_of, with_end
from rules.resolution.events import Affected
from rules.resolution.state import State

_NO_MAGIC = (Kind.CONDITION, Kind.SKILL, Kind.ATTACK, Kind.TRAIT)
_Together = tuple[str, Target | None, Duration | None, bool, str, bool, bool, int]


def effect_id(attempt: Attempt, *about: object) -> str:
    """The same again for an amendment, so that what dispelled the effect or used it up still does."""
    return str(uuid5(NAMESPACE_OID, " ".join(map(str, (attempt.id, attempt.actor, *about)))))


def left_by(state: State, attempt: Attempt, operations: Sequence[LastingOp]) -> Iterator[Affected]:
    """What ends together is one effect."""
    ability, definition = attempt.ability, attempt.ability.definition
    together: dict[_Together, list[LastingOp]] = defaultdict(list)
    for op in operations:
        for bearer, target in bearers_of(state, attempt, op):
            key = bearer, target, op.lasts, op.once, op.until, op.kept or definition.concentration, op.secret
            # An effect repeats in one way only.
            taken = (any(isinstance(one, Repeat) for one in together.get((*key, n), ())) for n in count())
            nth = next(n for n, is_taken in enumerate(taken) if not is_taken) if isinstance(op, Repeat) else 0
            together[*key, nth].append(op)
    ruled = not (attempt.actor or attempt.is_nested or attempt.effect)
    for (bearer, target, lasts, once, until, kept, secret, nth), group in together.items():
        parts = (
            _on_top(_part(attempt, op, target), op, state.actors[bearer])
            for op in group
            if isinstance(op, PartOp)
        )
        grants = (op for op in group if isinstance(op, Grant))
        about = (target.who, target.thing) if target else ()
        apart = filter(None, (nth, kept, "secret" * secret))
        effect = Effect(
            ability.name,
            tuple(part for part in parts if part.what),
            effect_id(attempt, ability.key, bearer, *about, lasts, once, until, *apart),
            rank=ability.rank if _can_be_dispelled(state, ability) else 0,
            once=once,
            grants=tuple(_granted(attempt, op, target, index) for index, op in enumerate(grants)),
            tags=definition.tags,
            until=until,
            kept_by=attempt.actor if attempt.actor and kept else "",
        )
        effect = with_end(state, attempt, effect, lasts, target)
        for repeat in (op for op in group if isinstance(op, Repeat)):
            effect = _repeating(state, attempt, effect, repeat, target)
        if secret:
            by = attempt.actor if attempt.actor != bearer else None
            effect = marks.in_secret(effect, state.actors[by] if by else None)
        elif definition.secret and bearer != attempt.actor:
            effect = marks.as_fortune(effect)
        yield Affected(bearer, effect, attempt.actor, ruled=ruled)


def _can_be_dispelled(state: State, ability: Ability) -> bool:
    definition = ability.definition
    is_maneuver = definition.trigger in (Trigger.EXTRA_SUCCESS, Trigger.OPENING)
    is_bodily = is_maneuver or definition.is_poison_or_disease
    is_spared = ability.kind is Kind.POWER and not state.ruleset.dispels_powers
    return not (ability.kind in _NO_MAGIC or is_bodily or is_spared)


def bearers_of(state: State, attempt: Attempt, op: LastingOp) -> list[tuple[str, Target | None]]:
    """With the target that each one's effect is about."""
    if op.on == "target":
        return [(target.who, target) for target in attempt.hit]
    if op.on == "rider":
        return [(rider, None) for target in attempt.hit if (rider := state.rider_of(target.who))]
    if not attempt.actor:
        return []
    bearers = _around(state, attempt.actor, op.on)
    targets = attempt.hit if isinstance(op, Modify) and op.versus is True else (None,)
    return [(bearer, target) for bearer in bearers for target in targets]


def _around(state: State, user: str, whom: str) -> list[str]:
    if whom == "mount":
        return list(filter(None, [state.mount_of(user)]))
    if whom == "animals":
        return state.animals_of(user)
    return [user] if whom == "user" else state.allies_of(user)


def _on_top(part: Part, op: PartOp, bearer: ActorState) -> Part:
    step = attribute_roll(bearer, op.on_top_of).step if isinstance(op, Modify) and op.on_top_of else None
    return replace(part, amount=part.amount + step.value) if step else part


def joined(bearer: ActorState, affected: Affected) -> Affected:
    """More from the same attempt joins what it has left already."""
    new = affected.effect
    if not (old := next((effect for effect in bearer.effects if effect.id == new.id), None)):
        return affected
    parts = tuple(part for _, part in in_force((old, new)))
    effect = replace(new if new.repeats else old, parts=parts, grants=new.grants or old.grants)
    return dataclasses.replace(affected, effect=effect)


def measure_for(attempt: Attempt, target: Target | None = None) -> Callable[[int | Amount], int]:
    successes = target.successes if target else attempt.successes
    ability = replace(attempt.ability, effect_step=lasting_effect_step(attempt))
    return lambda amount: ability.measure(amount, successes, attempt.total, target.margin if target else 0)


def _part(attempt: Attempt, op: PartOp, target: Target | None) -> Part:
    definition = attempt.ability.definition
    part = part_of(op, definition.amount, measure_for(attempt, target))
    if part.kind is PartKind.STATE:
        is_private = isinstance(op, Condition) and op.for_the_user
        return replace(part, what=f"{part.what}:{attempt.actor}") if is_private else part
    when, versus = part.when, isinstance(op, Modify) and op.versus
    if versus is True and target:
        when += (f"{OTHER}{target.who}",)
    elif versus and attempt.actor:
        when += (f"{NOT * (versus == 'others')}{OTHER}{attempt.actor}",)
    elif target and target.thing and definition.aim in AT_WEAPONS:
        when += (f"{WEAPON}{target.thing}",)
    bought = attempt.extra("effect" if part.kind is PartKind.DIE else "amount")
    if isinstance(op, Modify) and isinstance(op.amount, Amount) and op.amount.negative:
        bought = -bought
    if part.amount < 0:
        bought += attempt.extra("amount:penalty")
    return replace(part, amount=part.amount + bought + attempt.extra(f"amount:{part.what}"), when=when)


def _later(attempt: Attempt, **terms: object) -> Ability:
    """With the figures that it had when it began."""
    own = attempt.ability.definition
    plain = Definition(tags=own.tags, amount=own.amount, lasts=own.lasts, resisted=own.resisted)
    kept = tuple(
        (one.buys, one.by) for one in attempt.bought if one.buys.startswith(("amount", "effect", "duration"))
    )
    definition, effect_step = replace(plain, **terms), lasting_effect_step(attempt)
    return replace(attempt.ability, definition=definition, effect_step=effect_step, bought=kept)


def _repeating(state: State, attempt: Attempt, effect: Effect, op: Repeat, target: Target | None) -> Effect:
    makes_a_zone = op.on == "user" and attempt.ability.definition.aim in AT_SEVERAL
    effect = replace(
        effect,
        repeats=_later(attempt, aim=Aim.AREA if makes_a_zone else Aim.FOE, effects=op.effects),
        inside=tuple(one.who for one in attempt.hit) if makes_a_zone else (),
        area=attempt.area if makes_a_zone else None,
        total=attempt.total,
        successes=target.successes if target else attempt.successes,
        grows=op.grows,
    )
    if not op.every:
        return effect
    interval = seconds_of(state, attempt, op.every)
    first = attempt.at + (seconds_of(state, attempt, op.after) if op.after else interval)
    ends_at = (
        effect.ends_at
        or attempt.at + max(0, (effect.last_round or 0) - state.round) * state.ruleset.round_seconds
    )
    times = op.times or min(MAX_STEP, (ends_at - first) // max(1, interval) + 1)
    if target and any(isinstance(one, Ease) for one in op.effects):
        # Doses fade one after another.
        earlier = (part for name, part in state.actors[target.who].parts if name == effect.name)
        first += interval * max((-part.amount for part in earlier if part.stacks), default=0)
    due = tuple(first + max(1, interval) * index for index in range(max(1, times)))
    return replace(effect, due=due, ends_at=None, last_round=None)


def _granted(attempt: Attempt, op: Grant, target: Target | None, index: int) -> Ability:
    measure, trigger = measure_for(attempt), Trigger(op.trigger)
    is_a_weapons = trigger in (Trigger.HITS, Trigger.HARMS) and attempt.ability.definition.aim in AT_WEAPONS
    weapon = (f"{WEAPON}{target.thing}",) if target and is_a_weapons else ()
    ability = _later(
        attempt,
        trigger=trigger,
        when=(*op.when, *weapon),
        aim=Aim(op.aim),
        against=Against(op.against),
        uses=measure(op.uses),
        takes_action=op.takes_action,
        highest=op.highest,
        harder=op.harder,
        effects=op.effects,
    )
    won = target.successes if target else attempt.successes
    left_by_its_test = (("total", attempt.total), ("won", won)) if op.step == "none" else ()
    if isinstance(op.step, Amount):
        step: Figure | None = Figure(ability.name, measure(op.step) + attempt.extra("amount:step"))
    else:
        step = {"own": ability.step, "effect": ability.effect_step, "none": None}[op.step]
    label = msg("{ability} (use it)", ability=ability.called) if trigger is Trigger.TURN else ability.label
    return Ability(
        f"granted:{key_of(ability.name)}:{index}",
        str(label or ability.name),
        Kind.POWER,
        ability.definition,
        step,
        ability.effect_step,
        ability.rank,
        ability.user_rank,
        strain=op.strain,
        label=label,
        user_circle=ability.user_circle,
        bought=(*ability.bought, *left_by_its_test),
    )


def harms_its_bearer(effect: Effect) -> bool:
    if not effect.repeats or effect.is_zone:
        return False
    return any(
        isinstance(op, Damage) and op.resisted is not Resisted.STRAIN
        for op in every(effect.repeats.definition.effects)
    )
