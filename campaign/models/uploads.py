from django.db import models

from campaign.models.base import Row
from campaign.models.campaigns import Seat


class PendingImport(Row):
    """A file between its preview and its import. The import deletes it, so two taps count once."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="pending_imports")
    name = models.CharField(max_length=255)
    data = models.BinaryField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return self.name
