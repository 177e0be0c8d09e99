"""Fields that several actions share, and the state that they start from."""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import Input
from campaign.api.fields import Id, TypedRoll, WholeNumber
from campaign.errors import Refused
from characters.actors.actor import Actor
from combat.encounters import turn_order
from combat.encounters.state import EncounterState
from combat.encounters.visibility import is_in_view
from combat.models import Encounter
from combat.resolution.dice_source import FIELDS
from rules.actors.spirits import MAX_RATING
from rules.dice.rolls import Typed
from rules.limits import MAX_COMBATANTS, MAX_MAP_SIDE
from rules.map.field import Field
from rules.map.hexes import Hex
from rules.resolution.questions import Purpose


def range_field() -> serializers.CharField:
    return serializers.CharField(
        required=False, allow_blank=True, max_length=10, help_text="short, medium or long."
    )


def rating_field() -> WholeNumber:
    return WholeNumber(1, MAX_RATING, help_text="A spirit's Strength Rating.")


class TimelyInput(Input):
    seen = serializers.CharField(
        required=False, max_length=100, help_text="The moment that the caller saw. A stale one is refused."
    )


class CombatantInput(Input):
    target = Id()


class TargetsInput(Input):
    target = Id(required=False)
    targets = serializers.ListField(child=Id(), required=False, max_length=MAX_COMBATANTS)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        named = [*([attrs.pop("target")] if "target" in attrs else []), *attrs.get("targets", [])]
        return attrs | {"targets": list(dict.fromkeys(named))}


class Rolls(serializers.Serializer[Any]):
    attack = TypedRoll()
    reaction = TypedRoll()
    dodge = TypedRoll(help_text="As `reaction`, and it allows one more than the rules do.")
    damage = TypedRoll()
    knockdown = TypedRoll()
    resist = TypedRoll(help_text="The target's test against a poison or the like.")


def typed_rolls(rolls: dict[str, Typed | None] | None) -> dict[Purpose, Typed]:
    given = {name: typed for name, typed in (rolls or {}).items() if typed is not None}
    if "dodge" in given:
        given.setdefault("reaction", given["dodge"])
    return {purpose: given[name] for purpose, name in FIELDS.items() if name in given}


def has_a_dodge(rolls: dict[str, Typed | None] | None) -> bool:
    return (rolls or {}).get("dodge") is not None


def state_outside_turns(act: Act) -> EncounterState:
    """The running fight's, if any. The entry belongs to no turn, so undoing one leaves it."""
    return EncounterState.of(act.campaign, act.campaign.fight, ledger=act.ledger)


def state_of(act: Act) -> EncounterState:
    """The encounter that the action was sent to, or else the running one, if any."""
    encounter_id = act.entry.encounter or act.campaign.fight
    state = EncounterState.of(act.campaign, encounter_id, ledger=act.ledger)
    if not act.seat.is_gm and encounter_id != act.campaign.fight:
        raise Refused(_("That fight is not running."))
    active = turn_order.active(state)
    act.entry.encounter, act.entry.round = encounter_id, state.round
    act.entry.turn = active.body.pk if active else None
    watch_hidden_turn(act, state)
    return state


def watch_hidden_turn(act: Act, state: EncounterState) -> None:
    """A secret action wakes the phones only if it moves the marker that they see."""
    if state.is_running and not all(is_in_view(state, one) for one in state.listed):
        before = turn_order.marker(state)
        act.stirs_table_if = lambda: turn_order.marker(state.as_it_is_now()) != before


def fight_of(act: Act) -> tuple[EncounterState, Encounter]:
    state = state_of(act)
    if not state.encounter:
        raise Refused(_("No fight is running."))
    return state, state.encounter


def round_of(act: Act) -> tuple[EncounterState, Encounter]:
    state, encounter = fight_of(act)
    if not state.round:
        raise Refused(_("Start the fight first."))
    return state, encounter


def find_combatant(act: Act, state: EncounterState, actor_id: UUID | str, field: str) -> Actor:
    actor = state.find(act.seat, actor_id, field)
    if actor not in state.listed:
        raise Refused(_("%(name)s is not in this fight.") % {"name": state.name(actor)}, field)
    return actor


@extend_schema_field({"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2})
class HexField(serializers.Field[Hex, Any, Any, Any]):
    """`[column, row]`, or from a form `column,row`."""

    def to_internal_value(self, data: Any) -> Hex:
        number = serializers.IntegerField(min_value=0, max_value=MAX_MAP_SIDE - 1)
        pair = serializers.ListField(child=number, min_length=2, max_length=2)
        try:
            column, row = pair.run_validation(data.split(",") if isinstance(data, str) else data)
        except serializers.ValidationError as error:
            words = _("Give a hex as [column, row], each from 0 to %(most)d.") % {"most": MAX_MAP_SIDE - 1}
            raise serializers.ValidationError(words) from error
        return column, row


def map_of(act: Act) -> tuple[EncounterState, Field]:
    """With the map as the actor's seat knows it."""
    state = fight_of(act)[0]
    if not (field := state.field_for(act.seat)):
        raise Refused(_("This fight has no map."))
    return state, field


def require_on(field: Field, at: Hex, name: str) -> Hex:
    if at not in field.terrain:
        size = {"width": field.terrain.width, "height": field.terrain.height}
        raise Refused(_("That is off the map, which has %(width)d × %(height)d hexes.") % size, name)
    return at
