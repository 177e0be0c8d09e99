"""The only way to an uploaded file."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import get_conditional_response, patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaign.access import onlooker, seat_in
from campaign.journal.pictures import ACCEPTED, PORTRAIT_SIDE, redraw
from campaign.journal.portraits import portraits_in, set_portrait, sitters_for
from campaign.models import Seat
from campaign.search.words import fold
from campaign.views.live_page import frame
from campaign.views.previews import reader_in

GALLERY_PAGE = 60


@require_safe
def picture(request: HttpRequest, campaign_id: UUID, picture_id: UUID) -> HttpResponse:
    found = reader_in(request, campaign_id)[1].picture(picture_id)
    tag = f'"{found.pk}"'
    response = get_conditional_response(request, etag=tag)
    if not response:
        try:
            with found.file.open("rb") as file:
                response = HttpResponse(file.read(), content_type="image/webp")
        except FileNotFoundError as error:
            raise Http404 from error
    response["ETag"] = tag
    patch_cache_control(response, private=True, no_cache=True)  # The GM may take it back.
    return response


def portraits(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_in(request.user, campaign_id)
    if request.method == "POST":
        _change_portrait(request, seat)
        return redirect(request.get_full_path())
    named = fold(request.GET.get("name", ""))
    sitters = [sitter for sitter in sitters_for(seat).values() if named in fold(sitter.name)]
    page = Paginator(sitters, GALLERY_PAGE).get_page(request.GET.get("page"))
    addresses = portraits_in(seat.campaign)
    gallery = [{"sitter": sitter, "address": addresses.get(sitter.id)} for sitter in page]
    context = {"page": page, "gallery": gallery, "accepted": ACCEPTED}
    return render(request, "campaign/journal/portraits.html", frame(seat) | context)


def _change_portrait(request: HttpRequest, seat: Seat) -> None:
    sitter = {str(pk): sitter for pk, sitter in sitters_for(seat).items()}.get(request.POST.get("sitter", ""))
    if not sitter:
        raise Http404
    if not sitter.may_change:
        raise PermissionDenied(_("You don't play %(name)s.") % {"name": sitter.name})
    public = sitter.id in sitters_for(onlooker(seat.campaign))
    if "remove" in request.POST:
        set_portrait(seat, sitter, None, public=public)
    elif files := request.FILES.getlist("picture"):
        try:
            set_portrait(seat, sitter, redraw(files[0], PORTRAIT_SIDE), public=public)
        except ValidationError as error:
            messages.error(request, error.messages[0])
    else:
        messages.error(request, _("Choose a picture for %(name)s first.") % {"name": sitter.name})
