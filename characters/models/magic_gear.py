from collections.abc import Iterable

from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.models import Logged
from characters.models.numbers import BONUS, RANK, between
from characters.models.sheets import Bonus, Named, Weapon
from rules.abilities.build import Learned


class Charm(Named, Bonus):
    """A blood charm: a bonus, paid for with both health ratings."""

    blood_damage = models.PositiveSmallIntegerField(_("blood damage"), default=0, validators=BONUS)

    def blood_cost(self, listed: Iterable[Learned]) -> int:
        """Its own blood damage, or else that of the catalogue's entry that its sheet found for it."""
        usual = (charm.definition.blood_damage for charm in listed if charm.key == str(self.pk))
        return self.blood_damage or next(usual, 0)


class Potion(Named):
    quantity = models.PositiveSmallIntegerField(_("quantity"), default=1, validators=between(0, 1000))
    recovery_steps = models.PositiveSmallIntegerField(_("next recovery +"), default=8, validators=BONUS)
    heals_wounds = models.PositiveSmallIntegerField(_("heals wounds"), default=0, validators=BONUS)


class ThreadItem(Named):
    weapon = models.ForeignKey(
        Weapon,
        models.SET_NULL,
        verbose_name=_("weapon"),
        null=True,
        blank=True,
        related_name="+",
        help_text=_("Its attack and damage bonuses then count for this weapon alone."),
    )
    woven = models.PositiveSmallIntegerField(_("thread rank"), default=0, validators=between(0, 15))


class ThreadRank(Logged, Bonus):
    """One rank of a thread item. Its bonus adds to those of the ranks below."""

    item = models.ForeignKey(ThreadItem, models.CASCADE, related_name="ranks")
    rank = models.PositiveSmallIntegerField(_("rank"), validators=RANK)
    price = models.PositiveIntegerField(_("price"), validators=between(0, 10_000_000))
    key_knowledge = models.CharField(_("key knowledge"), max_length=500, blank=True)
    description = models.CharField(_("description"), max_length=500, blank=True)
    revealed = models.BooleanField(_("revealed"), default=False)  # Until then, the rank is the GM's secret.

    class Meta:
        ordering = ["rank", "created"]

    def __str__(self) -> str:
        return f"Rank {self.rank}"
