"""What an attempt uses up, whether or not it works."""

from collections.abc import Iterator

from rules.abilities.ability import Ability
from rules.abilities.conditions import OTHER, holds
from rules.abilities.effects import Effect
from rules.abilities.parts import Part, PartKind
from rules.abilities.terms import Kind
from rules.actors.state import ActorState, Deed, RecoveryTest
from rules.dice.rolls import Roll
from rules.resolution import feeding
from rules.resolution.attempts import Attempt
from rules.resolution.effects import effect_id
from rules.resolution.events import (
    Affected,
    AmmunitionSpent,
    Did,
    Ended,
    Event,
    KarmaSpent,
    RecoverySpent,
    Strained,
    ThreadsLost,
)
from rules.resolution.state import State
from rules.resolution.tags import facing

_SPENT = "spent:"


def spent_tag(charm: Ability) -> str:
    return f"{_SPENT}{charm.deed_key}"


def is_a_spent_mark(effect: Effect) -> bool:
    return any(part.what.startswith(_SPENT) for part in effect.parts)


def spent_marks(wearer: ActorState, charm_key: str) -> list[Effect]:
    """Ending these recharges the charm."""
    mark = Part(PartKind.STATE, f"{_SPENT}{charm_key}")
    return [effect for effect in wearer.effects if mark in effect.parts]


def deed_tags(attempt: Attempt) -> tuple[str, ...]:
    gear, terms = attempt.ability.gear, attempt.ability.granted
    if terms and (terms.alone or not attempt.ability.definition.takes_action):
        gear += ("alone",) if terms.alone else ("extra",)
    return (*gear, *(f"{OTHER}{who}" for who in attempt.whom)) if gear else ()


def of_ability(state: State, attempt: Attempt) -> Iterator[Event]:
    ability, who = attempt.ability, attempt.actor
    assert who
    if ability.is_deed:
        yield Did(who, Deed(ability.deed_key, ability.definition.takes_action, deed_tags(attempt)))
    elif attempt.is_nested:
        yield Did(who, Deed(ability.deed_key))
    if ability.kind is Kind.SPELL:
        yield ThreadsLost(who, ability.spell)
    if ability.strain and state.ruleset.strain and not ability.step:
        yield Strained(who, ability.strain)
    if ability.definition.recovery_test:
        yield RecoverySpent(who, RecoveryTest(attempt.at, by_resting=ability.kind is Kind.BASIC))
    if ability.effect_step and not ability.rolls_effect:
        yield from of_effect_step(state, attempt)
    if ability.kind is Kind.ATTACK and state.actors[who].ammunition.get(ability.weapon):
        yield AmmunitionSpent(who, ability.weapon)  # Not for a bare roll of its test or its damage.
    for paid in (ability, *attempt.boosts):
        if (
            paid.definition.karma
            and state.actors[who].karma
            and not is_free(state, who, paid, next(iter(attempt.whom), None))
        ):
            yield KarmaSpent(who, paid.definition.karma)
    yield from _charge(attempt, ability)


def of_effect_step(state: State, attempt: Attempt) -> Iterator[Event]:
    """For what is put into it, where no roll will pay."""
    if attempt.actor and state.ruleset.strain:
        parts = (part for boost in attempt.boosts for part in boost.parts if part.what == "effect")
        yield from (Strained(attempt.actor, part.strain) for part in parts if part.strain)


def is_free(state: State, who: str, ability: Ability, target: str | None) -> bool:
    """Of the karma that it otherwise costs."""
    when = ability.definition.free_when
    return bool(when) and holds(when, {*state.actors[who].tags, *facing(state, who, target)})


def of_roll(actor: ActorState, who: str, roll: Roll, uses_up: tuple[str, ...]) -> Iterator[Event]:
    if roll.pool.karma_spent:
        yield KarmaSpent(who, roll.pool.karma_spent)
        yield from feeding.voided(actor, who) if roll.pool.voids_karma else ()
    if roll.pool.strain:
        yield Strained(who, roll.pool.strain)
    yield from (Ended(who, effect, quietly=True) for effect in actor.effects if effect.id in uses_up)


def of_boosts(attempt: Attempt, uses_up: tuple[str, ...]) -> Iterator[Event]:
    """One that is put into the damage costs nothing on a miss."""
    for boost in attempt.boosts:
        if attempt.actor and boost.key in uses_up:
            if boost.uses:
                yield Did(attempt.actor, Deed(boost.deed_key))
            yield from _charge(attempt, boost)


def _charge(attempt: Attempt, charm: Ability) -> Iterator[Event]:
    if attempt.actor and charm.definition.charged:
        name, mark = charm.plain_name, Part(PartKind.STATE, spent_tag(charm))
        yield Affected(
            attempt.actor, Effect(name, (mark,), effect_id(attempt, charm.deed_key)), attempt.actor
        )


def of_outcome(state: State, attempt: Attempt, outcome: str) -> Iterator[Event]:
    """A “hit” or a “miss” is kept only for those who have something that follows one."""
    who, is_attack = attempt.actor, attempt.ability.is_blow or attempt.ability.kind is Kind.ATTACK
    if who and is_attack and not attempt.is_nested and state.actors[who].profile.follows_up_hits:
        strong = ("extra_success",) * (attempt.successes > 1) + ("extraordinary",) * (attempt.successes > 3)
        tags = ("hit", *strong, *deed_tags(attempt)) if outcome == "hit" else ()
        yield Did(who, Deed(outcome, tags=tags))
