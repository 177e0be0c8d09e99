from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaign.access import seat_in
from campaign.journal.visibility import Reader
from campaign.models import Seat
from campaign.nights.records import began
from campaign.nights.summary import Gathered, nights_of, open_night
from campaign.views.live_page import go_to, live_page

NIGHT_PAGE = 50


def nights(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_in(request.user, campaign_id)

    def context() -> dict[str, Any]:
        reader, listed = Reader(seat), list(nights_of(seat.campaign).defer("draft").reverse())
        recaps = {h.id: h for h in reader.headings(reader.articles.filter(night__in=listed))}
        rows = [
            (night, began(seat.campaign, night), recaps.get(night.recap_id) if night.recap_id else None)
            for night in listed
        ]
        return {"nights": rows, "open_night": open_night(seat.campaign)}

    return on_to_the_recap(request, seat, live_page(request, seat, "campaign/nights/nights.html", context))


def night(request: HttpRequest, campaign_id: UUID, night_id: UUID) -> HttpResponse:
    seat = seat_in(request.user, campaign_id)
    shown = get_object_or_404(nights_of(seat.campaign), pk=night_id)

    def context() -> dict[str, Any]:
        shown.refresh_from_db()
        reader, gathered = Reader(seat), Gathered(shown, seat)
        recap = reader.articles.filter(night=shown).first()
        page = Paginator(gathered.cards[::-1], NIGHT_PAGE).get_page(request.GET.get("page"))
        return {
            "night": shown,
            "open_night": open_night(seat.campaign),
            "gathered": gathered,
            "recap": recap and reader.read(recap),
            "page": page,
        }

    response = live_page(request, seat, "campaign/nights/night.html", context)
    is_undone = request.method == "POST" and not nights_of(seat.campaign).filter(pk=night_id).exists()
    return go_to(request, reverse("nights", args=[campaign_id])) if is_undone else response


def on_to_the_recap(request: HttpRequest, seat: Seat, response: HttpResponse) -> HttpResponse:
    """Ending a night leads to its draft."""
    ended = response.status_code == 200 and request.POST.get("type") == "end_night"
    latest = nights_of(seat.campaign).last() if ended else None
    return go_to(request, latest.get_absolute_url()) if latest else response
