"""What a hero plans for the next downtime, and what runs out on the calendar."""

from django.db import models

from characters.models.numbers import BONUS
from characters.models.sheets import Named, OnSheet
from characters.models.worded import as_text
from rules.abilities.operations import FORGES
from rules.messages import Text


class Plan(OnSheet):
    """One step. It names what is raised and not to which rank, so the others stand if one is dropped."""

    subject = models.CharField(max_length=450)  # A purchase's, or for forging, a handler's name.
    speciality = models.CharField(max_length=100, blank=True)
    piece = models.UUIDField(null=True)  # The weapon or armor to forge.
    title = models.TextField()  # For when it is no longer on offer.
    worded_title = models.JSONField(null=True, editable=False)
    by_the_gm = models.BooleanField(default=False)  # Then no rule stands in its way.
    # Once it is done: when the same can be raised again.
    ready_at = models.PositiveBigIntegerField(null=True)

    def __str__(self) -> str:
        return self.title

    @property
    def called(self) -> Text:
        return as_text(self.worded_title, self.title)


class Timed(OnSheet):
    """Its end is derived from the clock, so undoing the time brings it back."""

    ends_at = models.PositiveBigIntegerField(null=True, editable=False)

    class Meta(OnSheet.Meta):
        abstract = True


class Forging(Timed):
    piece = models.UUIDField(editable=False)  # A weapon or armor on the same sheet.
    figure = models.CharField(max_length=15, choices={figure: figure for figure in FORGES.values()})
    amount = models.PositiveSmallIntegerField(validators=BONUS)

    def __str__(self) -> str:
        return f"{self.figure} +{self.amount}"


class Oath(Named, Timed):
    about = models.CharField(max_length=200, blank=True)
    blood_damage = models.PositiveSmallIntegerField(validators=BONUS)

    def __str__(self) -> str:
        return self.name
