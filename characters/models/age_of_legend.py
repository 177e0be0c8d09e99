"""Sheets and scenes for a campaign without steps."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.models import Campaign, Logged, Seat

MAX_TEXT = 5000


class FreeSheet(Logged):
    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="free_sheets")
    name = models.CharField(_("name"), max_length=100)
    concept = models.CharField(_("concept"), max_length=200, blank=True)
    descriptors = models.TextField(_("descriptors"), max_length=MAX_TEXT, blank=True)
    gear = models.TextField(_("gear"), max_length=MAX_TEXT, blank=True)
    conditions = models.TextField(_("conditions"), max_length=MAX_TEXT, blank=True)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("free_sheet", args=[self.pk])


class FreeScene(Logged):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="free_scenes")
    name = models.CharField(max_length=100)
    description = models.TextField(max_length=MAX_TEXT, blank=True)
    round = models.PositiveIntegerField(default=1)
    ended = models.BooleanField(default=False)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.name


class FreeTurn(Logged):
    """A place in a scene's turn list: a hero's, or that of someone whom the GM only names."""

    scene = models.ForeignKey(FreeScene, models.CASCADE, related_name="turns")
    sheet = models.ForeignKey(FreeSheet, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=100, blank=True)
    place = models.PositiveIntegerField()
    acted_in = models.PositiveIntegerField(default=0)  # A round. The turn is the first one's who has yet to.

    class Meta:
        ordering = ["place", "created"]

    def __str__(self) -> str:
        return str(self.sheet or self.name)
