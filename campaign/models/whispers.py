from django.db import models

from campaign.log.messages import worded
from campaign.models.base import Logged
from campaign.models.campaigns import Seat
from campaign.models.log import Entry
from rules.messages import msg


class Whisper(Logged):
    """Words from the GM to one seat. Their log entry is the GM's alone."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="whispers")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    text = models.TextField()
    read = models.BooleanField(default=False)

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return worded(msg("Whisper to {player}", player=str(self.seat)))
