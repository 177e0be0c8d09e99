"""A fight's state. Whose turn it is, is not stored: it follows from the round's turns and deeds."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_noop

from campaign.models import Campaign, Logged
from characters.models import Body
from combat.models.maps import Map
from rules.resolution.state import Phase


class Encounter(Logged):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=100)
    round = models.PositiveIntegerField(default=0, editable=False)
    settled_round = models.PositiveIntegerField(default=0, editable=False)  # Its initiative is in.
    ended = models.BooleanField(default=False, editable=False)
    knocked_down = models.JSONField(null=True, editable=False)  # Who was, while another fight is played.
    map = models.ForeignKey(Map, models.SET_NULL, null=True, editable=False, related_name="encounters")

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("encounter", args=[self.pk])

    @property
    def state(self) -> Phase:
        return Phase.RUNNING if self.campaign.fight == self.pk else self.resting_phase

    @property
    def resting_phase(self) -> Phase:
        """The one that it is in while it is not running."""
        if self.ended:
            return Phase.ENDED
        return Phase.PAUSED if self.round else Phase.PREPARED


class Combatant(Logged):
    class Side(models.TextChoices):
        FOES = "foes"
        PARTY = "party"

    class Presence(models.TextChoices):
        FIGHTING = "fighting"
        RESERVE = gettext_noop("reserve")
        FLED = gettext_noop("fled")
        REMOVED = gettext_noop("removed")

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="combatants")
    body = models.ForeignKey(Body, models.CASCADE, related_name="combatants")
    joined = models.PositiveIntegerField()
    number = models.PositiveIntegerField(default=1)  # Among those with the same public name.
    side = models.CharField(max_length=5, choices=Side, default=Side.FOES)
    presence = models.CharField(max_length=10, choices=Presence, default=Presence.FIGHTING)
    hidden = models.BooleanField(default=False)
    seen = models.BooleanField(default=False)  # The players know its number.
    group = models.PositiveIntegerField(default=0)  # The number of the entry that grouped it, or 0.
    # Its token.
    position = models.JSONField(null=True)  # A hex.
    is_off_the_map = models.BooleanField(default=False)  # By the GM's choice, so nothing places it.
    height = models.PositiveSmallIntegerField(default=0)
    size = models.PositiveSmallIntegerField(default=1, choices={n: n for n in (1, 2, 3)})
    can_be_surrounded = models.BooleanField(default=True)

    class Meta:
        ordering = ["joined"]
        constraints = [models.UniqueConstraint(fields=["encounter", "body"], name="in_a_fight_once")]

    def __str__(self) -> str:
        return f"Combatant {self.joined}"


class Turn(Logged):
    """One combatant's place in one round. A new round resets nothing, so it undoes cleanly."""

    class State(models.TextChoices):
        OPEN = "open"
        OVER = "over"
        HELD = "held"
        MISSED = "missed"  # Joined after their count had passed.

    combatant = models.ForeignKey(Combatant, models.CASCADE, related_name="turns")
    round = models.PositiveIntegerField()
    initiative = models.PositiveIntegerField(null=True)
    state = models.CharField(max_length=6, choices=State, default=State.OPEN)
    place = models.JSONField(null=True)  # Set when the GM reorders by hand.
    moved = models.PositiveIntegerField(default=0)  # Yards, on a map,
    origin = models.JSONField(null=True)  # from this hex.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["combatant", "round"], name="one_turn_a_round")]

    def __str__(self) -> str:
        return f"Turn in round {self.round}"


class Deed(Logged):
    """An ability used in a round."""

    combatant = models.ForeignKey(Combatant, models.CASCADE, related_name="deeds")
    round = models.PositiveIntegerField()
    ability = models.CharField(max_length=60)
    takes_action = models.BooleanField()
    tags = models.TextField(blank=True)  # Apart by spaces. What may follow it depends on them.

    def __str__(self) -> str:
        return f"{self.ability} in round {self.round}"
