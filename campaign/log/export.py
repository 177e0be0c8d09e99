"""The log as a spreadsheet. It is made from the cards, so a player's holds no secret."""

from collections.abc import Iterator
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaign.access import seat_in
from campaign.calendars import game_time
from campaign.files.downloads import csv_download
from campaign.log.lines import Tone
from campaign.log.messages import worded
from campaign.log.visibility import Card, ShownLine, cards
from campaign.models import Campaign, Seat

_HEADER = (
    "action number",
    "game time",
    "round",
    "action",
    "undone",
    "line",
    "dice",
    "total",
    "difficulty",
    "gm",
)
_AT_ONCE = 500
_NO_LINE = ShownLine("", Tone.PLAIN)


@require_safe
def log_csv(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_in(request.user, campaign_id)
    # Counted afresh: the gaps in the log's own numbers are the GM's secrets.
    numbered = enumerate(reversed(list(_every_card(seat))), 1)
    rows = (_row(seat.campaign, n, card, line) for n, card in numbered for line in card.lines or [_NO_LINE])
    return csv_download(_("%(campaign)s log") % {"campaign": seat.campaign}, _HEADER, rows)


def _every_card(viewer: Seat) -> Iterator[Card]:
    before = None
    while page := cards(viewer, _AT_ONCE, before=before):
        yield from page
        before = page[-1].id


def _row(campaign: Campaign, number: int, card: Card, line: ShownLine) -> list[object]:
    action = [number, game_time(card.clock, campaign), card.round or None, card.title, card.undone]
    faces = (
        f"{worded(f'D{die.sides}')}: {' > '.join(map(str, die.faces))}"
        for die in (line.roll.dice if line.roll else ())
    )
    return [
        *action,
        line.text,
        ", ".join(faces),
        line.total,
        line.difficulty and line.difficulty.value,
        card.gm,
    ]
