from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.access import may_run_campaigns, require_account, seat_in, seats_of
from campaign.campaigns import start_campaign
from campaign.forms import CampaignForm, posted
from campaign.log.cards import cards
from campaign.views.live_page import live_page

LOG_PAGE = 50


def home(request: HttpRequest) -> HttpResponse:
    seats = list(seats_of(request.user))
    if seats and not may_run_campaigns(request.user):
        return redirect(seats[0].campaign)
    form = CampaignForm(posted(request))
    if form.is_valid():
        return redirect(start_campaign(require_account(request.user), **form.cleaned_data).campaign)
    return render(request, "campaign/home.html", {"seats": seats, "form": form})


def dashboard(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_in(request.user, campaign_id)
    if not seat.is_gm:
        return redirect("table_display" if seat.is_display else "my_sheet", campaign_id)
    return live_page(request, seat, "campaign/dashboard.html", lambda: {"cards": cards(seat, 8)})


def log(request: HttpRequest, campaign_id: UUID, before: UUID | None = None) -> HttpResponse:
    seat = seat_in(request.user, campaign_id)

    def context() -> dict[str, object]:
        page = cards(seat, LOG_PAGE + 1, before=before)
        return {"cards": page[:LOG_PAGE], "older": page[LOG_PAGE - 1].id if page[LOG_PAGE:] else None}

    return live_page(request, seat, "campaign/log.html", context)
