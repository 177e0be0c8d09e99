from django import template

from campaign.models import Campaign
from characters.catalogue.translations import in_edition, lowered, shown_note, shown_traits

register = template.Library()
register.filter(lowered)
register.filter(shown_note)
register.filter(shown_traits)


@register.filter
def in_words_of(text: object, campaign: Campaign) -> str:
    return in_edition(text, campaign.rules)
