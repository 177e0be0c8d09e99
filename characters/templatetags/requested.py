from django import template

from campaign.language.names import named
from campaign.log.messages import term, worded
from campaign.models import Campaign
from characters.requested_tests import ATTRIBUTES, calls_on, catalogue_tests, tallies
from rules.dice.success import Reading

register = template.Library()
register.simple_tag(calls_on)
register.simple_tag(tallies)


@register.simple_tag
def test_names(campaign: Campaign) -> list[str]:
    return [
        *map(term, ATTRIBUTES),
        *sorted(set(map(named, catalogue_tests(campaign).values_list("name", flat=True)))),
    ]


@register.filter
def shown_level(stored: str) -> str:
    """“Good” or “2 successes”, as a requested roll keeps it."""
    count = stored.partition(" ")[0]
    return worded(Reading(successes=int(count)).called) if count.isdigit() else term(stored)
