"""What is written on a character sheet. Everything else about a hero is derived."""

from django.db import models
from django.urls import reverse

from campaign.models import Logged, Seat
from characters import vocabulary
from characters.models.bodies import Body
from characters.models.catalogue import Ability, Discipline, Race
from characters.models.numbers import ATTRIBUTE, BONUS, DIFFICULTY, MODIFIER, RANK, between
from rules.abilities import Does, Scope
from rules.limits import MAX_NOTE


class Character(models.Model):
    class Dodging(models.TextChoices):
        ASK = "ask"
        ALWAYS = "always"
        NEVER = "never"

    body = models.OneToOneField(Body, models.CASCADE, primary_key=True, related_name="character")
    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="characters")
    name = models.CharField(max_length=100)
    race = models.ForeignKey(Race, models.RESTRICT, null=True, blank=True, related_name="+")
    discipline = models.ForeignKey(Discipline, models.RESTRICT, null=True, blank=True, related_name="+")
    circle = models.PositiveSmallIntegerField(default=1, validators=RANK)
    dexterity = models.PositiveSmallIntegerField(default=10, validators=ATTRIBUTE)
    strength = models.PositiveSmallIntegerField(default=10, validators=ATTRIBUTE)
    toughness = models.PositiveSmallIntegerField(default=10, validators=ATTRIBUTE)
    perception = models.PositiveSmallIntegerField(default=10, validators=ATTRIBUTE)
    willpower = models.PositiveSmallIntegerField(default=10, validators=ATTRIBUTE)
    charisma = models.PositiveSmallIntegerField(default=10, validators=ATTRIBUTE)
    dodging = models.CharField(max_length=6, choices=Dodging, default=Dodging.ASK)

    class Meta:
        ordering = ["body__created"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.pk])


class OnSheet(Logged):
    character = models.ForeignKey(Character, models.CASCADE, related_name="%(class)s_set")

    class Meta:
        abstract = True
        ordering = ["created"]


class Rank(OnSheet):
    ability = models.ForeignKey(Ability, models.RESTRICT, related_name="+")
    rank = models.PositiveSmallIntegerField(default=1, validators=RANK)
    speciality = models.CharField(max_length=100, blank=True)

    class Meta(OnSheet.Meta):
        abstract = True

    def __str__(self) -> str:
        return f"{self.ability} {self.rank}"


class Talent(Rank):
    holds = models.UUIDField(null=True, editable=False)  # The spell in a matrix.


class Skill(Rank):
    pass


class Spell(OnSheet):
    """A page of the grimoire."""

    ability = models.ForeignKey(Ability, models.RESTRICT, related_name="+")

    def __str__(self) -> str:
        return self.ability.name


class Named(OnSheet):
    name = models.CharField(max_length=100)

    class Meta(OnSheet.Meta):
        abstract = True

    def __str__(self) -> str:
        return self.name


class Script(Named):
    pass


class Weapon(Named):
    kind = models.CharField(max_length=10, choices=vocabulary.WEAPON_KINDS, default=Does.MELEE.value)
    damage_step = models.PositiveSmallIntegerField(validators=BONUS)
    forged = models.PositiveSmallIntegerField(default=0, validators=BONUS)
    spell_defense = models.PositiveSmallIntegerField(default=2, validators=DIFFICULTY)


class Armor(Named):
    physical_armor = models.PositiveSmallIntegerField("physical", default=0, validators=BONUS)
    mystic_armor = models.PositiveSmallIntegerField("mystic", default=0, validators=BONUS)
    initiative_penalty = models.PositiveSmallIntegerField(default=0, validators=BONUS)
    worn = models.BooleanField(default=True)


class Gear(Named):
    quantity = models.PositiveIntegerField(default=1, validators=between(0, 1_000_000))
    mystic_armor = models.PositiveSmallIntegerField(default=0, validators=BONUS)


class Adjustment(Named):
    """The GM's standing change to a characteristic: one more named modifier."""

    applies_to = models.CharField(
        max_length=20,
        choices=vocabulary.STATS | {Scope.INITIATIVE.value: "Initiative", Scope.KNOCKDOWN.value: "Knockdown"},
    )
    amount = models.SmallIntegerField(validators=MODIFIER)


class Note(OnSheet):
    text = models.TextField(max_length=MAX_NOTE)

    def __str__(self) -> str:
        return self.text[:50]
