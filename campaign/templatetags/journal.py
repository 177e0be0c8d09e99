from typing import Any

from django import template

from campaign.journal.reading import Reader
from campaign.models import Seat

register = template.Library()


@register.inclusion_tag("campaign/journal/pushed.html")
def pushed_handout(seat: Seat) -> dict[str, Any]:
    reader = Reader(seat)
    showing = None if seat.is_gm else reader.pushed()
    return {"seat": seat, "article": showing and reader.read(showing.article)}
