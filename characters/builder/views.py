from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from rest_framework import serializers

from campaign.access import gm_seat_in, seat_in
from campaign.api.fields import Id
from campaign.cache.stamps import changing
from campaign.campaigns import editing
from campaign.errors import Conflict, Refused
from campaign.models import Seat
from campaign.views.live_page import frame, go_to, refusals_as_json
from characters.access import require_player
from characters.age_of_legend.middleware import needs_no_steps
from characters.builder import drafts
from characters.builder.build import Stage
from characters.builder.changes import change
from characters.builder.page import BuilderPage
from characters.builder.ready_made import ready_made
from characters.models import Character, Draft
from characters.models.sheets import HEROES
from characters.sheets.services import may_write_figures, player_seats, seats_for_new
from rules.limits import MAX_RANK


def _builder_seat(request: HttpRequest, campaign_id: UUID) -> Seat:
    seat = require_player(seat_in(request.user, campaign_id))
    if not seat.campaign.rules.creation:
        raise Refused(_("These rules have no builder. Enter the hero freely."))
    return seat


def _stage_url(seat: Seat, stage: Stage) -> str:
    return reverse("builder", args=[seat.campaign_id, stage])


def _valid(form: type[serializers.Serializer[Any]], request: HttpRequest) -> Any:
    bound = form(data=request.POST)
    bound.is_valid(raise_exception=True)
    return bound.validated_data


@needs_no_steps
def new_hero(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = require_player(seat_in(request.user, campaign_id))
    if not seat.campaign.rules.creation:
        return redirect("new_character", campaign_id)
    others = Draft.objects.filter(seat__in=player_seats(seat)).select_related("seat")
    context = {
        **frame(seat),
        "build": drafts.build_of(seat),
        "ready_made": ready_made().values(),
        "taken": _names_in_party(seat),
        "drafts": others.order_by("seat__created") if seat.is_gm else [],
    }
    return render(request, "characters/builder/new_hero.html", context)


def builder(request: HttpRequest, campaign_id: UUID, stage: str) -> HttpResponse:
    if stage not in set(Stage):
        raise Http404
    if request.method == "POST" and (refusal := _tap(request, campaign_id)).status_code >= 400:
        return refusal
    seat = require_player(seat_in(request.user, campaign_id))
    if not seat.campaign.rules.creation:
        return redirect("new_character", campaign_id)
    build = drafts.build_of(seat)
    if stage not in build.stages:
        return go_to(request, _stage_url(seat, build.stages[-1]))
    page = BuilderPage(seat, build, Stage(stage))
    context = {**frame(seat), "page": page, "build": build, "seats": player_seats(seat)}
    fragment = "#builder" if request.headers.get("HX-Request") else ""
    response = render(request, f"characters/builder/builder.html{fragment}", context)
    patch_vary_headers(response, ["HX-Request"])
    patch_cache_control(response, no_store=True)
    return response


@refusals_as_json
def _tap(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = _builder_seat(request, campaign_id)
    with changing(campaign_id):
        build = drafts.build_of(seat)
        change(build, request.POST, sets_circle=may_write_figures(seat))
        drafts.keep(seat, build)
    return HttpResponse(status=204)


class FinishInput(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=100, allow_blank=True, default="")
    seat = Id(allow_null=True, default=None)


@require_POST
@refusals_as_json
def finish(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat, values = _builder_seat(request, campaign_id), _valid(FinishInput, request)
    with editing(campaign_id, public=False):  # Enlisting a hero tells the phones.
        build = drafts.build_of(seat)
        build.choices.name = values["text"]
        played_from = seats_for_new(seat).filter(pk=values["seat"]).first()
        if values["seat"] and not played_from:
            raise Refused(_("This campaign has no such seat."), "seat")
        character = drafts.finish(seat, build, played_from)
        Draft.objects.filter(seat=seat).delete()
    return go_to(request, character.get_absolute_url())


@require_POST
@refusals_as_json
def discard(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = _builder_seat(request, campaign_id)
    with changing(campaign_id):
        Draft.objects.filter(seat=seat).update(choices={})
    return go_to(request, _stage_url(seat, Stage.RACE))


class ReadyMadeInput(serializers.Serializer[Any]):
    name = serializers.ChoiceField(list(ready_made()))
    adjust = serializers.BooleanField(default=False)


def _names_in_party(seat: Seat) -> set[str]:
    party = Character.objects.unarchived("body").filter(HEROES, body__campaign=seat.campaign_id)
    return set(party.values_list("name", flat=True))


@require_POST
@refusals_as_json
def take_ready_made(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat, values = _builder_seat(request, campaign_id), _valid(ReadyMadeInput, request)
    with editing(campaign_id):
        build = ready_made()[values["name"]].build(seat.campaign)
        if values["adjust"]:
            drafts.keep(seat, build)
            return go_to(request, _stage_url(seat, Stage.RACE))
        if values["name"] in _names_in_party(seat):
            taken = _("%(name)s is in the party already. Choose “Adjust” for someone alike.")
            raise Conflict(taken % {"name": values["name"]})
        return go_to(request, drafts.finish(seat, build).get_absolute_url())


class WaiverInput(serializers.Serializer[Any]):
    seat = Id()
    waived = serializers.BooleanField()
    circle = serializers.IntegerField(min_value=1, max_value=MAX_RANK, required=False)


@require_POST
@refusals_as_json
def waive(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm, values = gm_seat_in(request.user, campaign_id), _valid(WaiverInput, request)
    with changing(campaign_id) as campaign:
        if not (seat := campaign.seats.filter(pk=values["seat"]).first()):
            raise Refused(_("This campaign has no such seat."))
        Draft.objects.update_or_create(seat=seat, defaults={"waived": values["waived"]})
        if "circle" in values and campaign.rules.creation:
            build = drafts.build_of(seat)
            change(build, {"type": "circle", "number": values["circle"]})
            drafts.keep(seat, build)
    return HttpResponse(status=204, headers={"HX-Refresh": "true"} if seat == gm else None)
