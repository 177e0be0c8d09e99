from collections.abc import Mapping
from typing import Any
from uuid import UUID, uuid4

import msgspec
from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.access import gm_seat_in, seat_in
from campaign.actions.registry import perform
from campaign.api.actions import ActionReply, act_and_reply, describes_actions
from campaign.api.fields import Id, MemberCampaign
from campaign.errors import Refused
from campaign.log.messages import worded
from campaign.models import Seat
from characters.api import numbers_of
from combat.access import encounters_of, seat_at
from combat.actions.roster import JoinInput
from combat.api.creatures import CampaignFilter
from combat.display.questions import ShownQuestion, questions
from combat.display.roster import Row, roster
from combat.encounters import turn_order
from combat.encounters.services import prepare
from combat.encounters.state import EncounterState
from combat.models import Encounter

_SEEN_BY_ALL = (
    "id",
    "name",
    "side",
    "presence",
    "status",
    "health",
    "knocked_down",
    "initiative",
    "turn",
    "active",
)


class EncounterSerializer(serializers.ModelSerializer[Encounter]):
    campaign = MemberCampaign()
    state = serializers.CharField(read_only=True)

    class Meta:
        model = Encounter
        fields = ["id", "campaign", "name", "state", "round"]

    def create(self, validated_data: dict[str, Any]) -> Encounter:
        gm = gm_seat_in(self.context["request"].user, validated_data["campaign"].pk)
        return prepare(gm, validated_data["name"])

    def update(self, instance: Encounter, validated_data: dict[str, Any]) -> Encounter:
        gm = gm_seat_in(self.context["request"].user, instance.campaign_id)
        if validated_data.get("campaign", instance.campaign) != instance.campaign:
            raise Refused(_("An encounter stays in its campaign."), "campaign")
        if validated_data.get("name", instance.name) != instance.name:
            perform(
                gm,
                {"action_id": uuid4(), "type": "rename_encounter", "name": validated_data["name"]},
                instance.pk,
            )
            instance.refresh_from_db()
        return instance

    def seat(self, encounter: Encounter) -> Seat:
        seats = self.context.setdefault("seats", {})
        if encounter.campaign_id not in seats:
            seats[encounter.campaign_id] = seat_in(self.context["request"].user, encounter.campaign_id)
        seat: Seat = seats[encounter.campaign_id]
        return seat

    def to_representation(self, instance: Encounter) -> dict[str, Any]:
        # The GM's name for a fight can give its surprise away.
        return super().to_representation(instance) | (
            {} if self.seat(instance).is_gm else {"name": _("A fight")}
        )


class FightSerializer(EncounterSerializer):
    """Also has `combatants` in acting order, and the `waits` that the caller can answer."""

    def to_representation(self, instance: Encounter) -> dict[str, Any]:
        viewer, state = self.seat(instance), EncounterState(instance.campaign, instance)
        waits = [_wait(question) for question in questions(state, viewer)]
        combatants = [_combatant(state, viewer, row) for row in roster(state, viewer)]
        field = state.field_for(viewer)
        size = {"width": field.terrain.width, "height": field.terrain.height} if field else None
        return super().to_representation(instance) | {"combatants": combatants, "waits": waits, "map": size}


def _wait(question: ShownQuestion) -> dict[str, Any]:
    options = [
        {"key": option.key, "name": worded(option.name), "dice": option.pool.written if option.pool else None}
        for option in question.options
    ]
    return {
        "id": question.id,
        "roller": question.roller_id,
        "name": question.name,
        "dice": options[0]["dice"] if options else None,
        "difficulty": question.difficulty,
        "options": options,
        "may_decline": bool(question.declining),
    }


def _combatant(state: EncounterState, viewer: Seat, row: Row) -> dict[str, Any]:
    shown = {name: getattr(row, name) for name in _SEEN_BY_ALL} | {
        "effects": msgspec.to_builtins(row.effects)
    }
    token = field.tokens.get(row.id) if (field := state.field_for(viewer)) else None
    shown |= {"position": token and list(token.at), "height": token.height if token else 0}
    if row.numbers:
        actor = state.actors[row.id]
        shown |= numbers_of(actor, state[actor]) | {"moment": turn_order.moment(state, viewer, actor)}
    return shown | ({"hidden": row.hidden, "group": row.group or None} if viewer.is_gm else {})


class JoinRequest(JoinInput):
    type = None  # type: ignore[assignment]
    action_id = Id(required=False)


class CombatantReply(serializers.Serializer[Any]):
    """Numbers such as the damage come only to those who may see them."""

    id = Id()
    name = serializers.CharField()
    status = serializers.ChoiceField(["active", "unconscious", "dead"])
    knocked_down = serializers.BooleanField()
    initiative = serializers.IntegerField(allow_null=True)
    position = serializers.ListField(child=serializers.IntegerField(), allow_null=True)
    height = serializers.IntegerField()
    damage = serializers.IntegerField(required=False)
    wounds = serializers.IntegerField(required=False)


class FightReply(EncounterSerializer):
    combatants = CombatantReply(many=True)
    waits = serializers.ListField(child=serializers.DictField())

    class Meta(EncounterSerializer.Meta):
        fields = [*EncounterSerializer.Meta.fields, "combatants", "waits"]


@extend_schema_view(
    list=extend_schema(parameters=[CampaignFilter]),
    create=extend_schema(responses={201: FightReply}),
    **dict.fromkeys(("retrieve", "update", "partial_update"), extend_schema(responses=FightReply)),
)
class EncounterViewSet(
    mixins.CreateModelMixin, mixins.UpdateModelMixin, viewsets.ReadOnlyModelViewSet[Encounter]
):
    def get_queryset(self) -> QuerySet[Encounter]:
        return CampaignFilter.narrow(encounters_of(self.request.user), self.request.query_params)

    def get_serializer_class(self) -> type[EncounterSerializer]:
        return EncounterSerializer if self.action == "list" else FightSerializer

    @describes_actions
    @action(detail=True, methods=["post"])
    def actions(self, request: Request, pk: str) -> Response:
        return _act(request, pk, request.data)

    @extend_schema(request=JoinRequest, responses={201: ActionReply})
    @action(detail=True, methods=["post"])
    def combatants(self, request: Request, pk: str) -> Response:
        """The `join` action."""
        sent = dict(request.data.items()) if isinstance(request.data, Mapping) else {}
        data = {"action_id": uuid4(), **sent, "type": "join"}
        return _act(request, pk, data, status=201)


def _act(request: Request, pk: str, data: Any, status: int = 200) -> Response:
    try:
        encounter_id = UUID(pk)
    except ValueError as error:
        raise Http404 from error
    return act_and_reply(seat_at(request.user, encounter_id), data, encounter_id, status)
