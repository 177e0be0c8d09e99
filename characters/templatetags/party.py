from django import template

from campaign.access import require_gm
from campaign.models import Seat
from characters.beings import Being
from characters.party import in_play, party_on_show
from characters.sheet import SheetView

register = template.Library()


@register.simple_tag
def party_of(gm: Seat) -> list[Being]:
    return party_on_show(require_gm(gm).campaign)


@register.filter
def sheets(party: list[Being]) -> list[SheetView]:
    return [SheetView(hero) for hero in in_play(party)]
