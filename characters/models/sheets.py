"""What is written on a character sheet. Everything else about a hero is derived."""

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.language.names import named
from campaign.models import Logged, Seat
from campaign.models.base import RowQuerySet
from characters.catalogue import labels
from characters.models.abilities import Ability
from characters.models.bodies import Body
from characters.models.equipment import ArmorFigures, WeaponFigures, pounds
from characters.models.numbers import ATTRIBUTE, BONUS, DIFFICULTY, MODIFIER, RANK, between
from characters.models.origins import Discipline, Race
from rules.abilities.karma_uses import KARMA_USES
from rules.dice.modifiers import signed
from rules.limits import MAX_NOTE

MAX_AMMUNITION = 1_000_000
STRANGER = "Stranger"  # What the players call a GM's character that has no public name.
HEROES = ~models.Q(seat__role=Seat.Role.GM)  # Of characters. The GM's own are secret.


class Character(models.Model):
    class Dodging(models.TextChoices):
        ASK = "ask"
        ALWAYS = "always"
        NEVER = "never"

    body = models.OneToOneField(Body, models.CASCADE, primary_key=True, related_name="character")
    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="characters")
    name = models.CharField(_("name"), max_length=100)
    public_name = models.CharField(
        _("public name"),
        max_length=100,
        blank=True,
        help_text=_("For the GM's own. If blank, “Stranger”."),
    )
    race = models.ForeignKey(
        Race, models.RESTRICT, verbose_name=_("race"), null=True, blank=True, related_name="+"
    )
    dexterity = models.PositiveSmallIntegerField(_("dexterity"), default=10, validators=ATTRIBUTE)
    strength = models.PositiveSmallIntegerField(_("strength"), default=10, validators=ATTRIBUTE)
    toughness = models.PositiveSmallIntegerField(_("toughness"), default=10, validators=ATTRIBUTE)
    perception = models.PositiveSmallIntegerField(_("perception"), default=10, validators=ATTRIBUTE)
    willpower = models.PositiveSmallIntegerField(_("willpower"), default=10, validators=ATTRIBUTE)
    charisma = models.PositiveSmallIntegerField(_("charisma"), default=10, validators=ATTRIBUTE)
    spare_points = models.PositiveSmallIntegerField(_("unspent creation points"), default=0, validators=BONUS)
    dodging = models.CharField(max_length=6, choices=Dodging, default=Dodging.ASK)

    objects = RowQuerySet.as_manager()

    class Meta:
        ordering = ["body__created"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.pk])

    @property
    def known_as(self) -> str:
        return (self.public_name or STRANGER) if self.seat.is_gm else self.name

    @property
    def discipline(self) -> str:
        return ", ".join(str(row) for row in self.training_set.all() if not row.archived)

    @property
    def shown_discipline(self) -> str:
        rows = (row for row in self.training_set.all() if not row.archived)
        return ", ".join(f"{named(row.discipline)} {row.circle}" for row in rows)

    @property
    def calling(self) -> str:
        return f"{named(self.race or '')} {self.shown_discipline}"


class OnSheet(Logged):
    character = models.ForeignKey(Character, models.CASCADE, related_name="%(class)s_set")

    class Meta:
        abstract = True
        ordering = ["created"]


class Handover(OnSheet):
    """A character left a player's seat, or came to it. This keeps the seat, which an undo can need again."""

    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="+")

    def __str__(self) -> str:
        return f"{self.character} and {self.seat}"


class Training(OnSheet):
    """A discipline that the hero follows. The oldest row is their first."""

    discipline = models.ForeignKey(
        Discipline, models.RESTRICT, verbose_name=_("discipline"), related_name="+"
    )
    circle = models.PositiveSmallIntegerField(_("circle"), default=1, validators=RANK)

    def __str__(self) -> str:
        return f"{self.discipline} {self.circle}"


class Raise(OnSheet):
    """One point of an attribute, bought with legend points."""

    attribute = models.CharField(max_length=10, choices=labels.ATTRIBUTES)

    def __str__(self) -> str:
        return f"{self.attribute.title()} +1"


class Rank(OnSheet):
    ability = models.ForeignKey(Ability, models.RESTRICT, related_name="+")
    rank = models.PositiveSmallIntegerField(_("rank"), default=1, validators=RANK)
    speciality = models.CharField(_("speciality"), max_length=100, blank=True)

    class Meta(OnSheet.Meta):
        abstract = True

    def __str__(self) -> str:
        return f"{self.ability} {self.rank}"


class Talent(Rank):
    holds = models.UUIDField(null=True, editable=False)  # The spell in a matrix,
    also_holds = models.JSONField(default=list, editable=False)  # and the others in a shared one.


class Skill(Rank):
    pass


class Spell(OnSheet):
    """A page of the grimoire."""

    ability = models.ForeignKey(Ability, models.RESTRICT, related_name="+")

    def __str__(self) -> str:
        return self.ability.name


class Knack(OnSheet):
    ability = models.ForeignKey(Ability, models.RESTRICT, related_name="+")

    def __str__(self) -> str:
        return self.ability.name


class Named(OnSheet):
    name = models.CharField(_("name"), max_length=100)

    class Meta(OnSheet.Meta):
        abstract = True

    def __str__(self) -> str:
        return self.name


class Script(Named):
    pass


class Weapon(Named, WeaponFigures):
    forged = models.PositiveSmallIntegerField(_("forged"), default=0, validators=BONUS)
    spell_defense = models.PositiveSmallIntegerField(_("spell defense"), default=2, validators=DIFFICULTY)
    size = models.PositiveSmallIntegerField(
        _("size"), null=True, blank=True, validators=BONUS
    )  # Or the catalogue's.
    in_hand = models.BooleanField(null=True, blank=True)  # Until someone says, it is if a hand is free.
    is_counted = models.BooleanField(default=False)
    ammunition = models.PositiveIntegerField(default=0, validators=between(0, MAX_AMMUNITION))


class Armor(Named, ArmorFigures):
    worn = models.BooleanField(_("worn"), default=True)
    shattered = models.BooleanField(_("shattered"), default=False)


class Gear(Named):
    quantity = models.PositiveIntegerField(_("quantity"), default=1, validators=between(0, 1_000_000))
    weight = pounds()
    mystic_armor = models.PositiveSmallIntegerField(_("mystic armor"), default=0, validators=BONUS)


class Bonus(models.Model):
    """A standing change to a characteristic or a talent: one more named modifier."""

    applies_to = models.CharField(_("applies to"), max_length=20, choices=labels.CHARACTERISTICS, blank=True)
    test_name = models.CharField(_("or to the talent"), max_length=100, blank=True)
    amount = models.SmallIntegerField(pgettext_lazy("field", "amount"), default=0, validators=MODIFIER)

    class Meta:
        abstract = True

    def clean(self) -> None:
        if self.amount and not self.target:
            raise ValidationError({"applies_to": gettext("Choose what the bonus changes, or name a talent.")})

    @property
    def target(self) -> str:
        return self.applies_to or self.test_name.strip().casefold()

    @property
    def bonus(self) -> str:
        what = labels.CHARACTERISTICS.get(self.applies_to) or named(self.test_name)
        return f"{what} {signed(self.amount)}" if self.amount else ""


class Adjustment(Named, Bonus):
    """The GM's."""


class KarmaUse(OnSheet):
    """A kind of roll on which the GM lets this hero spend karma."""

    use = models.CharField(max_length=20, choices={key: key for key in KARMA_USES})

    def __str__(self) -> str:
        return self.use


class Note(OnSheet):
    text = models.TextField(_("text"), max_length=MAX_NOTE)

    def __str__(self) -> str:
        return self.text[:50]
