from tempfile import TemporaryFile
from typing import IO
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.access import gm_seat_in, require_account
from campaign.files.downloads import file_download
from campaign.files.duplicates import Progress
from campaign.files.sources import Unreadable
from campaign.models import User
from campaign.project.archive.contents import MAX_MEGABYTES
from campaign.project.archive.pack import pack
from campaign.project.archive.unpack import unpack


@require_safe
@never_cache
def export_archive(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    campaign = gm_seat_in(request.user, campaign_id).campaign
    file = TemporaryFile()  # noqa: SIM115  (the response closes it)
    pack(campaign.pk, file)
    return file_download(campaign.name, "kaer.zip", file)


def imported(
    request: HttpRequest, file: IO[bytes], gm: User, progress: Progress = lambda count: None
) -> HttpResponse:
    campaign = unpack(file, gm, progress)
    messages.success(
        request, _("%(campaign)s is ready. Its players need new codes.") % {"campaign": campaign}
    )
    return redirect("seats", campaign.pk)


def import_archive(request: HttpRequest) -> HttpResponse:
    gm, faults = require_account(request.user), []
    if request.method == "POST":
        try:
            if not (upload := request.FILES.get("archive")) or not upload.file:
                raise Unreadable(_("Choose an archive."))
            return imported(request, upload.file, gm)
        except Unreadable as refusal:
            faults = list(refusal.faults)
    context = {"faults": faults, "megabytes": MAX_MEGABYTES}
    return render(request, "transfer/archive.html", context, status=400 if faults else 200)
