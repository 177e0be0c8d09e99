from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaign.access import onlooker, seat_in
from campaign.actions.yes_or_no import prospect
from campaign.forms import posted
from campaign.log.visibility import cards
from campaign.models import Seat
from campaign.submissions.stale import editing_if_posted
from campaign.views.live_page import frame, live_page
from characters.access import require_player
from characters.age_of_legend.forms import FreeSheetForm
from characters.age_of_legend.scenes import Stage
from characters.models import FreeSheet

_CARDS = 8


def table(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The GM's dashboard and a player's sheet, in one."""
    seat = seat_in(request.user, campaign_id)
    if seat.is_display:
        return redirect("table_display", campaign_id)

    def context() -> dict[str, Any]:
        stage, sent = Stage(seat.campaign), posted(request) or request.GET
        return {
            "stage": stage,
            "sheets": [sheet for sheet in stage.sheets if seat.is_gm or sheet.seat_id == seat.pk],
            "own_turn": stage.is_turn_of(seat),
            "sent": sent,
            "prospect": prospect(sent),
            "cards": cards(seat, _CARDS),
            "own_card": cards(seat, 1, where=Q(type="yes_or_no", seat=seat)),
        }

    return live_page(request, seat, "characters/age_of_legend/table.html", context)


@require_safe
def display(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = onlooker(seat_in(request.user, campaign_id).campaign)
    context = {"stage": Stage(viewer.campaign), "cards": cards(viewer, 5)}
    return live_page(request, viewer, "characters/age_of_legend/display.html", lambda: context)


def new_sheet(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _edit(request, require_player(seat_in(request.user, campaign_id)), None)


def edit_sheet(request: HttpRequest, sheet_id: UUID) -> HttpResponse:
    sheet = get_object_or_404(FreeSheet.objects.unarchived(), pk=sheet_id)
    seat = seat_in(request.user, sheet.seat.campaign_id)
    if not seat.is_gm and sheet.seat != seat:
        raise PermissionDenied(_("That is another player's sheet."))
    return _edit(request, seat, sheet)


def _edit(request: HttpRequest, seat: Seat, sheet: FreeSheet | None) -> HttpResponse:
    with editing_if_posted(request, seat):
        form = FreeSheetForm(seat, posted(request), sheet and FreeSheet.objects.get(pk=sheet.pk))
        if form.is_valid():
            form.write()
            return redirect("dashboard" if seat.is_gm else "my_sheet", seat.campaign_id)
    context = {**frame(seat), "form": form, "sheet": sheet}
    return render(request, "characters/age_of_legend/editor.html", context)
