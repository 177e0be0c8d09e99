from typing import Any

from django import template

from campaign.access import require_gm
from campaign.adventures.chapters import Progress, present_chapter
from campaign.adventures.random_tables import ShownResult, latest_results
from campaign.cache.values import cached
from campaign.journal import markup
from campaign.journal.visibility import Reader
from campaign.log.visibility import Card, cards
from campaign.models import Campaign, Seat, Showing

register = template.Library()
_LATEST = 4


@register.inclusion_tag("campaign/journal/pushed.html")
def pushed_handout(seat: Seat) -> dict[str, Any]:
    is_shown_any = not seat.is_gm and _any_unseen(seat.campaign)
    return {"seat": seat} | (_pushed(seat.campaign, seat) if is_shown_any else {})


@register.simple_tag
def progress_of(gm: Seat) -> Progress | None:
    progress: Progress | None = present_chapter(require_gm(gm).campaign)
    return progress


@register.simple_tag
def latest_cards(gm: Seat) -> list[Card]:
    return cards(gm, _LATEST)


@register.simple_tag
def table_results(gm: Seat) -> list[ShownResult]:
    return latest_results(require_gm(gm))


@cached
def _any_unseen(campaign: Campaign) -> bool:
    return Showing.objects.unarchived().filter(article__campaign=campaign, seen=False).exists()


@cached
def _pushed(campaign: Campaign, viewer: Seat) -> dict[str, Any]:
    reader = Reader(viewer)
    if not (showing := reader.pushed()):
        return {}
    if showing.passage:
        return {"passage": markup.render(showing.passage, markup.Surroundings(lambda title: None, {}))}
    return {"article": reader.read(showing.article)}
