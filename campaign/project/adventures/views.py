"""Exporting an adventure, and importing one or a zip of notes, with a preview."""

import shutil
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.access import gm_seat_in
from campaign.files.downloads import file_download
from campaign.files.pending import keep
from campaign.files.sources import Source, Unreadable
from campaign.journal.visibility import Reader
from campaign.models import Article, PendingImport, Seat
from campaign.project.adventures.pack import pack_adventure
from campaign.project.adventures.zips import read_entries
from campaign.project.archive.unpack import refusing_damage
from campaign.project.transfer.progress import Meter
from campaign.views.live_page import frame

_SHOWN = 60  # Names of each kind, and warnings.


@require_safe
@never_cache
def export_adventure(request: HttpRequest, campaign_id: UUID, article_id: UUID) -> HttpResponseBase:
    gm = gm_seat_in(request.user, campaign_id)
    adventure = get_object_or_404(Reader(gm).articles, pk=article_id, kind=Article.Kind.ADVENTURE)
    file = TemporaryFile()  # noqa: SIM115  (the response closes it)
    pack_adventure(gm, adventure, file)
    return file_download(adventure.title, "adventure.zip", file)


def _kept_at(pending_id: UUID) -> Path:
    """Not in the database, since it can be hundreds of megabytes."""
    folder: Path = settings.DATA_DIR / "imports"
    folder.mkdir(exist_ok=True)
    files = list(folder.iterdir())  # First, since a preview's row is written before its file.
    awaited = set(map(str, PendingImport.objects.values_list("pk", flat=True)))
    for file in files:
        if file.name not in awaited:
            file.unlink(missing_ok=True)
    return folder / str(pending_id)


def preview_entries(request: HttpRequest, gm: Seat, file: IO[bytes]) -> HttpResponse:
    incoming, pending = read_entries(file, gm), keep(gm, Source("entries.zip", b""))
    file.seek(0)
    with _kept_at(pending.pk).open("wb") as kept:
        shutil.copyfileobj(file, kept)
    context = {"incoming": incoming, "pending": pending, "first": f":{_SHOWN}", "shown": _SHOWN}
    return render(request, "transfer/entries.html", frame(gm) | context)


@require_POST
def import_entries(request: HttpRequest, campaign_id: UUID, pending_id: UUID) -> HttpResponse:
    gm, kept = gm_seat_in(request.user, campaign_id), _kept_at(pending_id)
    pending = gm.pending_imports.filter(pk=pending_id)
    gone = Unreadable(_("That preview has been imported already, or has expired."))

    def use_up() -> None:
        if not pending.delete()[0]:
            raise gone

    try:
        if not pending.exists() or not kept.exists():
            raise gone
        with kept.open("rb") as file, Meter(gm) as meter, refusing_damage():
            incoming = read_entries(file, gm)
            known = len(incoming.warnings)
            meter.begin(_("Storing"), len(incoming.pictures))
            incoming.store(meter, use_up)
    except Unreadable as refusal:
        messages.error(request, _("Nothing was imported. %(cause)s") % {"cause": refusal})
        return redirect("transfer", campaign_id)
    kept.unlink(missing_ok=True)
    articles = incoming.rows[Article]
    messages.success(request, _("Entries imported, for you alone: %(count)d.") % {"count": len(articles)})
    for warning in incoming.warnings[known:][:_SHOWN]:
        messages.warning(request, warning)
    adventure = next((one for one in articles if one.kind == Article.Kind.ADVENTURE), None)
    return redirect(adventure or reverse("journal", args=[campaign_id]))
