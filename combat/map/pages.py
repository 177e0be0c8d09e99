"""A map's drawing and picture, uploading one, and pointing at a hex."""

import json
import subprocess
import sys
from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from rest_framework import serializers

from campaign.access import require_gm
from campaign.actions.registry import perform
from campaign.cache.values import cached_value
from campaign.campaigns import editing
from campaign.errors import Refused
from campaign.journal import pictures
from campaign.log.visibility import warnings_of
from campaign.models import Picture, Seat
from campaign.views.live_page import refusals_as_json
from characters.access import require_player
from combat.access import seat_at
from combat.actions.inputs import HexField, require_on
from combat.encounters.state import EncounterState, state_on_show
from combat.map import layout, mask
from combat.map.ground import Ground, ground_of
from combat.models import Ping

_YEAR = 365 * 24 * 60 * 60
_SECONDS = 30
_COLUMNS_AT_FIRST = 30


def _open_map(
    request: HttpRequest, encounter_id: UUID, *, for_gm: bool
) -> tuple[Seat, EncounterState, Ground]:
    seat = seat_at(request.user, encounter_id)
    state = state_on_show((require_gm(seat) if for_gm else seat).campaign, encounter_id)
    if not (state.ground and state.field_for(seat)):
        raise Http404
    return seat, state, state.ground


def _reply(request: HttpRequest, content: str | bytes, kind: str, version: str) -> HttpResponse:
    response = HttpResponse(content, content_type=kind)
    lasts = {"max_age": _YEAR} if request.GET.get("v") == version else {"no_store": True}
    patch_cache_control(response, private=True, **lasts)
    return response


@require_safe
def terrain(request: HttpRequest, encounter_id: UUID, *, for_gm: bool = False) -> HttpResponse:
    drawing = _open_map(request, encounter_id, for_gm=for_gm)[2].drawing(for_gm=for_gm)
    return _reply(request, drawing.svg, "image/svg+xml", drawing.version)


@require_safe
def picture(request: HttpRequest, encounter_id: UUID, *, for_gm: bool = False) -> HttpResponse:
    seat, _state, ground = _open_map(request, encounter_id, for_gm=for_gm)
    file = seat.campaign.pictures.get(pk=ground.row.picture_id).file if ground.row.picture_id else None
    if not (file and ground.fit and file.storage.exists(file.name)):
        raise Http404
    if for_gm or not ground.terrain.fog:
        with file.open("rb") as whole:
            return _reply(request, whole.read(), "image/webp", ground.drawing(for_gm=for_gm).picture_version)
    version, content = cached_value(
        seat.campaign, (_masked, ground.row.pk), lambda: _masked(seat, ground.row.pk, file.path)
    )
    return _reply(request, content, "image/webp", version)


def _masked(seat: Seat, map_id: UUID, path: str) -> tuple[str, bytes]:
    """It looks the map up itself, so that the cache drops the picture when the fog changes."""
    ground = ground_of(seat.campaign, map_id)
    fit, fog = ground.fit, ground.terrain.fog
    assert fit
    shown = [
        [((x - fit.x) / fit.width, (y - fit.y) / fit.height) for x, y in layout.corners(at)]
        for at in ground.terrain
        if at not in fog
    ]
    command = [sys.executable, "-P", mask.__file__, path]
    try:
        with pictures.one_at_a_time:
            done = subprocess.run(
                command, input=json.dumps(shown).encode(), capture_output=True, timeout=_SECONDS, check=True
            )
    except subprocess.SubprocessError as error:
        raise Http404 from error
    return ground.drawing(for_gm=False).picture_version, done.stdout


@require_POST
def upload(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    gm = require_gm(seat_at(request.user, encounter_id))
    try:
        drawn = pictures.redraw(forms.FileField().clean(request.FILES.get("picture")), mask.MAX_SIDE)
    except forms.ValidationError as error:
        messages.error(request, " ".join(error.messages))
        return redirect("encounter", encounter_id)
    with editing(gm.campaign_id, public=False):
        pictures.store(stored := Picture(campaign=gm.campaign, name=drawn.name, gm_only=True), drawn)
    action = {"action_id": uuid4(), "type": "set_map", "picture": stored.pk, "width": _COLUMNS_AT_FIRST}
    try:
        entry = perform(gm, action, encounter_id)
    except Refused as refusal:
        with editing(gm.campaign_id, public=False):
            stored.delete()
        messages.error(request, str(refusal))
        return redirect("encounter", encounter_id)
    messages.info(request, _("To line the hexes up with the picture, choose Draw, then Fit the grid."))
    for warning in warnings_of(gm, entry):
        messages.info(request, warning)
    return redirect("encounter", encounter_id)


class PingInput(serializers.Serializer[Any]):
    at = HexField()


@require_POST
@refusals_as_json
def ping(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, state, ground = _open_map(request, encounter_id, for_gm=False)
    sent, field = PingInput(data=request.POST), state.field_for(require_player(seat))
    sent.is_valid(raise_exception=True)
    assert field
    column, row = require_on(field, sent.validated_data["at"], "at")
    with editing(seat.campaign_id, public=state.is_running):
        values = {"column": column, "row": row, "by": "" if seat.is_gm else seat.name, "at": timezone.now()}
        Ping.objects.update_or_create(map_id=ground.row.pk, defaults=values)
    return HttpResponse(status=204)
