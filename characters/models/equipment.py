"""The figures of weapons, armor and other gear, in the catalogue and on a sheet. A sheet takes a copy."""

from decimal import Decimal
from typing import ClassVar

from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.log.messages import worded
from characters.catalogue import labels
from characters.catalogue.translations import lowered
from characters.models.listed import Listed
from characters.models.numbers import BONUS, RATING
from rules.abilities.terms import Wielding


def pounds() -> "models.DecimalField[Decimal, Decimal]":
    return models.DecimalField(
        _("pounds"), max_digits=9, decimal_places=3, default=Decimal(0), validators=[MinValueValidator(0)]
    )


class WeaponFigures(models.Model):
    kind = models.CharField(
        _("kind"), max_length=10, choices=labels.WEAPON_KINDS, default=Wielding.MELEE.value
    )
    damage_step = models.PositiveSmallIntegerField(_("damage step"), validators=BONUS)
    short_range = models.PositiveSmallIntegerField(_("short range"), null=True, blank=True, validators=RATING)
    long_range = models.PositiveSmallIntegerField(_("long range"), null=True, blank=True, validators=RATING)
    weight = pounds()

    class Meta:
        abstract = True

    @property
    def summary(self) -> str:
        facts = [
            lowered(labels.WEAPON_KINDS[self.kind]),
            gettext("damage step %(step)s") % {"step": self.damage_step},
        ]
        if self.long_range:
            facts.append(gettext("%(yards)s yards") % {"yards": f"{self.short_range} / {self.long_range}"})
        return ", ".join(facts)


class ArmorFigures(models.Model):
    physical_armor = models.PositiveSmallIntegerField(
        pgettext_lazy("armor", "physical"), default=0, validators=BONUS
    )
    mystic_armor = models.PositiveSmallIntegerField(
        pgettext_lazy("armor", "mystic"), default=0, validators=BONUS
    )
    physical_defense = models.PositiveSmallIntegerField(_("phys. defense"), default=0, validators=BONUS)
    spell_defense = models.PositiveSmallIntegerField(_("myst. defense"), default=0, validators=BONUS)
    initiative_penalty = models.PositiveSmallIntegerField(_("init. penalty"), default=0, validators=BONUS)
    shatter_threshold = models.PositiveSmallIntegerField(
        _("shatters at"), null=True, blank=True, validators=BONUS
    )
    weight = pounds()

    class Meta:
        abstract = True

    @property
    def summary(self) -> str:
        armor = gettext("armor %(physical)s / %(mystic)s") % {
            "physical": self.physical_armor,
            "mystic": self.mystic_armor,
        }
        defenses = gettext("defenses +%(physical)s / +%(mystic)s") % {
            "physical": self.physical_defense,
            "mystic": self.spell_defense,
        }
        figures = defenses if self.physical_defense else armor
        penalty = gettext("initiative −%(penalty)s") % {"penalty": self.initiative_penalty}
        return f"{figures}, {penalty}" if self.initiative_penalty else figures


class ForSale(Listed):
    COPIED: ClassVar[tuple[str, ...]]

    price_silver = models.DecimalField(
        _("price silver"), max_digits=9, decimal_places=2, default=0, validators=[MinValueValidator(0)]
    )

    class Meta(Listed.Meta):
        abstract = True

    @property
    def details(self) -> str:
        price = gettext("%(price)s silver") % {"price": worded(f"{self.price_silver.normalize():f}")}
        return f"{super().details} · {price}"

    def figures(self) -> dict[str, object]:
        """What a sheet's copy starts with."""
        return {name: getattr(self, name) for name in ("name", *self.COPIED)}


class WeaponType(ForSale, WeaponFigures):  # noqa: DJ008
    COPIED = (*(field.name for field in WeaponFigures._meta.fields), "size")

    min_strength = models.PositiveSmallIntegerField(_("least Strength"), default=0, validators=BONUS)
    size = models.PositiveSmallIntegerField(_("size"), default=1, validators=BONUS)

    class Meta(ForSale.Meta):
        verbose_name = _("weapon")
        verbose_name_plural = _("weapons")


class ArmorType(ForSale, ArmorFigures):  # noqa: DJ008
    COPIED = tuple(field.name for field in ArmorFigures._meta.fields)

    kind = models.CharField(
        _("kind"), max_length=10, choices={"armor": _("Armor"), "shield": _("Shield")}, default="armor"
    )
    living = models.BooleanField(
        _("living"), default=False, help_text=_("An obsidiman wears no other armor.")
    )

    class Meta(ForSale.Meta):
        verbose_name = _("armor or shield")
        verbose_name_plural = _("armor and shields")

    @property
    def summary(self) -> str:
        shatters = gettext("shatters at %(threshold)s") % {"threshold": self.shatter_threshold}
        return f"{super().summary}, {shatters}" if self.shatter_threshold else super().summary


class GearType(ForSale):
    COPIED = ("recovery_steps", "heals_wounds")  # To a potion.

    class Kind(models.TextChoices):
        POTION = "potion", _("Potion or salve")
        CHARM = "charm", _("Blood charm")
        GEAR = "gear", _("Gear")
        CLOTHING = "clothing", _("Clothing")
        MAGIC = "magic", _("Magic item")
        MOUNT = "mount", _("Mount")
        TRANSPORT = "transport", _("Cart or boat")

    kind = models.CharField(_("kind"), max_length=10, choices=Kind, default=Kind.GEAR.value)
    weight = pounds()
    recovery_steps = models.PositiveSmallIntegerField(
        _("a potion's next recovery +"), default=0, validators=BONUS
    )
    heals_wounds = models.PositiveSmallIntegerField(_("wounds that it heals"), default=0, validators=BONUS)
    blood_damage = models.PositiveSmallIntegerField(_("a charm's blood damage"), default=0, validators=BONUS)
    creature = models.CharField(
        _("a mount's stat block"),
        max_length=100,
        blank=True,
        help_text=_("A creature's name in the bestiary."),
    )
    movement = models.PositiveSmallIntegerField(
        _("its movement, in yards"),
        null=True,
        blank=True,
        validators=RATING,
        help_text=_("Empty: the stat block's."),
    )
    flight = models.PositiveSmallIntegerField(_("and flying"), null=True, blank=True, validators=RATING)

    class Meta(ForSale.Meta):
        verbose_name = _("gear")
        verbose_name_plural = _("gear")

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        super().clean()
        if self.kind == self.Kind.MOUNT and not self.creature:
            raise ValidationError({"creature": gettext("Name the creature whose figures this mount has.")})

    @property
    def summary(self) -> str:
        figures = (
            (self.recovery_steps, gettext("next recovery +%d")),
            (self.heals_wounds, gettext("wounds healed: %d")),
            (self.blood_damage, gettext("%d blood")),
            (self.movement, gettext("movement %d")),
            (self.flight, gettext("flying %d")),
        )
        return ", ".join(words % figure for figure, words in figures if figure) or lowered(
            self.get_kind_display()
        )
