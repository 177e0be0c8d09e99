"""Tests that the GM has asked of the table."""

from django.db import models

from campaign.log.messages import term
from campaign.models import Campaign, Entry, Logged
from characters.models.bodies import Body


class RequestedTest(Logged):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="requested_tests")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    test = models.CharField(max_length=210)
    attribute = models.CharField(max_length=20)  # Rolled by whoever lacks the talent or skill.
    about = models.CharField(max_length=100, blank=True)
    difficulty = models.PositiveSmallIntegerField(null=True)
    secret = models.BooleanField(default=False)
    step_modifier = models.SmallIntegerField(default=0)
    result_modifier = models.SmallIntegerField(default=0)
    to_notice = models.BooleanField(default=False)  # Its level says how much is learnt.

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return f"{self.test}: {self.about}" if self.about else self.test

    @property
    def title(self) -> str:
        return f"{term(self.test)}: {self.about}" if self.about else term(self.test)


class RequestedRoll(Logged):
    """One hero's part in a requested test. It is awaited until it has a total."""

    request = models.ForeignKey(RequestedTest, models.CASCADE, related_name="rolls")
    body = models.ForeignKey(Body, models.CASCADE, related_name="+")
    rolled = models.CharField(max_length=210, blank=True)
    total = models.PositiveIntegerField(null=True)
    level = models.CharField(max_length=20, blank=True)
    succeeded = models.BooleanField(default=False)
    reveals = models.CharField(max_length=100, blank=True)

    def __str__(self) -> str:
        return f"A roll for {self.request}"
