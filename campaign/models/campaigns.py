import uuid

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from campaign.creation_times import CreationTime
from campaign.log.messages import term
from campaign.models.base import Logged, Row, RowQuerySet
from rules.editions.house_rules import with_house_rules
from rules.editions.rulesets import QUICKSTART, RULESETS, Ruleset
from rules.messages import Message, Text, word
from rules.resolution.state import Region

GM_NAME = word("GM")


def seat_called(name: str) -> Text:
    """Kaer names the first GM's seat. People name the others."""
    return Message(name) if name == GM_NAME else name


def ruleset_choices() -> dict[str, str]:
    return {key: term(ruleset.name) for key, ruleset in RULESETS.items()}


class User(AbstractUser):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    is_guest = models.BooleanField(default=False, help_text="Holds one seat, and has no password.")
    language = models.CharField(max_length=10, blank=True)  # Without one, the browser's.


class Campaign(Logged):
    name = models.CharField(gettext_lazy("name"), max_length=100)
    ruleset = models.CharField(
        gettext_lazy("ruleset"), max_length=20, choices=ruleset_choices, default=QUICKSTART.key
    )
    house_rules = models.JSONField(default=dict, editable=False)
    approves_purchases = models.BooleanField(default=False, editable=False)
    # As it was for every campaign of Kaer 0.1.0. A new one starts without it.
    instant_training = models.BooleanField(default=True, editable=False)
    downtime = models.PositiveSmallIntegerField(default=0, editable=False)  # The days that are granted.
    market = models.UUIDField(null=True, editable=False)  # The one that is open.
    adventure = models.UUIDField(null=True, editable=False)  # The one that the GM has chosen to run.
    clock = models.PositiveBigIntegerField(default=0, editable=False)
    astral_region = models.CharField(max_length=10, default=Region.OPEN.value, editable=False)
    # The running encounter. One field, so that no order of undoing can leave two running.
    fight = models.UUIDField(null=True, editable=False)
    revisions = models.JSONField(default=dict, editable=False)  # See campaign/cache/stamps.py.
    last_created = models.DateTimeField(default=timezone.now, editable=False)  # Of any of its rows.
    # Set while its archive is coming in. Until that ends, it is archived and nobody holds a seat in it.
    last_batch = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = gettext_lazy("campaign")
        verbose_name_plural = gettext_lazy("campaigns")
        ordering = ["name", "created"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("dashboard", args=[self.pk])

    @property
    def rules(self) -> Ruleset:
        return with_house_rules(self.ruleset, self.house_rules)

    @property
    def training_takes_time(self) -> bool:
        return bool(self.rules.advancement) and not self.instant_training

    @property
    def rules_key(self) -> tuple[str, str]:
        """For keeping what was worked out by these rules."""
        return self.ruleset, str(self.house_rules)


class Seat(Row):
    """A place at one campaign's table."""

    class Role(models.TextChoices):
        GM = "gm", gettext_lazy("Game master")
        PLAYER = "player", gettext_lazy("Player")
        DISPLAY = "display", gettext_lazy("Table display")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="seats")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    name = models.CharField(gettext_lazy("name"), max_length=100)
    is_second_gm = models.BooleanField(default=False)  # Joins by a link, and can be removed.
    real_dice = models.BooleanField("rolls real dice", default=False)
    created = CreationTime(auto_now_add=True)

    objects = RowQuerySet.as_manager()

    class Meta:
        ordering = ["created"]
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.name

    @property
    def called(self) -> Text:
        return seat_called(self.name)

    @property
    def is_gm(self) -> bool:
        return self.role == self.Role.GM

    @property
    def is_first_gm(self) -> bool:
        return self.is_gm and not self.is_second_gm

    @property
    def is_display(self) -> bool:
        return self.role == self.Role.DISPLAY


class Invitation(Row):
    """A seat's join link. The link is signed with the secret key, so the database holds nothing to steal."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="invitation")
    expires = models.DateTimeField()

    objects = RowQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Invitation for {self.seat}"

    @property
    def is_open(self) -> bool:
        return self.expires > timezone.now()
