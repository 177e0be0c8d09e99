from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from rest_framework.exceptions import ValidationError

from campaign.access import gm_seat_in, onlooker, require_gm, seat_in
from campaign.actions.registry import perform
from campaign.errors import Refused
from campaign.models import Seat
from campaign.search.query import MAX_QUERY
from campaign.views.live_page import SHOWN, go_to, live_page
from characters.catalogue import labels
from combat.access import own_encounter, seat_at
from combat.creatures.finding import best_matches, find_creatures
from combat.display.table import Table, choices_in
from combat.encounters.services import absentees, prepare
from combat.encounters.state import state_on_show
from combat.models import Encounter

BESTIARY_PAGE = 40


class EncounterForm(forms.ModelForm[Encounter]):
    class Meta:
        model = Encounter
        fields = ["name"]


@require_POST
def new_encounter(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    form = EncounterForm(request.POST)
    name = form.cleaned_data["name"] if form.is_valid() else _("A fight")
    return redirect(prepare(gm_seat_in(request.user, campaign_id), name))


@require_POST
def start_encounter(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    """From a link's card. One that is running already is only opened."""
    seat, encounter = own_encounter(request.user, encounter_id)
    if require_gm(seat).campaign.fight != encounter.pk:
        try:
            perform(seat, {"type": "start", "action_id": request.POST.get("action_id")}, encounter.pk)
        except (Refused, ValidationError) as refusal:
            messages.error(request, str(refusal))
    return redirect(encounter)


def encounter_page(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    return _combat_page(request, require_gm(seat_at(request.user, encounter_id)), encounter_id)


def party_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The same tools between fights. While one runs, this leads to it."""
    gm = gm_seat_in(request.user, campaign_id)
    if gm.campaign.fight and request.method == "GET":
        address = reverse(
            "encounter", args=[gm.campaign.fight], query={"amend": request.GET.get("amend", "")}
        )
        return go_to(request, address.removesuffix("?amend="))
    response = _combat_page(request, gm, None)
    if gm.campaign.fight:
        del response[SHOWN]  # So that the page asks again, and is led there.
    return response


def _combat_page(request: HttpRequest, gm: Seat, encounter_id: UUID | None) -> HttpResponse:
    def context() -> dict[str, object]:
        state = state_on_show(gm.campaign, encounter_id or gm.campaign.fight)
        table = Table(state, gm, choices_in(request, state))
        return {"table": table, "encounter": state.encounter, "words": labels}

    return live_page(request, gm, "combat/page.html", context, encounter_id)


@require_safe
def bestiary(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, encounter = own_encounter(request.user, encounter_id)
    words = request.GET.get("search", "").replace("\0", "").strip()[:MAX_QUERY]
    own = require_gm(seat).campaign.creatures.all()
    challenge, category = (request.GET.get(name, "").replace("\0", "") for name in ("challenge", "category"))
    creatures = best_matches(find_creatures(own, words, challenge, category), words, BESTIARY_PAGE + 1)
    context = {
        "campaign": seat.campaign,
        "creatures": creatures[:BESTIARY_PAGE],
        "more": len(creatures) > BESTIARY_PAGE,
        "absentees": [] if challenge or category else absentees(encounter, words, BESTIARY_PAGE),
    }
    return render(request, "combat/bestiary.html", context)


@require_safe
def table_display(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """For a TV. It shows the players' view, even in the GM's browser."""
    campaign = seat_in(request.user, campaign_id).campaign
    viewer = onlooker(campaign)
    table = Table(state_on_show(campaign, campaign.fight), viewer, {})
    return live_page(request, viewer, "combat/display.html", lambda: {"table": table})
