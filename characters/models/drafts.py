from django.db import models

from campaign.models import Row, Seat


class Draft(Row):
    """The hero that a seat is building."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="draft")
    choices = models.JSONField(default=dict)
    waived = models.BooleanField(default=False)  # The GM has lifted the limits.

    def __str__(self) -> str:
        return f"{self.seat}'s draft"
