from typing import Any
from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.access import gm_seat_in
from campaign.calendars import CalendarForm, calendar_of
from campaign.forms import posted
from campaign.log.visibility import cards
from campaign.models import Article
from campaign.submissions.stale import editing_if_posted
from campaign.views.live_page import frame, live_page

_MOVE_THE_CLOCK = ("pass_time", "travel", "rest", "new_day", "meditate")


def clock(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = gm_seat_in(request.user, campaign_id)

    def context() -> dict[str, Any]:
        shown: dict[str, Any] = {"cards": cards(gm, 6, where=Q(type__in=_MOVE_THE_CLOCK))}
        shown["tables"] = (
            gm.campaign.articles.unarchived().filter(kind=Article.Kind.TABLE).only("title", "campaign")
        )
        if calendar := calendar_of(gm.campaign):
            today = calendar.date_at(gm.campaign.clock)
            month = calendar.months[today.month]
            shown |= {"today": today, "month": month, "days": range(1, month.days + 1), "era": calendar.era}
        return shown

    return live_page(request, gm, "campaign/time.html", context)


def edit_calendar(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = gm_seat_in(request.user, campaign_id)
    with editing_if_posted(request, gm) as campaign:
        form = CalendarForm(posted(request), campaign)
        if form.is_valid():
            form.save(campaign)
            return redirect("clock", campaign_id)
    return render(request, "campaign/calendar.html", frame(gm) | {"form": form})
