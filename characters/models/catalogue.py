from typing import Self

from django.core.exceptions import ValidationError
from django.db import models

from campaign.models import Campaign, Row
from characters import vocabulary
from characters.models.numbers import DIFFICULTY, MODIFIER, RANK, between
from rules.abilities import Against, Aim, Does, Kind, Mechanics, Resisted
from rules.attributes import Attribute
from rules.repertoire import Learned


class Listed(Row):
    """A catalogue row. Kaer ships it for a ruleset, or a GM wrote it for one campaign."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, blank=True, related_name="+")
    ruleset = models.CharField(max_length=20, blank=True, editable=False)
    name = models.CharField(max_length=100)

    class Meta:
        abstract = True
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def open_to(cls, campaign: Campaign) -> models.QuerySet[Self]:
        shipped = models.Q(campaign=None, ruleset=campaign.ruleset)
        return cls._default_manager.filter(shipped | models.Q(campaign=campaign))


class Race(Listed):
    movement = models.SmallIntegerField(default=0)
    physical_defense_bonus = models.SmallIntegerField(default=0)
    physical_armor_bonus = models.SmallIntegerField(default=0)
    wound_threshold_bonus = models.SmallIntegerField(default=0)
    traits = models.CharField(max_length=200, blank=True)


class Discipline(Listed):
    pass


class Ability(Listed):
    """A talent, skill, spell, power or condition."""

    kind = models.CharField(max_length=10, choices=vocabulary.KINDS, default=Kind.TALENT.value)
    attribute = models.CharField(
        max_length=10,
        choices=vocabulary.ATTRIBUTES,
        blank=True,
        help_text="A talent or skill rolls its rank + this attribute's step.",
    )
    circle = models.PositiveSmallIntegerField(
        default=1, validators=RANK, help_text="Sets how hard a spell or power is to dispel."
    )
    takes_action = models.BooleanField("takes the action", default=True)
    aim = models.CharField("aimed at", max_length=15, choices=vocabulary.AIMS, default=Aim.SELF.value)
    against = models.CharField(
        "rolled against", max_length=25, choices=vocabulary.DIFFICULTIES, default=Against.NOTHING.value
    )
    difficulty = models.PositiveSmallIntegerField(null=True, blank=True, validators=DIFFICULTY)
    does = models.CharField(max_length=15, choices=vocabulary.OUTCOMES, default=Does.NOTHING.value)
    applies_to = models.CharField(max_length=20, choices=vocabulary.SCOPES | vocabulary.STATS, blank=True)
    test_name = models.CharField("or to the test named", max_length=100, blank=True)
    amount = models.SmallIntegerField(
        default=0,
        validators=MODIFIER,
        help_text="The change, like -2. For damage or healing: steps added to Willpower (a spell) "
        "or to the talent's own step.",
    )
    resisted = models.CharField(
        "damage is reduced by", max_length=15, choices=vocabulary.ARMORS, default=Resisted.PHYSICAL.value
    )
    rounds = models.PositiveSmallIntegerField(
        "lasts, in rounds",
        null=True,
        blank=True,
        validators=between(0, 10_000),
        help_text="Counted after the present one. Leave it empty to last until it is ended.",
    )
    once = models.BooleanField("used up by one roll", default=False)
    threads = models.PositiveSmallIntegerField(default=0, validators=between(0, 20))
    weaving_difficulty = models.PositiveSmallIntegerField(null=True, blank=True, validators=DIFFICULTY)
    reattuning_difficulty = models.PositiveSmallIntegerField(null=True, blank=True, validators=DIFFICULTY)
    outcome = models.CharField(
        "words on a success", max_length=200, blank=True, help_text="{result} stands for the total."
    )

    class Meta(Listed.Meta):
        verbose_name = "talent, spell, power or condition"
        verbose_name_plural = "talents, spells, powers and conditions"

    def clean(self) -> None:
        found = vocabulary.faults(Kind(self.kind), self.mechanics)
        if self.kind in (Kind.TALENT, Kind.SKILL) and not self.attribute and self.does != Does.MATRIX:
            found["attribute"] = "Choose the attribute that it rolls."
        if found:
            raise ValidationError(found)

    @property
    def mechanics(self) -> Mechanics:
        return Mechanics(
            aim=Aim(self.aim),
            against=Against(self.against),
            difficulty=self.difficulty,
            does=Does(self.does),
            applies_to=self.applies_to or self.test_name,
            amount=self.amount,
            rounds=self.rounds,
            once=self.once,
            resisted=Resisted(self.resisted),
            takes_action=self.takes_action,
            threads=self.threads,
            weaving_difficulty=self.weaving_difficulty,
            reattuning_difficulty=self.reattuning_difficulty,
            outcome=self.outcome,
        )

    @property
    def summary(self) -> str:
        return vocabulary.describe(self.mechanics)

    def learned(self, key: object = None, rank: int | None = None, speciality: str = "") -> Learned:
        return Learned(
            key=str(key or self.pk),
            name=f"{self.name} ({speciality})" if speciality else self.name,
            kind=Kind(self.kind),
            mechanics=self.mechanics,
            rank=rank or self.circle,
            attribute=Attribute(self.attribute) if self.attribute else None,
        )
