from django.db import models
from django.urls import reverse

from campaign.models.base import Logged
from campaign.models.campaigns import Campaign
from campaign.models.journal import Article


class Night(Logged):
    """A game night is a stretch of the log, so nothing is typed or stored twice."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="nights")
    number = models.PositiveIntegerField()
    first_entry = models.PositiveBigIntegerField()
    last_entry = models.PositiveBigIntegerField(null=True)
    clock = models.PositiveBigIntegerField()
    # A seat's id → whether its player was there, where the GM knows better than the log.
    attendance = models.JSONField(default=dict)
    recap = models.OneToOneField(Article, models.SET_NULL, null=True, related_name="night")
    draft = models.TextField(blank=True)  # As last drafted: the base for merging the GM's edits.

    class Meta:
        ordering = ["first_entry"]

    def __str__(self) -> str:
        return f"Night {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.campaign_id, self.pk])

    @property
    def is_open(self) -> bool:
        return self.last_entry is None
