from django import template

from campaign.models import Campaign
from characters.requested_tests import ATTRIBUTES, calls_on, catalogue_tests, tallies

register = template.Library()
register.simple_tag(calls_on)
register.simple_tag(tallies)


@register.simple_tag
def test_names(campaign: Campaign) -> list[str]:
    return [*ATTRIBUTES, *sorted(set(catalogue_tests(campaign).values_list("name", flat=True)))]
