from dataclasses import dataclass
from uuid import UUID

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from campaign import seating
from campaign.access import gm_seat_in
from campaign.addresses import LOOPBACK, network_addresses
from campaign.campaigns import editing
from campaign.forms import SeatForm
from campaign.models import Invitation, Seat
from campaign.views.live_page import live_page

# Such a page is never stored, and never compressed: see CompressionMiddleware.
shows_credentials = cache_control(no_store=True, no_transform=True)


@dataclass(frozen=True)
class Chair:
    seat: Seat
    invitation: Invitation | None = None
    link: str = ""

    @property
    def qr_code(self) -> str:
        return segno.make(self.link, error="l").svg_data_uri(scale=4, light="white")


@require_safe
@shows_credentials
def seats(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = gm_seat_in(request.user, campaign_id)
    origin = origin_for_others(request)
    chairs = [_chair(seat, origin) for seat in gm.campaign.seats.select_related("invitation")]
    offline = split_domain_port(origin.split("//")[1])[0] in LOOPBACK
    unused = seating.unused(chair.seat for chair in chairs)
    context = {"chairs": chairs, "unused": unused, "form": SeatForm(), "no_network": offline}
    context["lacks_codes"] = any(not (chair.seat.user_id or chair.invitation) for chair in chairs)
    return live_page(request, gm, "campaign/seats.html", lambda: context)


@require_POST
def add_seat(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = gm_seat_in(request.user, campaign_id)
    form = SeatForm(request.POST, instance=Seat(campaign=gm.campaign))
    if form.is_valid():
        with editing(campaign_id, public=False):
            seating.invite(form.save())
    return redirect("seats", campaign_id)


@require_POST
def invite_all(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = gm_seat_in(request.user, campaign_id)
    with editing(campaign_id, public=False):
        for seat in gm.campaign.seats.filter(user=None).select_related("invitation"):
            if not _open_invitation(seat):
                seating.invite(seat)
    return redirect("seats", campaign_id)


@require_POST
def change_seat(request: HttpRequest, campaign_id: UUID, seat_id: UUID) -> HttpResponse:
    seat = get_object_or_404(gm_seat_in(request.user, campaign_id).campaign.seats, pk=seat_id)
    with editing(campaign_id):
        match request.POST.get("do"):
            case "invite" if not seat.is_gm:
                seating.invite(seat)
            case "withdraw":
                Invitation.objects.filter(seat=seat).delete()
            case "revoke" if not seat.is_gm:
                seating.revoke(seat)
            case "delete" if seating.unused(Seat.objects.filter(pk=seat.pk)):
                seat.delete()
            case "real_dice" | "server_dice" as dice:
                Seat.objects.filter(pk=seat.pk).update(real_dice=dice == "real_dice")
    return redirect("seats", campaign_id)


def _open_invitation(seat: Seat) -> Invitation | None:
    return seat.invitation if hasattr(seat, "invitation") and seat.invitation.is_open else None


def _chair(seat: Seat, origin: str) -> Chair:
    invitation = _open_invitation(seat)
    return Chair(seat, invitation, origin + seating.join_path(invitation)) if invitation else Chair(seat)


def origin_for_others(request: HttpRequest) -> str:
    """The GM's browser is usually on localhost, which would send a phone to itself."""
    if settings.KAER_PUBLIC_URL:
        return str(settings.KAER_PUBLIC_URL)
    host, port = split_domain_port(request.get_host())
    if host in LOOPBACK and settings.KAER_HOST not in LOOPBACK:
        host = next(iter(network_addresses()), host)
    return f"{request.scheme}://{host}{':' + port if port else ''}"
