from typing import Any, Self, cast

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.files.text import untranslated
from campaign.language.names import named
from campaign.models import Campaign, Row
from campaign.models.base import RowQuerySet
from characters.catalogue.names import name_key
from characters.catalogue.translations import NOTE_LENGTH, note_of, with_english
from rules.limits import MAX_NOTE


class Listed(Row):
    """A catalogue row. Kaer ships it for a ruleset, or a GM wrote it for one campaign.

    A campaign's row stands in for the shipped one of the same name, on every sheet.
    """

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, verbose_name=_("campaign"), null=True, blank=True, related_name="+"
    )
    ruleset = models.CharField(max_length=20, blank=True, editable=False)
    name = models.CharField(_("name"), max_length=100)
    key = models.CharField(max_length=320, editable=False)
    confirmed = models.BooleanField(
        _("confirmed"), default=True, help_text=_("Checked against a book of this edition.")
    )
    page = models.CharField(_("page"), max_length=50, blank=True, help_text=_("Where your book has it."))
    notes = models.TextField(
        _("notes"), blank=True, max_length=MAX_NOTE, help_text=_("Players can read these.")
    )

    objects = RowQuerySet.as_manager()

    class Meta:
        abstract = True
        ordering = ["name"]
        indexes = [models.Index(fields=["campaign", "ruleset"])]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.key = self.own_key()
        super().save(**options)

    def own_key(self) -> str:
        return name_key(self.name, getattr(self, "kind", ""))

    def clean(self) -> None:
        others = type(self)._default_manager.exclude(pk=self.pk)
        if self.campaign_id and others.filter(campaign=self.campaign_id, key=self.own_key()).exists():
            raise ValidationError({"name": gettext("This campaign has its own entry of that name already.")})

    @property
    def label(self) -> str:
        return self._flagged(named(self.name))

    @property
    def label_to_pick(self) -> str:
        return self._flagged(with_english(self.name))

    def _flagged(self, name: str) -> str:
        return name if self.confirmed else gettext("%(name)s (unconfirmed)") % {"name": name}

    @property
    def details(self) -> str:
        return str(getattr(self, "summary", ""))

    @property
    def shown_notes(self) -> str:
        return gettext(self.notes) if self.notes and not self.campaign_id else self.notes

    @property
    def note(self) -> str:
        notes = self.shown_notes
        notes = notes[:NOTE_LENGTH] if notes == self.notes else notes
        return note_of(confirmed=self.confirmed, page=self.page, notes=notes)

    @property
    def stored_note(self) -> str:
        """In English, for profiles. `shown_note` reads it back."""
        with untranslated():
            return self.note

    @classmethod
    def open_to(cls, campaign: Campaign) -> models.QuerySet[Self]:
        own = cls._default_manager.filter(campaign=campaign)
        shipped = models.Q(campaign=None, ruleset=campaign.ruleset) & ~models.Q(key__in=own.values("key"))
        return cast(models.QuerySet[Self], cls._default_manager.filter(shipped | models.Q(campaign=campaign)))


class Shipment(models.Model):
    """Which catalogue is installed, so that a start with no upgrade skips the work."""

    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.digest
