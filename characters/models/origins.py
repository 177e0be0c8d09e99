"""The catalogue's races and disciplines."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.text import format_lazy
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaign.language.names import named
from characters.catalogue import labels
from characters.catalogue.names import name_key
from characters.catalogue.translations import shown_traits
from characters.models.listed import Listed
from characters.models.numbers import BONUS, MODIFIER
from rules.actors.characteristics import Lineage, Path
from rules.limits import MAX_RANK

_BY_CIRCLE = _("One circle a line, like “2: Wound Balance, Tiger Spring”.")


def _modifier(name: StrOrPromise, help_text: StrOrPromise = "") -> "models.SmallIntegerField[int, int]":
    return models.SmallIntegerField(name, default=0, validators=MODIFIER, help_text=help_text)


def _optional(
    name: StrOrPromise, help_text: StrOrPromise = ""
) -> "models.SmallIntegerField[int | None, int | None]":
    return models.SmallIntegerField(name, null=True, blank=True, validators=MODIFIER, help_text=help_text)


class Race(Listed):
    dexterity = _modifier(
        _("dexterity"), _("The attributes are modifiers in First Edition, and starting values in the others.")
    )
    strength = _modifier(_("strength"))
    toughness = _modifier(_("toughness"))
    perception = _modifier(_("perception"))
    willpower = _modifier(_("willpower"))
    charisma = _modifier(_("charisma"))
    movement = _optional(
        _("movement"), _("First Edition: added to Dexterity. Third: 2-yard hexes. Fourth: yards.")
    )
    fly = _optional(pgettext_lazy("field", "fly"))
    karma_die = models.PositiveSmallIntegerField(
        _("karma die"),
        default=6,
        choices={n: format_lazy(_("D{sides}"), sides=n) for n in (4, 6, 8, 10, 12, 20)},
    )
    karma_start = models.PositiveSmallIntegerField(_("karma start"), null=True, blank=True, validators=BONUS)
    karma_max = models.PositiveSmallIntegerField(_("karma max"), null=True, blank=True, validators=BONUS)
    karma_cost = models.PositiveSmallIntegerField(_("karma cost"), null=True, blank=True, validators=BONUS)
    karma_modifier = models.PositiveSmallIntegerField(
        _("karma modifier"), null=True, blank=True, validators=BONUS
    )
    physical_defense_bonus = _modifier(_("physical defense bonus"))
    physical_armor_bonus = _modifier(_("physical armor bonus"))
    wound_threshold_bonus = _modifier(_("wound threshold bonus"))
    carry_strength_bonus = _modifier(_("carry strength bonus"))
    one_handed_size = _optional(
        _("one handed size"), _("The largest weapon that takes one hand. Empty: as in the book, or else 3.")
    )
    traits = models.CharField(_("traits"), max_length=200, blank=True)

    class Meta(Listed.Meta):
        verbose_name = _("race")
        verbose_name_plural = _("races")

    @property
    def summary(self) -> str:
        return shown_traits(self.traits)

    @property
    def details(self) -> str:
        values = " ".join(
            f"{str(label)[:3]} {getattr(self, name)}" for name, label in labels.ATTRIBUTES.items()
        )
        return " · ".join(filter(None, [values, self.summary]))

    @property
    def lineage(self) -> Lineage:
        return Lineage(
            self.name,
            self.movement,
            self.fly,
            self.karma_die,
            self.karma_max,
            self.karma_modifier,
            self.carry_strength_bonus,
            self.traits,
        )


@dataclass(frozen=True)
class Offer:
    """A talent that a discipline teaches."""

    name: str
    circle: int
    kind: str  # "discipline", "option" or "free".


def _by_circle(text: str) -> Iterator[tuple[int, str]]:
    for line in filter(str.strip, text.splitlines()):
        match = re.fullmatch(r"\s*(?:circle\s*)?([0-9]{1,2})\s*[:.=-]\s*(.*)", line, re.IGNORECASE)
        if not match or not 1 <= int(match[1]) <= MAX_RANK:
            raise ValidationError(
                gettext("“%(line)s” should start with a circle from 1 to %(most)d and a colon.")
                % {"line": line.strip(), "most": MAX_RANK}
            )
        yield from ((int(match[1]), item.strip()) for item in re.split("[,;]", match[2]) if item.strip())


def _bonuses(text: str) -> Iterator[tuple[int, str, int]]:
    known = {name_key(name): key for key, label in labels.CIRCLE_BONUSES.items() for name in (key, label)}
    known[name_key("Mystic Defense")] = "spell_defense"
    for circle, item in _by_circle(text):
        match = re.fullmatch(r"(.*?)\s*\+?([0-9]{1,2})", item)
        if not match or name_key(match[1]) not in known:
            raise ValidationError(
                gettext("“%(item)s” should be a characteristic and a bonus, like “Physical Defense +1”.")
                % {"item": item}
            )
        yield circle, known[name_key(match[1])], int(match[2])


def lists_talents(text: str) -> None:
    list(_by_circle(text))


def lists_bonuses(text: str) -> None:
    list(_bonuses(text))


class Discipline(Listed):
    durability_death = models.PositiveSmallIntegerField(_("durability death"), default=0, validators=BONUS)
    durability_unconscious = models.PositiveSmallIntegerField(
        _("durability unconscious"),
        default=0,
        validators=BONUS,
        help_text=_("For each rank of Durability, or in Fourth Edition each circle."),
    )
    thread_weaving = models.CharField(_("its name for Thread Weaving"), max_length=100, blank=True)
    casts_spells = models.BooleanField(_("casts spells"), default=False)
    discipline_talents = models.TextField(
        _("discipline talents"), blank=True, max_length=5000, validators=[lists_talents], help_text=_BY_CIRCLE
    )
    talent_options = models.TextField(
        _("talent options"), blank=True, max_length=5000, validators=[lists_talents], help_text=_BY_CIRCLE
    )
    free_talents = models.TextField(
        _("free talents"), blank=True, max_length=5000, validators=[lists_talents], help_text=_BY_CIRCLE
    )
    circle_bonuses = models.TextField(
        _("circle bonuses"),
        blank=True,
        max_length=5000,
        validators=[lists_bonuses],
        help_text=_("Like “2: Physical Defense +1”."),
    )

    class Meta(Listed.Meta):
        verbose_name = _("discipline")
        verbose_name_plural = _("disciplines")

    @cached_property
    def offers(self) -> dict[str, Offer]:
        """By the talent's key."""
        lists = {
            "option": self.talent_options,
            "free": self.free_talents,
            "discipline": self.discipline_talents,
        }
        return {
            name_key(name, "talent"): Offer(name, circle, kind)
            for kind, text in lists.items()
            for circle, name in _by_circle(text)
        }

    @cached_property
    def bonuses(self) -> list[tuple[int, str, int]]:
        return list(_bonuses(self.circle_bonuses))

    @property
    def summary(self) -> str:
        return ", ".join(
            named(o.name) for o in self.offers.values() if o.kind == "discipline" and o.circle == 1
        )

    def path(self, circle: int) -> Path:
        earned = Counter[str]()
        for gained_at, what, amount in self.bonuses:
            earned[what] += amount if gained_at <= circle else 0
        return Path(self.name, circle, self.durability_death, self.durability_unconscious, earned)
