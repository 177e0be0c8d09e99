import re
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.formats import get_format
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaign.access import campaigns_of
from campaign.log.messages import worded
from campaign.models import Campaign
from rules.dice.rolls import Typed
from rules.dice.typed import parse_typed
from rules.errors import RuleError

_FACES = serializers.ListField(
    child=serializers.ListField(child=serializers.IntegerField(), max_length=200), max_length=200
)


class Id(serializers.UUIDField):
    """DRF also takes a number for a UUID, and from `true` makes one that can't be written out."""

    def to_internal_value(self, data: Any) -> UUID:
        if isinstance(data, int):
            self.fail("invalid")
        return super().to_internal_value(data)


@extend_schema_field({"type": "string", "format": "uuid"})
class MemberCampaign(serializers.PrimaryKeyRelatedField[Campaign]):
    """Another table's campaign gets the same answer as one that doesn't exist."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(pk_field=Id(), **kwargs)

    def get_queryset(self) -> QuerySet[Campaign]:
        return campaigns_of(self.context["request"].user)


@extend_schema_field(
    {
        "oneOf": [
            {"type": "integer"},
            {"type": "string", "example": "8>2 6"},
            {"type": "array", "items": {"type": "array", "items": {"type": "integer"}}},
        ]
    }
)
class TypedRoll(serializers.Field[Typed, Any, Any, Any]):
    """Real dice: a total, faces as text, or a list of faces for each die."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"required": False, "allow_null": True, **kwargs})

    def to_internal_value(self, data: Any) -> Typed:
        if isinstance(data, list):
            return tuple(map(tuple, _FACES.run_validation(data)))
        try:
            return parse_typed(serializers.CharField(max_length=500).run_validation(data))
        except RuleError as error:
            raise serializers.ValidationError(worded(error.message)) from error

    def validate_empty_values(self, data: Any) -> tuple[bool, Any]:
        return super().validate_empty_values(None if isinstance(data, str) and not data.strip() else data)


class WholeNumber(serializers.IntegerField):
    """An optional number, as people type it: blank, +2, 1,000, or with a real minus sign."""

    def __init__(self, least: int, most: int, **kwargs: Any) -> None:
        super().__init__(min_value=least, max_value=most, **{"required": False, "allow_null": True, **kwargs})

    def to_internal_value(self, data: Any) -> int:
        if not isinstance(data, str):
            return super().to_internal_value(data)
        text = data.strip().replace("−", "-")
        gap = rf"[{re.escape(get_format('THOUSAND_SEPARATOR'))}\s]"  # A German thousand is 1.000.
        if re.fullmatch(rf"[+-]?[0-9]{{1,3}}({gap}[0-9]{{3}})+", text):
            text = re.sub(gap, "", text)
        if text.endswith(".000"):  # A thousand to some, which DRF would read as 1.
            self.fail("invalid")
        return super().to_internal_value(text)


def reason_field() -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, max_length=500)
