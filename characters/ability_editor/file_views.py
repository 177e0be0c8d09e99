"""Abilities on their way out as a file, and in."""

from collections.abc import Sequence
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.campaigns import editing
from campaign.files.downloads import download
from campaign.files.pending import keep
from campaign.files.sources import MAX_MEGABYTES, Source, Unreadable, check_size
from campaign.files.text import visible
from campaign.language.names import named
from campaign.log.messages import worded
from campaign.models import Seat
from campaign.views.live_page import frame
from characters.ability_editor import files
from characters.ability_editor.importing import compared, store
from characters.ability_editor.views import author
from characters.models import Ability
from rules.editions.rulesets import RULESETS


def _gone() -> Unreadable:
    return Unreadable(_("That preview has been imported already, or has expired."))


@require_safe
def export_abilities(request: HttpRequest, campaign_id: UUID, ability_id: UUID | None = None) -> HttpResponse:
    campaign = author(request, campaign_id).campaign
    own = Ability.objects.filter(campaign=campaign).order_by("kind", "name")
    rows = [get_object_or_404(own, pk=ability_id)] if ability_id else list(own)
    title = rows[0].name if ability_id else f"{campaign.name} abilities"
    return download(title, "json", "application/json", files.written(campaign, rows))


@never_cache
def share_abilities(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = author(request, campaign_id)
    if request.method != "POST":
        return _page(request, seat)
    try:
        if not (file := request.FILES.get("file")):
            raise Unreadable(_("Choose a file."))
        check_size(file.name or "", file.size or 0)
    except Unreadable as refusal:
        return _page(request, seat, refusal.faults)
    return redirect(
        "import_abilities", campaign_id, keep(seat, Source(visible(file.name or ""), file.read())).pk
    )


def _page(request: HttpRequest, seat: Seat, faults: Sequence[str] = ()) -> HttpResponse:
    context = {
        "faults": faults,
        "own": Ability.objects.filter(campaign=seat.campaign).only("name", "kind"),
        "megabytes": MAX_MEGABYTES,
        "most": worded(f"{files.MAX_ENTRIES:,}"),
    }
    template = "characters/ability_editor/share.html"
    return render(request, template, frame(seat) | context, status=400 if faults else 200)


@never_cache
def import_abilities(request: HttpRequest, campaign_id: UUID, pending_id: UUID) -> HttpResponse:
    seat = author(request, campaign_id)
    pending = seat.pending_imports.filter(pk=pending_id)
    try:
        if not (kept := pending.first()):
            raise _gone()
        contents = files.read(Source(kept.name, bytes(kept.data)))
        if request.method != "POST":
            return _preview(request, seat, kept.name, contents)
        with editing(campaign_id) as campaign:
            if not pending.delete()[0]:
                raise _gone()
            add, replace = (set(request.POST.getlist(name)) for name in ("add", "replace"))
            count = store(campaign, contents.rows, add, replace)
    except Unreadable as refusal:
        return _page(request, seat, refusal.faults)
    left = len(contents.rows) - count
    if left:
        imported = ngettext(
            "Imported %(count)s ability, and left out %(left)s.",
            "Imported %(count)s abilities, and left out %(left)s.",
            count,
        )
    else:
        imported = ngettext("Imported %(count)s ability.", "Imported %(count)s abilities.", count)
    messages.success(request, imported % {"count": worded(f"{count:,}"), "left": worded(f"{left:,}")})
    return redirect("share_abilities", campaign_id)


def _preview(request: HttpRequest, seat: Seat, name: str, contents: files.Contents) -> HttpResponse:
    found = compared(seat.campaign, contents.rows)
    context = {
        "name": name,
        "other_rules": contents.ruleset != seat.campaign.ruleset and RULESETS.get(contents.ruleset),
        "new": [one for one in found if not one.present],
        "correcting": [one for one in found if one.present and not one.replaces_own],
        "replacing": [one for one in found if one.replaces_own and not one.is_same],
        "same": [named(one.row.name) for one in found if one.is_same],
    }
    return render(request, "characters/ability_editor/import.html", frame(seat) | context)
