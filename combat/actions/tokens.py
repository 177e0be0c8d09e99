"""Moving a token, and the GM's rulings on one."""

from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import action
from campaign.api.fields import Id, WholeNumber
from campaign.errors import Conflict, Refused, Unconfirmed
from characters.access import require_control
from characters.actors.actor import Actor
from combat.actions.inputs import CombatantInput, HexField, TimelyInput, find_combatant, map_of, require_on
from combat.encounters import turn_order
from combat.encounters.state import EncounterState
from combat.encounters.visibility import show_those_out_of_the_fog
from combat.map.placement import place_newcomers, put
from combat.map.turns import why_not_its_turn, with_mount_or_rider
from combat.map.visibility import tokens_in_view
from combat.resolution.run import Run
from combat.resolution.store import turn_of
from rules.actors.state import Deed
from rules.limits import MAX_HEIGHT
from rules.map import movement
from rules.map.field import Field
from rules.map.hexes import Hex
from rules.messages import Message, msg
from rules.resolution.events import Did


class MoveInput(TimelyInput):
    actor = Id()
    to = HexField(required=False, help_text="By default, where it is.")
    height = WholeNumber(0, MAX_HEIGHT, help_text="Yards above the ground.")


@action("move", MoveInput, for_players=True)
def move(act: Act, actor: UUID, to: Hex | None = None, height: int | None = None, seen: str = "") -> None:
    """In its own turn a move is measured. At any other time, the GM just puts a token somewhere."""
    state, field = map_of(act)
    who = require_control(act.seat, find_combatant(act, state, actor, "actor"))
    turn_order.refuse_if_stale(state, act.seat, seen, who)
    token, before = field.tokens.get(who.id), tokens_in_view(state)
    if not (to := to or (token.at if token else None)):
        raise Refused(_("Choose a hex."), "to")
    require_on(field, to, "to")
    height = (token.height if token else 0) if height is None else height
    if token and (to, height) == (token.at, token.height):
        raise Conflict(_("%(name)s is there already.") % {"name": state.name_for(act.seat, who)}, "to")
    pair = with_mount_or_rider(state, who)
    out_of_turn = why_not_its_turn(state, who)
    if not act.seat.is_gm:
        act.against_the_rules(out_of_turn or _why_not_placed(state, field, who, to))
    yards = _measure(act, state, who, to, height) if token and state.is_running and not out_of_turn else 0
    for one in pair:
        put(act, state, one, to)
        act.ledger.set(state.combatants[one.id], "height", height, "")
        act.ledger.set(state.combatants[one.id], "is_off_the_map", False, "")
    show_those_out_of_the_fog(act, state)
    after = tokens_in_view(state)
    words = msg("{name} moves {yards} yards", name=state.name(who), yards=yards)
    moves = msg("{name} moves", name=state.public_name(who) or "")
    title = words if yards else msg("{name} is placed", name=state.name(who))
    act.title(title, (title if who.owner else moves) if who.id in before and who.id in after else None)
    act.stirs_table |= before != after


def _why_not_placed(state: EncounterState, field: Field, who: Actor, to: Hex) -> Message | None:
    if who.id not in field.tokens and (to in field.terrain.fog or to in field.terrain.walls):
        return msg("{name} finds no way there.", name=state.name(who))
    return None


def _measure(act: Act, state: EncounterState, who: Actor, to: Hex, height: int) -> int:
    """What the rules don't allow, the GM may, and it then costs nothing."""
    field = state.field_to_cross(who)
    assert field
    route = movement.route(state.for_rules, field, who.id, to, height)
    act.against_the_rules(route.objection)
    if route.objection:
        return 0
    carrier = state.actors[movement.carrier(state.for_rules, who.id)]
    if route.runs and act.asks_first and carrier is who:
        raise Unconfirmed(_("That far is running, which takes the action."))
    for turn in (turn_of(state, one) for one in with_mount_or_rider(state, who)):
        if not turn.moved:
            act.ledger.set(turn, "origin", list(field.tokens[who.id].at), "")
        act.ledger.set(turn, "moved", route.yards, "")
    if route.runs:
        Run(act, state).play(first=[Did(carrier.id, Deed(movement.RUN, takes_action=True))])
    return route.yards


class TokenInput(CombatantInput):
    size = serializers.ChoiceField([1, 2, 3], required=False, help_text="1, 7 or 19 hexes.")
    on_the_map = serializers.BooleanField(required=False, allow_null=True, help_text="False takes it off.")
    can_be_surrounded = serializers.BooleanField(required=False, allow_null=True)


@action("set_token", TokenInput)
def set_token(
    act: Act,
    target: UUID,
    size: int | None = None,
    on_the_map: bool | None = None,
    can_be_surrounded: bool | None = None,
) -> None:
    state, _field = map_of(act)
    who, before = find_combatant(act, state, target, "target"), tokens_in_view(state)
    for name, value in {"size": size, "can_be_surrounded": can_be_surrounded}.items():
        if value is not None:
            act.ledger.set(state.combatants[who.id], name, value, state.name(who))
    for one in with_mount_or_rider(state, who) if on_the_map is not None else ():
        act.ledger.set(state.combatants[one.id], "is_off_the_map", not on_the_map, "")
        if not on_the_map:
            put(act, state, one, None)
    place_newcomers(act, state)
    show_those_out_of_the_fog(act, state)
    act.title(msg("{name}'s token is changed", name=state.name(who)))
    act.stirs_table |= before != tokens_in_view(state)
