"""The initiative order, and whose turn it is. None of it is stored: it follows from the round so far."""

from collections.abc import Iterator

from rules.abilities import conditions
from rules.abilities.ability import Ability
from rules.actors.state import ActorState, TurnState
from rules.resolution import initiative, tags
from rules.resolution.extra_attacks import is_open
from rules.resolution.state import State


def place(actor: ActorState) -> tuple[int, ...]:
    total = actor.initiative or 0
    if actor.place and total:
        return actor.place
    # Before the roll, an order by Dexterity would give a creature's number away.
    dexterity = actor.profile.dexterity if total else 0
    joined = actor.group or actor.joined  # No tie comes between the members of a group.
    shared = initiative.place(total, is_hero=bool(actor.owner), dexterity=dexterity, joined=joined)
    return (*shared, actor.joined) if actor.group else shared


def in_order(state: State) -> list[str]:
    fighting = (who for who, actor in state.actors.items() if actor.is_fighting)
    return sorted(fighting, key=lambda who: place(state.actors[who]))


def yet_to_roll(state: State) -> list[str]:
    fighting = (
        who for who, a in state.actors.items() if a.is_fighting and a.initiative is None and a.can_act
    )
    return sorted(fighting, key=lambda who: state.actors[who].joined)


def turn_state(state: State, who: str) -> TurnState:
    """A turn ends by itself once nothing is left to do in it."""
    actor = state.actors[who]
    if actor.turn in (TurnState.OVER, TurnState.MISSED) or actor.actions_left or actor.is_busy:
        return actor.turn
    has_more = not actor.is_stalled and (
        _may_still_move(state, who) or any(_is_left(state, who, a) for a in actor.able.on_top)
    )
    return actor.turn if has_more else TurnState.OVER


def _may_still_move(state: State, who: str) -> bool:
    """A player can strike and then step back. The GM moves anyone at any time."""
    token = state.field and state.field.tokens.get(who)
    return bool(token and not token.moved and state.actors[who].owner)


def _is_left(state: State, who: str, ability: Ability) -> bool:
    if ability.granted:
        return not ability.granted.out_of_turn and is_open(state, who, ability)
    actor, when = state.actors[who], ability.definition.when
    if actor.times_done(ability.deed_key) >= max(1, ability.uses):
        return False
    foes = (tags.facing(state, who, foe) for foe in (None, *state.foes_of(who), *state.animals_of(who)))
    return not when or any(conditions.holds(when, {*actor.tags, *facing}) for facing in foes)


def yet_to_act(state: State) -> Iterator[str]:
    for who in in_order(state) if state.turns_have_begun else ():
        actor = state.actors[who]
        if actor.initiative and turn_state(state, who) is TurnState.OPEN and actor.can_act:
            yield who


def active(state: State) -> str | None:
    return next(yet_to_act(state), None)


def active_in_view(state: State) -> str | None:
    """In an unseen creature's turn, the players' marker goes on to the GM's next, or stays where it was."""
    current = active(state)
    if not current or state.is_in_view(current):
        return current
    following = next((who for who in yet_to_act(state) if state.is_in_view(who)), None)
    if following and not state.actors[following].owner:
        return following
    order = in_order(state)
    before = reversed(order[: order.index(current)])
    return next((who for who in before if state.is_in_view(who) and state.actors[who].can_act), None)
