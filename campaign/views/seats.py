from dataclasses import dataclass
from uuid import UUID

import segno
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from campaign.access import gm_seat_in, seat_in
from campaign.accounts import seats as seat_links
from campaign.accounts.addresses import EVERYWHERE, LOOPBACK, for_others
from campaign.campaigns import editing
from campaign.forms import SeatForm
from campaign.models import Invitation, Seat
from campaign.submissions.repeats import repeatable
from campaign.views.live_page import frame, live_page

# Such a page is never stored, and never compressed: see CompressionMiddleware.
shows_credentials = cache_control(no_store=True, no_transform=True)
_ADDRESS = "address_for_others"  # In the session, since it is the laptop's and no campaign's.


@dataclass(frozen=True)
class SeatCard:
    seat: Seat
    invitation: Invitation | None = None
    link: str = ""
    is_managed: bool = False  # The viewer can let someone into it, and remove them.

    @property
    def qr_code(self) -> str:
        return segno.make(self.link, error="l").svg_data_uri(scale=4, light="white")


@require_safe
@shows_credentials
def seats(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = gm_seat_in(request.user, campaign_id)
    origin = origin_for_others(request)
    chairs = [_chair(gm, seat, origin) for seat in gm.campaign.seats.select_related("invitation")]
    address = split_domain_port(origin.split("//")[1])[0]
    unused = seat_links.unused(chair.seat for chair in chairs)
    context = {
        "chairs": chairs,
        "unused": unused,
        "form": SeatForm(None, gm),
        "no_network": address in LOOPBACK,
    }
    context |= {"origin": origin, "address": address, "addresses": _addresses()}
    context["on_laptop"] = not settings.KAER_PUBLIC_URL
    context["lacks_codes"] = any(
        not (chair.seat.user_id or chair.invitation or chair.seat.is_gm) for chair in chairs
    )
    return live_page(request, gm, "campaign/accounts/seats.html", lambda: context)


@require_POST
def add_seat(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = gm_seat_in(request.user, campaign_id)
    form = SeatForm(request.POST, gm)
    if form.is_valid():
        with editing(campaign_id, public=False):
            seat_links.invite(form.save())
    return redirect("seats", campaign_id)


@require_POST
def invite_all(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = gm_seat_in(request.user, campaign_id)
    with editing(campaign_id, public=False):
        for seat in (
            gm.campaign.seats.filter(user=None).exclude(role=Seat.Role.GM).select_related("invitation")
        ):
            if not _open_invitation(seat):
                seat_links.invite(seat)
    return redirect("seats", campaign_id)


@require_POST
def change_seat(request: HttpRequest, campaign_id: UUID, seat_id: UUID) -> HttpResponse:
    gm = gm_seat_in(request.user, campaign_id)
    seat = get_object_or_404(gm.campaign.seats, pk=seat_id)
    with editing(campaign_id):
        match request.POST.get("do"):
            case "invite" if _manages(gm, seat):
                seat_links.invite(seat)
            case "withdraw" if _manages(gm, seat):
                Invitation.objects.filter(seat=seat).delete()
            case "revoke" if _manages(gm, seat):
                _revoke(request, seat)
            case "reseat" if _manages(gm, seat):
                _revoke(request, seat)
                seat_links.invite(seat)
            case "delete" if _manages(gm, seat) and seat_links.unused(Seat.objects.filter(pk=seat.pk)):
                seat.delete()
            case "real_dice" | "server_dice" as dice:
                Seat.objects.filter(pk=seat.pk).update(real_dice=dice == "real_dice")
    return redirect("seats", campaign_id)


def _revoke(request: HttpRequest, seat: Seat) -> None:
    if others := seat_links.revoke(seat):
        said = _(
            "The second GM could see the links that these seats joined by, so they need new codes: %(seats)s."
        )
        messages.warning(request, said % {"seats": ", ".join(map(str, others))})


@require_POST
def choose_address(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm_seat_in(request.user, campaign_id)
    if (address := request.POST.get("address")) in _addresses():
        request.session[_ADDRESS] = address
        messages.success(request, _("The codes now lead to %(address)s.") % {"address": address})
    else:
        messages.error(request, _("This computer doesn't have that address now. Choose another."))
    return redirect("seats", campaign_id)


def another_browser(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """It leads to the link itself, so that a scanner app's "Open in browser" carries the seat along."""
    seat = seat_in(request.user, campaign_id)
    if seat.role != Seat.Role.PLAYER:
        raise PermissionDenied(_("Only a player's seat moves to another browser this way."))
    if request.method != "POST":
        return render(request, "campaign/accounts/another_browser.html", frame(seat))
    with editing(campaign_id, public=False):
        seat = seat_in(request.user, campaign_id)  # The GM may have just removed them.
        invitation = _open_invitation(seat) or seat_links.invite(seat)
    return repeatable(redirect(seat_links.join_path(invitation)))


def _open_invitation(seat: Seat) -> Invitation | None:
    return seat.invitation if hasattr(seat, "invitation") and seat.invitation.is_open else None


def _manages(gm: Seat, seat: Seat) -> bool:
    return not seat.is_gm or (seat.is_second_gm and gm.is_first_gm)


def _chair(gm: Seat, seat: Seat, origin: str) -> SeatCard:
    invitation = _open_invitation(seat) if (is_managed := _manages(gm, seat)) else None
    return SeatCard(
        seat, invitation, origin + seat_links.join_path(invitation) if invitation else "", is_managed
    )


def _addresses() -> dict[str, str]:
    return for_others() if settings.KAER_HOST in EVERYWHERE and not settings.KAER_PUBLIC_URL else {}


def origin_for_others(request: HttpRequest) -> str:
    """The GM's browser is usually on localhost, which would send a phone to itself."""
    if settings.KAER_PUBLIC_URL:
        return str(settings.KAER_PUBLIC_URL)
    host, port = split_domain_port(request.get_host())
    addresses = _addresses()
    if (chosen := request.session.get(_ADDRESS)) in addresses:
        host = chosen
    elif host in LOOPBACK:
        host = next(iter(addresses), host)
    return f"{request.scheme}://{host}{':' + port if port else ''}"
