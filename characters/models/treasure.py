from django.db import models

from campaign.models import Campaign, Logged
from characters.models.equipment import pounds
from characters.models.sheets import Character
from characters.models.worded import as_text
from rules.downtime.coins import Coins
from rules.messages import Text


class CoinLine(Logged):
    """One line of a purse's ledger. A purse is the sum of its lines, so no undo can lose a coin."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="coin_lines")
    # Without a character, it is the party's stash.
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="coin_lines")
    entry = models.UUIDField()
    gold = models.IntegerField(default=0)
    silver = models.IntegerField(default=0)
    copper = models.IntegerField(default=0)
    reason = models.CharField(max_length=320)
    worded_reason = models.JSONField(null=True, editable=False)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return f"{self.coins}: {self.reason}"

    @property
    def called(self) -> Text:
        return as_text(self.worded_reason, self.reason)

    @property
    def coins(self) -> Coins:
        return Coins(self.gold, self.silver, self.copper)


class Loot(Logged):
    """Gear in the party's stash."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="loot")
    name = models.CharField(max_length=100)
    quantity = models.PositiveIntegerField(default=1)
    weight = pounds()
    mystic_armor = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.name
