"""What has been done from the journal's pages."""

from django.db import models

from campaign.models.base import Logged
from campaign.models.journal import Article


class Press(Logged):
    """A button in an article's text has handed out its find or its award."""

    article = models.ForeignKey(Article, models.CASCADE, related_name="presses")
    button = models.TextField()

    class Meta:
        verbose_name_plural = "presses"

    def __str__(self) -> str:
        return self.button


class TableResult(Logged):
    """The log has its words. This has its links too."""

    table = models.ForeignKey(Article, models.CASCADE, related_name="results")
    entry = models.UUIDField()
    day = models.PositiveSmallIntegerField(null=True)  # Of a journey.
    text = models.TextField()

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.text
