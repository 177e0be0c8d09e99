from typing import Any

import msgspec
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.access import campaigns_of, gm_seat_in, require_account, seat_in
from campaign.api.actions import act_and_reply, describes_actions
from campaign.api.fields import Id
from campaign.campaigns import editing, start_campaign
from campaign.deletion import delete_campaign, deleted_by, take_back
from campaign.errors import Refused
from campaign.log.visibility import cards
from campaign.models import Campaign
from rules.editions.rulesets import QUICKSTART


class CampaignSerializer(serializers.ModelSerializer[Campaign]):
    class Meta:
        model = Campaign
        fields = ["id", "name", "ruleset", "clock", "fight"]

    def create(self, validated_data: dict[str, Any]) -> Campaign:
        gm = require_account(self.context["request"].user)
        return start_campaign(gm, **{"ruleset": QUICKSTART.key, **validated_data}).campaign

    def update(self, instance: Campaign, validated_data: dict[str, Any]) -> Campaign:
        gm_seat_in(self.context["request"].user, instance.pk)
        with editing(instance.pk) as locked:
            if validated_data.get("ruleset", locked.ruleset) != locked.ruleset:
                raise Refused(_("Use the `change_edition` action, which can be undone."), "ruleset")
            return super().update(locked, validated_data)


class LogQuery(serializers.Serializer[Any]):
    before = Id(required=False, help_text="An entry's id, to page back from.")
    limit = serializers.IntegerField(default=50, min_value=1, max_value=200)


class CampaignViewSet(viewsets.ModelViewSet[Campaign]):
    serializer_class = CampaignSerializer

    def get_queryset(self) -> QuerySet[Campaign]:
        return campaigns_of(self.request.user)

    def perform_destroy(self, instance: Campaign) -> None:
        delete_campaign(seat_in(self.request.user, instance.pk))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="take-back")
    def take_back(self, request: Request, pk: str) -> Response:
        """Bring a deleted campaign back."""
        campaign = get_object_or_404(deleted_by(request.user), pk=pk)
        take_back(campaign.pk)
        return Response(self.get_serializer(campaign).data)

    @describes_actions
    @action(detail=True, methods=["post"])
    def actions(self, request: Request, pk: str) -> Response:
        """Act in the running fight, or outside any."""
        return act_and_reply(seat_in(request.user, self.get_object().pk), request.data)

    @extend_schema(parameters=[LogQuery], responses={200: {"type": "array", "items": {"type": "object"}}})
    @action(detail=True)
    def log(self, request: Request, pk: str) -> Response:
        """The newest actions first, as the caller may see them."""
        query = LogQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        seat = seat_in(request.user, self.get_object().pk)
        return Response(msgspec.to_builtins(cards(seat, **query.validated_data)))
