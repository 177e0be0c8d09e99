"""One URL serves a live page, its fragment, and the actions posted from it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_cache_control, patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event
from rest_framework.exceptions import ValidationError

from campaign.actions.registry import perform
from campaign.api.errors import explain
from campaign.errors import Refused
from campaign.log.visibility import warnings_of
from campaign.models import Seat

Arguments = ParamSpec("Arguments")

SHOWN = "Kaer-Shown"  # The action whose outcome a reply shows. The socket's word of it needs no refresh.


def refusals_as_json(view: Callable[Arguments, HttpResponse]) -> Callable[Arguments, HttpResponse]:
    """The page shows the reason beside the field, and keeps what was typed."""

    @wraps(view)
    def refusing(*args: Arguments.args, **kwargs: Arguments.kwargs) -> HttpResponse:
        try:
            return view(*args, **kwargs)
        except (Refused, ValidationError, PermissionDenied, Http404) as error:
            status, body = explain(error)
            return JsonResponse(body, status=status)

    return refusing


@refusals_as_json
def live_page(
    request: HttpRequest,
    seat: Seat,
    template: str,
    context: Callable[[], dict[str, Any]] = dict,
    encounter: UUID | None = None,
) -> HttpResponse:
    """`context` is called after any action, so the reply shows its outcome."""
    warnings, shown = [], None
    if request.method == "POST":
        entry = perform(seat, request.POST, encounter, asks_first="confirmed" not in request.POST)
        warnings, shown, seat.campaign = warnings_of(seat, entry), entry.action_id, entry.campaign
    fragment = "#live" if request.headers.get("HX-Request") else ""
    response = render(request, template + fragment, {**frame(seat), "action_id": uuid4(), **context()})
    if shown:
        response[SHOWN] = str(shown)
    patch_vary_headers(response, ["HX-Request"])
    patch_cache_control(response, no_store=True)
    return trigger_client_event(response, "warned", {"warnings": warnings}) if warnings else response


def go_to(request: HttpRequest, address: str) -> HttpResponse:
    """A redirect that also moves a page that only asked for its fragment."""
    return HttpResponseClientRedirect(address) if request.headers.get("HX-Request") else redirect(address)


def frame(seat: Seat) -> dict[str, Any]:
    """What the header of every page in a campaign needs."""
    return {"seat": seat, "campaign": seat.campaign}
