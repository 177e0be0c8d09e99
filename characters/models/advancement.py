from django.db import models

from campaign.log.messages import worded
from characters.models.sheets import OnSheet
from characters.models.worded import as_text
from rules.messages import Text


class Wish(OnSheet):
    """A purchase that waits for the GM. Nothing is paid until it is approved."""

    purchase = models.CharField(max_length=100)
    speciality = models.CharField(max_length=100, blank=True)
    title = models.TextField()
    worded_title = models.JSONField(null=True, editable=False)
    price = models.PositiveIntegerField()
    change = models.JSONField(null=True)  # In place of a purchase: see characters/sheets/approval.py.
    deal = models.JSONField(null=True)  # Or a deal in the market.

    class Meta(OnSheet.Meta):
        verbose_name_plural = "wishes"

    def __str__(self) -> str:
        return worded(self.called)

    @property
    def called(self) -> Text:
        return as_text(self.worded_title, self.title)


class Ritual(OnSheet):
    """One karma ritual performed."""

    day = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Karma ritual on day {self.day}"
