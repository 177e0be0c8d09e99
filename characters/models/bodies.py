"""What heroes and copies of creatures share. Only actions change these rows."""

import msgspec
from django.db import models

from campaign.models import Campaign, Entry, Logged
from campaign.models.base import Versioned
from characters.models.numbers import between
from rules.abilities import effects
from rules.actors.attitudes import Attitude


class Body(Logged):
    """The one damage, wound and karma count of a hero or creature, in a fight or out of it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="bodies")
    damage = models.PositiveIntegerField(default=0)
    stun = models.PositiveIntegerField(default=0)  # Counts toward unconsciousness only.
    wounds = models.PositiveIntegerField(default=0)
    karma = models.PositiveIntegerField(default=0)
    karma_set_aside = models.PositiveIntegerField(default=0)  # What another edition's pool held on top.
    knocked_down = models.BooleanField(default=False)
    fought_until = models.PositiveBigIntegerField(null=True)
    # A summoned spirit's.
    leaves_at = models.PositiveBigIntegerField(null=True)
    services = models.PositiveSmallIntegerField(null=True)
    served = models.PositiveSmallIntegerField(default=0)
    # A character of the GM's.
    attitude = models.SmallIntegerField(default=Attitude.NEUTRAL.value, validators=between(-3, 3))
    is_present = models.BooleanField(default=False)  # Between fights, the party can talk with it.
    pins = models.JSONField(default=list)  # The moves that its player keeps in front. No action writes them.

    class Meta:
        verbose_name_plural = "bodies"

    def __str__(self) -> str:
        return f"{self.damage} damage, {self.wounds} wounds"

    def is_gone(self, clock: int) -> bool:
        """A spirit's leaving is derived, so undoing the time or a service brings it back."""
        has_served = self.services is not None and self.served >= self.services
        return bool(self.archived) or has_served or (self.leaves_at is not None and self.leaves_at <= clock)


class Effect(Logged, Versioned):
    """Its end is derived, from the clock or from its fight's round, so undoing a round brings it back."""

    COLUMNS = ("name", "rank", "stance", "ends_at", "last_round", "played")

    body = models.ForeignKey(Body, models.CASCADE, related_name="effects")
    name = models.CharField(max_length=210)
    caused_by = models.CharField(max_length=110, blank=True)
    publicly_caused_by = models.CharField(max_length=110, blank=True)
    data = models.JSONField(default=dict)  # What of the rules' effect has no column.
    rank = models.PositiveSmallIntegerField(default=0)
    stance = models.CharField(max_length=40, blank=True)  # The ruleset then says what it does.
    ends_at = models.PositiveBigIntegerField(null=True)
    # One that is counted in rounds holds in that encounter only, and waits while it is paused.
    fight = models.UUIDField(null=True)
    last_round = models.PositiveIntegerField(null=True)
    played = models.PositiveSmallIntegerField(default=0)  # Its repeats, where they fall due or grow.

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.name

    @property
    def rule(self) -> effects.Effect:
        columns = {name: getattr(self, name) for name in self.COLUMNS}
        return msgspec.convert({**self.data, **columns, "id": str(self.pk)}, effects.Effect)

    @classmethod
    def values_of(cls, effect: effects.Effect) -> dict[str, object]:
        """A stance stores no parts, so that it follows the ruleset."""
        stored = {} if effect.stance else msgspec.json.decode(msgspec.json.encode(effect))
        data = {name: value for name, value in stored.items() if name not in (*cls.COLUMNS, "id")}
        return {"data": data, **{name: getattr(effect, name) for name in cls.COLUMNS}}


class Thread(Logged):
    """The threads woven into a spell that has yet to be cast."""

    body = models.ForeignKey(Body, models.CASCADE, related_name="threads")
    spell = models.UUIDField()
    count = models.PositiveSmallIntegerField(default=1)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return f"Thread for {self.spell}"


class Habit(Logged):
    """Whether a reaction or boost is used always, on asking or never. An ability's latest row counts."""

    body = models.ForeignKey(Body, models.CASCADE, related_name="habits")
    ability = models.CharField(max_length=210)  # Its name, as a key.
    choice = models.CharField(max_length=6)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return f"{self.ability}: {self.choice}"


class Recovery(Logged):
    """One recovery test spent."""

    body = models.ForeignKey(Body, models.CASCADE, related_name="recoveries")
    at = models.PositiveBigIntegerField()
    by_resting = models.BooleanField()  # A talent such as Fireblood needs no hour between tests.

    class Meta:
        verbose_name_plural = "recoveries"

    def __str__(self) -> str:
        return f"Recovery test at {self.at}"


class Wait(Logged, Versioned):
    """A question that an action is waiting on, with the stack that goes on from it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="waits")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    state = models.JSONField()

    class Meta:
        ordering = ["created"]
        indexes = [models.Index(fields=["campaign", "archived"])]

    def __str__(self) -> str:
        return f"A roll for {self.entry}"
