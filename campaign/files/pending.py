"""A file between its preview and its import."""

from datetime import timedelta

from django.utils import timezone

from campaign.files.sources import Source
from campaign.models import PendingImport, Seat

KEPT_FOR = timedelta(days=1)
_PREVIEWS_KEPT = 3  # For each seat.


def keep(seat: Seat, source: Source) -> PendingImport:
    PendingImport.objects.filter(created__lt=timezone.now() - KEPT_FOR).delete()
    older = list(seat.pending_imports.values_list("pk", flat=True)[_PREVIEWS_KEPT - 1 :])
    seat.pending_imports.filter(pk__in=older).delete()
    return seat.pending_imports.create(name=source.name, data=source.data)
