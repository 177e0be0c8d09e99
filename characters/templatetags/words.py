from django import template

from campaign.models import Campaign

register = template.Library()


@register.filter
def in_words_of(text: object, campaign: Campaign) -> str:
    """Fourth Edition says Mystic Defense."""
    return campaign.rules.word(str(text))
