from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign import deletion
from campaign.access import gm_seat_in, require_first_gm
from campaign.views.live_page import frame


def delete_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = require_first_gm(gm_seat_in(request.user, campaign_id))
    if request.method != "POST":
        return render(request, "campaign/delete.html", frame(gm))
    deletion.delete_campaign(gm)
    return redirect("home")


@require_POST
def take_back_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = get_object_or_404(deletion.deleted_by(request.user), pk=campaign_id)
    deletion.take_back(campaign.pk)
    return redirect(campaign)
