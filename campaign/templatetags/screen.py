from collections.abc import Iterable
from typing import Any

from django import template

from campaign.models import Campaign

register = template.Library()


@register.simple_tag(takes_context=True)
def campaign_at_hand(context: Any, own: Iterable[Campaign], edited: object) -> Campaign | None:
    """The admin spans campaigns. Its screen is that of the row, or of the list's filter, or the newest."""
    named = f"{getattr(edited, 'campaign_id', '')} {context['request'].get_full_path()}"
    return max(own, key=lambda campaign: (str(campaign.pk) in named, campaign.created), default=None)
