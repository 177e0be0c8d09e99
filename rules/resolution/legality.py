"""Why the rules would not allow something. A player is refused with the reason; the GM is only warned."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.abilities import basic, conditions
from rules.abilities.ability import Ability
from rules.abilities.parts import PartKind
from rules.abilities.terms import Kind
from rules.actors.state import ActorState, Habit, Matrix, Status, TurnState
from rules.downtime.time import span
from rules.messages import Message, msg, plural
from rules.resolution import penalties, tags, turn_order
from rules.resolution.attempts import Attempt, Casting
from rules.resolution.costs import is_free, spent_tag
from rules.resolution.extra_attacks import why_no_opening
from rules.resolution.state import Phase, State
from rules.resolution.summoning import why_not_summon

_NOT_RUNNING = {
    Phase.PREPARED: msg("This fight is prepared, not running."),
    Phase.PAUSED: msg("This fight is paused, not running."),
    Phase.ENDED: msg("This fight is ended, not running."),
}


def why_not_now(state: State, who: str) -> Message | None:
    """The reason must be the same whether or not a hidden creature is acting."""
    actor = state.actors[who]
    if state.phase is not Phase.RUNNING:
        return _NOT_RUNNING[state.phase] if state.phase else None
    if not actor.is_fighting:
        return msg("{name} is not in the fight.", name=actor.name)
    if turn_order.turn_state(state, who) is TurnState.HELD or turn_order.active(state) == who:
        return None
    return msg("It isn't {name}'s turn.", name=actor.name)


def why_not_again(actor: ActorState, ability: Ability) -> Message | None:
    if spent_tag(ability) in actor.tags:
        return msg("{ability} is spent.", ability=ability.called)
    if not ability.uses or actor.times_done(ability.deed_key) < ability.uses:
        return None
    return plural(
        "{ability} has been used this round.",
        "{ability} has been used {count} times this round.",
        ability.uses,
        ability=ability.called,
    )


def why_not_used(state: State, who: str, ability: Ability) -> Message | None:
    actor = state.actors[who]
    if not state.round or ability.definition.anytime:
        return why_not_again(actor, ability)
    if "surprised" in actor.tags:
        return msg("{name} is surprised, and can't act.", name=actor.name)
    if actor.is_stalled:
        return msg("{name} is unable to act.", name=actor.name)
    if ability.definition.takes_action and not actor.actions_left:
        return msg("{name} has no action left this round.", name=actor.name)
    return None if ability.definition.takes_action else why_not_again(actor, ability)


def why_not_met(ability: Ability, when: Iterable[str], known: Iterable[str]) -> Message | None:
    if unmet := conditions.unmet(when, set(known)):
        needs = tuple(map(conditions.in_words, unmet))
        return msg("{ability} needs this to hold: {conditions}.", ability=ability.called, conditions=needs)
    return None


def why_not_recover(state: State, who: str, *, by_resting: bool) -> Message | None:
    actor = state.actors[who]
    if not (actor.owner or actor.profile.has_sheet or state.ruleset.creatures_recover):
        return msg("Creatures don't recover under these rules.")
    if not actor.recovery_tests_left(state.clock):
        return msg("{name} has no recovery test left today.", name=actor.name)
    if by_resting and (seconds := actor.seconds_until_rested(state.clock)):
        return msg(
            "{name} must rest for another {span} before a recovery test.", name=actor.name, span=span(seconds)
        )
    return None


def why_not_ready(
    state: State, who: str, ability: Ability, target: str | None = None, casting: Casting = Casting.MATRIX
) -> Message | None:
    """What stands in the way whoever's turn it is. With no target, whether any would do."""
    actor, definition = state.actors[who], ability.definition
    if definition.recovery_test:
        by_resting = ability.kind is Kind.BASIC
        if by_resting and state.phase is Phase.RUNNING:
            return msg("A recovery test takes rest, and a fight is running.")
        if reason := why_not_recover(state, who, by_resting=by_resting):
            return reason
    if (
        actor.profile.karma
        and actor.karma < definition.karma
        and not any(is_free(state, who, ability, one) for one in ([target] if target else state.actors))
    ):
        return msg("{ability} takes karma, and none is left.", ability=ability.called)
    if basic.stands_up(ability) and not actor.knocked_down:
        return msg("{name} is not knocked down.", name=actor.name)
    if reason := _why_not_wielded(actor, ability):
        return reason
    if ability.granted:
        return why_no_opening(state, who, ability, target)
    own = [condition for condition in definition.when if target or not conditions.is_about_another(condition)]
    unmet = why_not_met(ability, own, (*actor.tags, *tags.facing(state, who, target))) if own else None
    return unmet or _why_not_cast(actor, ability, casting)


def _why_not_wielded(actor: ActorState, attack: Ability) -> Message | None:
    for weapon in (weapon for weapon in actor.profile.weapons if weapon.id == attack.weapon):
        if attack.needs_second_weapon and not weapon.in_hand:  # Any other attack draws its weapon.
            return msg("{weapon} is not in hand.", weapon=weapon.called)
        if actor.ammunition.get(weapon.id) == 0:
            return msg("{weapon} has no ammunition left.", weapon=weapon.called)
    return None


def _why_not_cast(actor: ActorState, ability: Ability, casting: Casting) -> Message | None:
    if not (spell := actor.profile.ability(ability.spell)):
        return None
    if ability.definition.handled_by("attune"):
        return msg("{spell} is in a matrix already.", spell=spell.called) if actor.holds(spell.key) else None
    if casting is Casting.MATRIX and not actor.holds(spell.key):
        return msg("{spell} is not in a matrix.", spell=spell.called)
    if casting is Casting.MATRIX and "reattuning" in actor.tags:
        return msg("Reattuning has failed. Try again: anything else empties every matrix.")
    if ability.definition.handled_by("weave"):
        return (
            None if actor.room_for_threads(spell) else msg("{spell} has all its threads.", spell=spell.called)
        )
    woven, needed = (
        actor.threads_in(spell.key, from_a_matrix=casting is Casting.MATRIX),
        spell.definition.threads,
    )
    if woven < needed:
        return msg("{spell} has {woven} of {needed} threads.", spell=spell.called, woven=woven, needed=needed)
    if actor.woven.get(spell.key) and actor.times_done(f"weave:{spell.key}"):
        return msg("{spell} can be cast in the round after its last thread.", spell=spell.called)
    return None


def _why_not_so_many(actor: ActorState, attempt: Attempt) -> Message | None:
    spell, count = attempt.ability, len(attempt.targets)
    if spell.definition.threads_each and actor.threads_in(spell.key) < (
        needed := spell.definition.threads * count
    ):
        return msg("{spell} needs {needed} threads for so many targets.", spell=spell.called, needed=needed)
    return None


def why_not_awake(actor: ActorState) -> Message | None:
    return {
        Status.DEAD: msg("{name} is dead.", name=actor.name),
        Status.UNCONSCIOUS: msg("{name} is unconscious.", name=actor.name),
    }.get(actor.status)


def why_not_hold(actor: ActorState, matrix: Matrix, spell_key: str) -> Message | None:
    spell = actor.profile.ability(spell_key)
    if spell and actor.ruleset.matrix_rank_limits_circle and spell.rank > matrix.rank:
        return msg(
            "{spell} is of circle {circle}, and that matrix has rank {rank}.",
            spell=spell.called,
            circle=spell.rank,
            rank=matrix.rank,
        )
    others = (one.holds for one in actor.matrices if one.shares == matrix.shares and one.id != matrix.id)
    circles = sum(one.rank for one in map(actor.profile.ability, (*others, spell_key)) if one)
    if spell and matrix.shares and circles > matrix.rank:
        return msg(
            "The circles in that matrix would add up to {circles}, and it has rank {rank}.",
            circles=circles,
            rank=matrix.rank,
        )
    return None


def why_not_boost(state: State, who: str, boost: Ability, target: str | None = None) -> Message | None:
    actor = state.actors[who]
    if any(part.kind is PartKind.KARMA_DICE for part in boost.parts) and not actor.karma:
        return msg("{ability} takes karma, and none is left.", ability=boost.called)
    if actor.is_busy and (boost.uses or boost.definition.charged):
        # The waiting roll may have it in it already.
        return msg(
            "{ability} must wait until {name}'s last action is done.", ability=boost.called, name=actor.name
        )
    return why_not_again(actor, boost) or why_not_ready(state, who, boost, target)


def with_those_left_on(state: State, attempt: Attempt, *, plain: bool = False) -> Attempt:
    """One that is left on stays out where it can't be used. With `plain`, none is added unasked."""
    who, target = attempt.actor, attempt.whom[0] if len(attempt.targets) == 1 else None
    assert who
    actor, named = state.actors[who], {boost.rival_key for boost in attempt.boosts}
    on = [] if plain else [one for one in actor.left_on(attempt.ability) if one.rival_key not in named]
    usable = (
        boost
        for boost in (*on, *attempt.boosts)
        if actor.habit(boost) is not Habit.ALWAYS or not why_not_boost(state, who, boost, target)
    )
    return replace(attempt, boosts=tuple({boost.rival_key: boost for boost in usable}.values()))


def objections(state: State, attempt: Attempt) -> list[Message]:
    who, ability = attempt.actor, attempt.ability
    assert who
    actor, target = state.actors[who], attempt.whom[0] if len(attempt.targets) == 1 else None
    reasons = [why_not_boost(state, who, boost, target) for boost in attempt.boosts]
    if ability.is_deed:
        rests = ability.kind is Kind.BASIC and ability.definition.recovery_test
        is_any_time = ability.definition.anytime or (ability.granted and ability.granted.out_of_turn)
        out_of_turn = is_any_time and state.phase is Phase.RUNNING
        things = {one.thing for one in attempt.targets}
        reasons += [
            None if rests and actor.status is Status.UNCONSCIOUS else why_not_awake(actor),
            why_not_ready(state, who, ability, target, attempt.casting),
            why_not_summon(state, attempt),
            _why_not_so_many(actor, attempt),
            *(penalties.why_not_against(state, who, other) for other in attempt.whom),
            why_not_used(state, who, ability) or (None if out_of_turn else why_not_now(state, who)),
            *(why_not_hold(actor, matrix, ability.spell) for matrix in actor.matrices if matrix.id in things),
        ]
    return [reason for reason in reasons if reason]
