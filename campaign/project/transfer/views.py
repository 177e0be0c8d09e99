from collections.abc import Sequence
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.access import campaigns_run_by, gm_seat_in, may_use_the_admin, require_account, seat_in
from campaign.campaigns import editing
from campaign.files.downloads import csv_download
from campaign.files.duplicates import Duplicates
from campaign.files.pending import keep
from campaign.files.sources import MAX_MEGABYTES, PASTED, Source, Unreadable
from campaign.log.messages import term
from campaign.models import PendingImport, Seat
from campaign.project.adventures.views import preview_entries
from campaign.project.archive import contents
from campaign.project.archive import views as archives
from campaign.project.archive.members import is_for_the_journal
from campaign.project.transfer.contents import LAYOUTS, Contents, read
from campaign.project.transfer.forms import ChoicesForm, SourceForm
from campaign.project.transfer.preview import SHOWN, Preview, question_about
from campaign.project.transfer.progress import Meter
from campaign.project.transfer.store import store_tables
from campaign.views.live_page import frame
from characters.ability_editor.files import is_ability_file
from characters.access import characters_of, require_player
from characters.importing.files import is_character_file
from characters.importing.store import enlist_hero, rehearse

_UNFINISHED = "Unfinished stat blocks"


def _may_import(seat: Seat) -> bool:
    """Where the GM approves each purchase, a whole hero goes through the GM too."""
    return seat.campaign.rules.uses_steps and (seat.is_gm or not seat.campaign.approves_purchases)


def _require_importer(seat: Seat) -> Seat:
    if not _may_import(seat):
        raise PermissionDenied(_("This seat can't import into this campaign. Give the file to the GM."))
    return seat


def _importer(request: HttpRequest, campaign_id: UUID) -> Seat:
    return _require_importer(require_player(seat_in(request.user, campaign_id)))


def _read_for(seat: Seat, source: Source, meter: Meter) -> Contents:
    if not seat.is_gm and not is_character_file(source):  # Before anything is parsed.
        raise Unreadable(
            _("That is no character file. Only the GM imports creatures, catalogue entries and archives.")
        )
    meter.begin(pgettext("progress", "Reading"))
    return read(source, meter, campaign=seat.campaign, in_part=True)


def _page(request: HttpRequest, seat: Seat, form: SourceForm, faults: Sequence[str] = ()) -> HttpResponse:
    campaign = seat.campaign
    context = {
        "form": form,
        "faults": faults,
        "may_import": _may_import(seat),
        "layouts": LAYOUTS,
        "megabytes": MAX_MEGABYTES,
        "archive_megabytes": contents.MAX_MEGABYTES,
        "heroes": characters_of(request.user).filter(body__campaign=campaign),
        "encounters": campaign.encounters.unarchived().filter(ended=False) if seat.is_gm else (),
    }
    refused = bool(faults) and request.method == "POST"
    context |= frame(seat) | {"refused": refused}
    return render(request, "transfer/page.html", context, status=400 if refused else 200)


def _blank_or_unfinished(request: HttpRequest, seat: Seat) -> HttpResponse:
    """After an import in part, the box holds the stat blocks that are still to mend."""
    try:
        rest = seat.pending_imports.get(pk=request.GET.get("unfinished", ""), name=_UNFINISHED)
    except (PendingImport.DoesNotExist, ValidationError):
        return _page(request, seat, SourceForm())
    source, faults = Source(PASTED, bytes(rest.data)), list[str]()
    try:
        read(source)  # Again, so that the faults name the lines of the box.
    except Unreadable as refusal:
        faults += refusal.faults
    return _page(request, seat, SourceForm(initial={"text": source.text}), faults)


@never_cache
def transfer(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = require_player(seat_in(request.user, campaign_id))
    if request.method != "POST":
        return _blank_or_unfinished(request, seat)
    form = SourceForm(request.POST, request.FILES)
    try:
        if seat.is_gm and (archive := form.archive()):
            if is_for_the_journal(archive):
                return preview_entries(request, seat, archive)
            with Meter(seat) as meter:
                meter.begin(_("Storing"))
                return archives.imported(request, archive, require_account(request.user), meter)
        if seat.is_gm and not seat.campaign.rules.uses_steps:
            raise Unreadable(_("That is not a campaign archive from Kaer."))
        _require_importer(seat)
        source = form.source()
        if seat.is_gm and is_ability_file(source):
            return redirect("import_abilities", campaign_id, keep(seat, source).pk)
        with Meter(seat) as meter:
            contents = _read_for(seat, source, meter)
        enlisted = rehearse(seat, contents.hero, lambda comparison: True) if contents.hero else None
    except Unreadable as refusal:
        return _page(request, seat, form, refusal.faults)
    choices = ChoicesForm(seat, initial={"name": contents.hero and contents.hero.name})
    found = Preview(seat.campaign, contents, enlisted)
    return _preview(request, seat, found, keep(seat, source), choices)


def _preview(
    request: HttpRequest,
    seat: Seat,
    found: Preview,
    pending: PendingImport,
    form: ChoicesForm,
    question: str = "",
) -> HttpResponse:
    context = {
        "found": found,  # The navigation has a `preview` of its own.
        "pending": pending,
        "pasted": Source(PASTED, bytes(pending.data)).text if pending.name == PASTED else "",
        "form": form,
        "question": question,
        "duplicates": Duplicates.choices,
        "shown": SHOWN,
        "first": f":{SHOWN}",
    }
    return render(request, "transfer/preview.html", frame(seat) | context, status=400 if question else 200)


@require_POST
def confirm(request: HttpRequest, campaign_id: UUID, pending_id: UUID) -> HttpResponse:
    seat = _importer(request, campaign_id)
    choices, pending = ChoicesForm(seat, request.POST), seat.pending_imports.filter(pk=pending_id)
    gone = Unreadable(_("That preview has been imported already, or has expired."))
    try:
        if not choices.is_valid():
            raise Unreadable(
                *(f"{term(name.title())}: {faults[0]}" for name, faults in choices.errors.items())
            )
        if not (kept := pending.first()):
            raise gone
        with Meter(seat) as meter:
            contents = _read_for(seat, Source(kept.name, bytes(kept.data)), meter)
            choices.apply_to(contents.beasts[:SHOWN])
            if question := question_about(contents):
                return _preview(request, seat, Preview(seat.campaign, contents), kept, choices, question)
            with editing(campaign_id, public=False):  # Enlisting a hero tells the phones.
                if not pending.delete()[0]:
                    raise gone
                return _store(request, seat, contents, choices, meter)
    except Unreadable as refusal:
        return _page(request, seat, SourceForm(), refusal.faults)


def _store(
    request: HttpRequest, seat: Seat, contents: Contents, choices: ChoicesForm, meter: Meter
) -> HttpResponse:
    chosen = choices.cleaned_data
    if hero := contents.hero:
        hero.name, kept = chosen["name"] or hero.name, set(request.POST.getlist("keep"))
        enlisted = enlist_hero(seat, hero, lambda comparison: comparison.key in kept, chosen["seat"])
        return redirect("sheet", enlisted.actor.body.pk)
    contents.beasts = [beast for beast in contents.beasts if beast.is_wanted]
    # A new name can be taken, though the preview saw no duplicate.
    unasked = Duplicates.ADD if any(beast.is_renamed for beast in contents.beasts) else Duplicates.SKIP
    meter.begin(_("Storing"), contents.size)
    duplicates = Duplicates(chosen["duplicates"] or unasked)
    messages.success(request, store_tables(seat.campaign, contents, duplicates, meter))
    if contents.unfinished:
        text = "\n\n".join(block.text.strip() for block in contents.unfinished)
        rest = keep(seat, Source(_UNFINISHED, text.encode("utf-8-sig")))
        return redirect(reverse("transfer", args=[seat.campaign_id], query={"unfinished": str(rest.pk)}))
    stored = (contents.beasts[0].creature if contents.beasts else contents.entries[0])._meta
    listing = f"admin:{stored.app_label}_{stored.model_name}_changelist"
    return redirect(reverse(listing, query={"campaign__id__exact": str(seat.campaign_id)}))


@require_safe
@never_cache
def progress(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return JsonResponse(Meter(seat_in(request.user, campaign_id)).reading)


@require_safe
def template(request: HttpRequest, campaign_id: UUID, key: str) -> HttpResponse:
    gm_seat_in(request.user, campaign_id)
    if not (layout := next((layout for layout in LAYOUTS if layout.key == key), None)):
        raise Http404
    return csv_download(f"{key} template", layout.columns, [map(layout.example.get, layout.columns)])


@require_safe
def choose_campaign(request: HttpRequest) -> HttpResponse:
    """The admin's list can show several campaigns' creatures at once."""
    if not may_use_the_admin(request.user):
        raise PermissionDenied(_("Only the GM can do that."))
    own = [each for each in campaigns_run_by(request.user) if each.rules.uses_steps]
    asked = [each for each in own if str(each.pk) == request.GET.get("campaign")] or own
    if len(asked) == 1:
        return redirect("transfer", asked[0].pk)
    return render(request, "transfer/choose.html", {"campaigns": own})
