import datetime

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import translation

from campaign.log.messages import worded
from campaign.models.base import Logged
from campaign.models.campaigns import Campaign
from campaign.models.journal import Article
from rules.messages import Message, msg


class Night(Logged):
    """A game night is a stretch of the log, with a record of how things stood at its end."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="nights")
    number = models.PositiveIntegerField()
    first_entry = models.PositiveBigIntegerField()
    last_entry = models.PositiveBigIntegerField(null=True)
    clock = models.PositiveBigIntegerField()
    # A seat's id → whether its player was there, where the GM knows better than the log.
    attendance = models.JSONField(default=dict)
    recap = models.OneToOneField(Article, models.SET_NULL, null=True, related_name="night")
    draft = models.TextField(blank=True)  # Kaer 0.1.0's whole draft, until an update makes passages of it.
    date = models.DateField(null=True)  # At the table. Kaer 0.1.0 kept none.
    record = models.JSONField(null=True)  # See campaign/nights/records.py.

    class Meta:
        ordering = ["first_entry"]

    def __str__(self) -> str:
        return worded(self.called)

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.campaign_id, self.pk])

    @property
    def called(self) -> Message:
        return msg("Night {number}", number=self.number)

    @property
    def names(self) -> list[str]:
        """In every language, since its recap starts out with one of them for a title."""
        names = []
        for code, _name in settings.LANGUAGES:
            with translation.override(code):
                names.append(str(self))
        return names

    @property
    def is_open(self) -> bool:
        return self.last_entry is None

    @property
    def played_on(self) -> datetime.date:
        return self.date or self.created.astimezone(settings.MACHINE_TIME_ZONE).date()


class Passage(Logged):
    """A paragraph, heading or list item that a recap was given from the log."""

    recap = models.ForeignKey(Article, models.CASCADE, related_name="passages")
    key = models.CharField(max_length=80)  # What it tells of, however its words change.
    text = models.TextField()
    place = models.PositiveIntegerField()

    class Meta:
        ordering = ["place", "created"]

    def __str__(self) -> str:
        return self.text
