"""Ending, holding, taking and reordering turns."""

from itertools import groupby
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import action
from campaign.api.fields import Id
from campaign.errors import Refused
from characters.access import require_control
from characters.actors.actor import Actor
from combat.actions.inputs import CombatantInput, TimelyInput, find_combatant, round_of
from combat.encounters import groups, turn_order
from combat.encounters.state import EncounterState
from combat.encounters.visibility import in_view
from combat.models import Turn
from combat.resolution.narrator import Narrator
from combat.resolution.store import turn_of
from rules.messages import Message, msg
from rules.resolution import legality
from rules.resolution.turn_order import place
from rules.resolution.turn_order import turn_state as turn_state_of

_STATES = {
    "end_turn": (Turn.State.OVER, msg("{name} is done")),
    "hold": (Turn.State.HELD, msg("{name} holds an action")),
    "take_turn": (Turn.State.OPEN, msg("{name} acts now")),
}
_STATES_OF_SEVERAL = {
    "end_turn": msg("{name} are done"),
    "hold": msg("{name} hold their actions"),
    "take_turn": msg("{name} act now"),
}


class TurnInput(TimelyInput):
    actor = Id(required=False, help_text="By default, whoever's turn it is.")


def whose_turn(act: Act, state: EncounterState, actor: UUID | None, seen: str) -> Actor:
    who = find_combatant(act, state, actor, "actor") if actor else turn_order.active_for(state, act.seat)
    if not who:
        raise Refused(_("It is nobody's turn."), "actor")
    turn_order.refuse_if_stale(state, act.seat, seen, require_control(act.seat, who))
    return who


class ChangeTurnInput(TurnInput):
    group = serializers.BooleanField(required=False, help_text="For the rest of the actor's group too.")


@action("end_turn", ChangeTurnInput, for_players=True)
@action("hold", ChangeTurnInput, for_players=True)
@action("take_turn", ChangeTurnInput, for_players=True)
def change_turn(act: Act, actor: UUID | None = None, seen: str = "", group: bool = False) -> None:
    state, _encounter = round_of(act)
    who = whose_turn(act, state, actor, seen)
    turn_state, words = _STATES[act.entry.type]
    if not act.seat.is_gm:
        act.against_the_rules(legality.why_not_now(state.for_rules, who.id))
    actors = _at_the_same_point(state, who) if group else [who]
    if actors[1:]:
        shown = in_view(state, actors)
        seen_count, public = len(shown), groups.public_name(state, shown)
        several = _STATES_OF_SEVERAL[act.entry.type]
        act.title(
            Message(several.key, {"name": groups.name(state, actors)}),
            Message((several if seen_count > 1 else words).key, {"name": public}) if public else None,
        )
    else:
        Narrator(act, state).headline(who, words)
    for one in actors:
        act.ledger.set(
            turn_of(state, one), "state", turn_state.value, msg("{name}'s turn", name=state.name(one))
        )


def _at_the_same_point(state: EncounterState, who: Actor) -> list[Actor]:
    """Those of its group whose turn is open, or held, as its own is."""
    now = state.for_rules
    return [
        one
        for one in groups.fighting_with(state, who)
        if one is who or (state[one].can_act and turn_state_of(now, one.id) is turn_state_of(now, who.id))
    ]


class ReorderInput(CombatantInput):
    direction = serializers.ChoiceField(["up", "down"])


@action("reorder", ReorderInput)
def reorder(act: Act, target: UUID, direction: str) -> None:
    """Trade places with a neighbor, for this round. A group moves, and is passed, as one."""
    state, _encounter = round_of(act)
    actor = find_combatant(act, state, target, "target")
    rolled = [other for other in turn_order.in_order(state) if state[other].initiative]
    if actor not in rolled:
        raise Refused(_("%(name)s has no initiative yet.") % {"name": state.name(actor)}, "target")
    blocks = [list(block) for _leader, block in groupby(rolled, lambda one: groups.members(state, one)[0])]
    own = next(block for block in blocks if actor in block)
    index = blocks.index(own) + (-1 if direction == "up" else 1)
    if not 0 <= index < len(blocks):
        already = _("%(name)s is already first.") if index < 0 else _("%(name)s is already last.")
        raise Refused(already % {"name": state.name(actor)}, "direction")
    neighbors = blocks[index]
    places = {
        mover: (*place(state[others[0]]), *([state[mover].joined] if movers[1:] else []))
        for movers, others in ((own, neighbors), (neighbors, own))
        for mover in movers
    }
    for mover, new_place in places.items():
        act.ledger.set(
            state.turns[mover.id], "place", list(new_place), msg("{name}'s turn", name=state.name(mover))
        )
    Narrator(act, state, secret=not in_view(state, neighbors)).headline(
        next(iter(in_view(state, [actor, *own])), actor),
        msg("{name} moves up the order") if direction == "up" else msg("{name} moves down the order"),
    )
