"""The editor's page, and the part of it that follows the typing."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaign.access import gm_seat_in
from campaign.errors import Refused
from campaign.forms import posted
from campaign.language.names import named
from campaign.models import Campaign, Seat
from campaign.submissions.stale import editing_if_posted
from campaign.views.live_page import frame, refusals_as_json
from characters.ability_editor.drafts import draft_in
from characters.ability_editor.forms import COLUMNS, AbilityForm, Wording
from characters.catalogue import labels
from characters.catalogue.columns import columns_of
from characters.models import Ability
from rules.abilities.terms import Kind

_TEMPLATE = "characters/ability_editor/editor.html"


def author(request: HttpRequest, campaign_id: UUID) -> Seat:
    seat = gm_seat_in(request.user, campaign_id)
    if not seat.campaign.rules.uses_steps:
        raise Http404
    return seat


def catalogue_address(row: Ability, *, search: bool = True) -> str:
    query = {"search": row.name} if search else None
    return reverse("catalogue", args=[row.campaign_id, f"{row.kind}s"], query=query)


@never_cache
def edit_ability(request: HttpRequest, campaign_id: UUID, ability_id: UUID | None = None) -> HttpResponse:
    seat = author(request, campaign_id)
    with editing_if_posted(request, seat) as campaign:
        row = _edited(request, campaign, ability_id)
        context = {"title": named(row.name), "back": catalogue_address(row, search=False)}
        try:
            form = AbilityForm(posted(request), row, campaign.rules)
        except Refused as refusal:
            return JsonResponse({"detail": str(refusal)}, status=refusal.status)
        if form.is_valid():
            form.save()
            stands_in = Ability.objects.filter(campaign=None, ruleset=campaign.ruleset, key=row.key).exists()
            saved = (
                _("%(name)s is saved, and stands in for Kaer's.") if stands_in else _("%(name)s is saved.")
            )
            messages.success(request, saved % {"name": named(row.name)})
            return redirect(catalogue_address(row))
    return render(request, _TEMPLATE, frame(seat) | context | {"form": form, "wording": form.wording})


def _edited(request: HttpRequest, campaign: Campaign, ability_id: UUID | None) -> Ability:
    if ability_id:
        return get_object_or_404(Ability, campaign=campaign, pk=ability_id)
    return _new(request, campaign)


def _new(request: HttpRequest, campaign: Campaign) -> Ability:
    """`?like=` starts from another. Saved under a shipped one's name, it is a correction."""
    usable = Ability.objects.filter(campaign=campaign) | Ability.objects.filter(campaign=None)
    try:
        pattern = usable.get(pk=request.GET.get("like", ""))
    except (Ability.DoesNotExist, ValidationError):
        kind = request.GET.get("kind", "")
        return Ability(campaign=campaign, kind=kind if kind in labels.KINDS else Kind.TALENT.value)
    columns = {column: getattr(pattern, column) for column in COLUMNS} | columns_of(pattern.definition)
    columns |= {"name": f"{pattern.name[:90]} (copy)"} if pattern.campaign_id else {}
    return Ability(campaign=campaign, **columns)


@require_POST
@refusals_as_json
def preview_ability(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = author(request, campaign_id)
    wording = Wording(draft_in(request.POST), request.POST.get("kind", ""), seat.campaign.rules)
    return render(request, f"{_TEMPLATE}#wording", frame(seat) | {"wording": wording})
