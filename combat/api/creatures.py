from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.access import gm_seat_in
from campaign.api.fields import Id, MemberCampaign
from campaign.campaigns import editing
from campaign.errors import Refused
from campaign.search.query import MAX_QUERY
from characters.api import by_name
from characters.models import Ability
from combat.access import creatures_of, deleted_creatures_of
from combat.creatures.challenges import CHALLENGE_CHOICES
from combat.creatures.finding import find_creatures
from combat.deleted import delete_creatures, take_back
from combat.models import Attack, Creature, Power
from combat.models.creatures import MAX_ATTACKS, NUMBER_OR_NONE, POWER_KINDS
from rules.abilities.conditions import IMMUNITIES


class WholeRow(serializers.ModelSerializer[Any]):
    """A list replaces the one before, so its rows are whole even in a PATCH."""

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        fields = self.fields.items()
        if missing := [name for name, field in fields if field.required and field.source not in attrs]:
            raise serializers.ValidationError(dict.fromkeys(missing, _("This field is required.")))
        return attrs


class AttackSerializer(WholeRow):
    class Meta:
        model = Attack
        fields = ["name", "attack_step", "damage_step", "resisted"]


class PowerSerializer(WholeRow):
    name = serializers.CharField(source="ability")
    kind = serializers.ChoiceField(
        [kind.value for kind in POWER_KINDS],
        required=False,
        help_text="Which is meant, where a power and a talent or spell share the name.",
    )

    class Meta:
        model = Power
        fields = ["name", "kind", "step", "effect_step"]


class CreatureSerializer(serializers.ModelSerializer[Creature]):
    campaign = MemberCampaign()
    attacks = AttackSerializer(many=True, required=False, max_length=MAX_ATTACKS)  # type: ignore[call-arg]
    powers = PowerSerializer(many=True, required=False, max_length=MAX_ATTACKS)  # type: ignore[call-arg]
    immunities = serializers.ListField(
        child=serializers.ChoiceField(IMMUNITIES), required=False, max_length=len(IMMUNITIES)
    )

    class Meta:
        model = Creature
        exclude = ["words", "deleted"]
        extra_kwargs = {name: {"required": True} for name in NUMBER_OR_NONE}

    def create(self, validated_data: dict[str, Any]) -> Creature:
        return self.update(Creature(campaign=validated_data["campaign"]), validated_data)

    def update(self, instance: Creature, validated_data: dict[str, Any]) -> Creature:
        gm_seat_in(self.context["request"].user, instance.campaign_id)
        if validated_data.get("campaign", instance.campaign) != instance.campaign:
            raise Refused(_("A creature stays in its campaign."), "campaign")
        with editing(instance.campaign_id, public=False):
            if not instance._state.adding:
                instance.refresh_from_db()  # Or this would write back what another request just changed.
            return self._write(instance, validated_data)

    def _write(self, instance: Creature, validated_data: dict[str, Any]) -> Creature:
        attacks, powers = validated_data.pop("attacks", None), validated_data.pop("powers", None)
        creature = super().update(instance, validated_data | {"starter": False})
        if attacks is not None:
            creature.attacks.all().delete()
            Attack.objects.bulk_create(
                Attack(creature=creature, position=n, **row) for n, row in enumerate(attacks)
            )
        if powers is not None:
            creature.powers.all().delete()
            known = Ability.open_to(creature.campaign).filter(kind__in=POWER_KINDS)
            known = known.order_by("kind")  # A power comes before its namesakes, as in an import.
            for row in powers:
                meant = known.filter(kind=kind) if (kind := row.pop("kind", None)) else known
                creature.powers.create(**row | {"ability": by_name(meant, row["ability"], "powers")})
        for power in Power.objects.filter(creature=creature):
            for fault in power.lacks(creature).values():
                raise Refused(fault, "powers")
        return creature


class CampaignFilter(serializers.Serializer[Any]):
    campaign = Id(required=False)

    @classmethod
    def narrow(cls, rows: QuerySet[Any], query: Any) -> QuerySet[Any]:
        wanted = cls(data=query)
        wanted.is_valid(raise_exception=True)
        return rows.filter(**wanted.validated_data)


class CreatureSearch(serializers.Serializer[Any]):
    search = serializers.CharField(
        required=False, allow_blank=True, max_length=MAX_QUERY, help_text="Words, in any order."
    )
    challenge = serializers.ChoiceField(CHALLENGE_CHOICES, required=False, help_text="A tier or a circle.")
    category = serializers.ChoiceField(Creature.Category.choices, required=False)


@extend_schema_view(list=extend_schema(parameters=[CampaignFilter, CreatureSearch]))
class CreatureViewSet(viewsets.ModelViewSet[Creature]):
    """The bestiaries of the campaigns that the caller runs. `?campaign=` narrows the list to one."""

    serializer_class = CreatureSerializer

    def get_queryset(self) -> QuerySet[Creature]:
        creatures = creatures_of(self.request.user).prefetch_related("attacks", "powers__ability")
        wanted = CreatureSearch(data=self.request.query_params if self.action == "list" else {})
        wanted.is_valid(raise_exception=True)
        creatures = CampaignFilter.narrow(creatures, self.request.query_params)
        return find_creatures(creatures, **wanted.validated_data)

    def perform_destroy(self, instance: Creature) -> None:
        delete_creatures(Creature.objects.filter(pk=instance.pk))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="take-back")
    def take_back(self, request: Request, pk: str) -> Response:
        """Bring a deleted creature back."""
        creature = get_object_or_404(deleted_creatures_of(request.user), pk=pk)
        take_back(creature)
        return Response(self.get_serializer(creature).data)
