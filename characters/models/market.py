from django.db import models

from campaign.models import Campaign, Logged
from characters.models.numbers import DIFFICULTY, between
from characters.models.sheets import OnSheet

MAX_LEVEL = 1000


class Market(Logged):
    """From its opening until it closes. The campaign names the one that is open."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="markets")
    name = models.CharField(max_length=100, blank=True)
    stalls = models.JSONField(default=list)
    sold_out = models.JSONField(default=list)  # Wares, by key.
    dearest = models.PositiveIntegerField(null=True, blank=True)  # The highest listed price, in silver.
    level = models.PositiveSmallIntegerField(default=100, validators=between(1, MAX_LEVEL))
    share = models.PositiveSmallIntegerField(default=50, validators=between(0, 100))  # What it pays, of that.
    # To haggle against.
    social_defense = models.PositiveSmallIntegerField(null=True, blank=True, validators=DIFFICULTY)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.name


class Haggle(OnSheet):
    """One test. Those that are won move the price of the hero's next deal."""

    market = models.ForeignKey(Market, models.CASCADE, related_name="+")
    day = models.PositiveIntegerField()
    won = models.BooleanField()
    is_used = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Haggling on day {self.day}"
