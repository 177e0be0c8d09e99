from typing import Any

from django import template

from campaign.journal.reading import Reader, ShownArticle
from campaign.models import Campaign, Seat
from campaign.shelf import until_its_rows_change

register = template.Library()


@register.inclusion_tag("campaign/journal/pushed.html")
def pushed_handout(seat: Seat) -> dict[str, Any]:
    return {"seat": seat, "article": None if seat.is_gm else _pushed(seat.campaign, seat)}


@until_its_rows_change
def _pushed(campaign: Campaign, viewer: Seat) -> ShownArticle | None:
    reader = Reader(viewer)
    showing = reader.pushed()
    return reader.read(showing.article) if showing else None
