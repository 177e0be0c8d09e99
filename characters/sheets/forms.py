"""The character editor: one form for the hero, and a list of rows for each part of the sheet."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Field, Model, QuerySet
from django.forms.models import ModelChoiceIterator
from django.http import QueryDict
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.errors import Refused
from campaign.language.names import named
from campaign.log.messages import term
from campaign.models import Seat
from campaign.submissions.stale import MergingForm, MergingFormSet
from characters.catalogue import labels as catalogue_labels
from characters.catalogue.lookup import Catalogue, in_reading_order
from characters.catalogue.secrecy import abilities_for, secret_abilities, why_not_worn
from characters.catalogue.translations import in_edition
from characters.models import Ability, Armor, Character, Charm, Discipline, Potion, Race, Weapon, Wish
from characters.models.sheets import Bonus, OnSheet
from characters.sheets.approval import ask_for, change_to_approve
from characters.sheets.bonuses import checked_talent
from characters.sheets.parts import PARTS, Part, already_held, held_twice
from characters.sheets.services import (
    BOUGHT_FIELDS,
    MAX_ROWS,
    enlist,
    give_starting_karma,
    may_write_figures,
    player_seats,
    save_changed,
    seat_label,
    seats_for_new,
    strike_out,
)
from characters.sheets.widgets import Select
from rules.abilities.terms import Kind
from rules.actors.attributes import Attribute
from rules.limits import MAX_RANK

_MAX_UNLISTED = 50
_OF_THE_FULL_RULES = ("size", "shatter_threshold", "shattered")


def _form_field(field: "Field[Any, Any]", **kwargs: Any) -> forms.Field | None:
    for validator in field.validators:
        if isinstance(validator, MinValueValidator | MaxValueValidator):
            kwargs["min_value" if isinstance(validator, MinValueValidator) else "max_value"] = (
                validator.limit_value
            )
    return field.formfield(**kwargs)


class _InReadingOrder(ModelChoiceIterator):
    def __iter__(self) -> Iterator[Any]:
        if self.field.empty_label is not None:
            yield "", self.field.empty_label
        yield from map(self.choice, in_reading_order(self.queryset.iterator()))


def _offer(
    form: forms.BaseForm, name: str, rows: Any, order: type[ModelChoiceIterator] = ModelChoiceIterator
) -> "forms.ModelChoiceField[Any]":
    field = form.fields[name]
    assert isinstance(field, forms.ModelChoiceField)
    field.iterator = order
    field.queryset = rows
    return field


def _offer_listed(form: "forms.ModelForm[Any]", name: str, rows: QuerySet[Any]) -> forms.Field:
    """A sheet can hold a row of another edition, or one that the GM has since corrected."""
    held = rows.model.objects.filter(pk=getattr(form.instance, f"{name}_id"))
    field = _offer(form, name, rows | held, _InReadingOrder)
    field.label_from_instance = attrgetter("label_to_pick")  # type: ignore[method-assign,assignment]
    return field


class CharacterForm(MergingForm, forms.ModelForm[Character]):
    class Meta:
        model = Character
        fields = ["name", "public_name", "race", "seat", "spare_points", *Attribute]
        labels = {"seat": _("Played from the seat")}
        formfield_callback = _form_field

    def __init__(self, by: Seat, data: QueryDict | None, instance: Character | None) -> None:
        super().__init__(data, instance=instance)
        _offer_listed(self, "race", Race.open_to(by.campaign))
        if not by.campaign.rules.creation:
            del self.fields["spare_points"]
        seat = _offer(self, "seat", player_seats(by) if instance else seats_for_new(by))
        seat.label_from_instance = seat_label  # type: ignore[method-assign,assignment]
        is_the_gms = instance and instance.seat.is_gm  # It changes hands by an action, on its sheet.
        if not by.is_gm or (instance and not is_the_gms):
            del self.fields["public_name"]
        if not by.is_gm or is_the_gms:
            del self.fields["seat"]
        elif not instance:
            seat.required, seat.empty_label = False, gettext("A new seat")
        for name in set(BOUGHT_FIELDS) & set(self.fields):
            self.fields[name].disabled = not may_write_figures(by)
        for attribute in Attribute:
            self.fields[attribute].widget.attrs["data-hints"] = "attribute-hints"

    @property
    def basics(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in set(Attribute) and not field.field.disabled]

    @property
    def attributes(self) -> list[forms.BoundField]:
        return [self[attribute] for attribute in Attribute]


class RowForm(MergingForm, forms.ModelForm[OnSheet]):
    counts = ("quantity",)

    def __init__(self, *args: Any, by: Seat, character: Character | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        campaign = self.campaign = by.campaign
        self.by, self.character = by, character
        if not self.is_new:
            self.empty_permitted = True  # A row that was left alone is neither checked nor written.
        if "ability" in self.fields:
            kind = str(self.instance._meta.model_name)
            _offer_listed(
                self, "ability", abilities_for(by).filter(kind=kind)
            ).label = catalogue_labels.KINDS[kind]
        if "spell_defense" in self.fields and isinstance(self.instance, Weapon):
            self.fields["spell_defense"].label = term(campaign.rules.word("Spell Defense"))
        if isinstance(figures := self.fields.get("applies_to"), forms.ChoiceField):
            figures.choices = [
                (key, in_edition(label, campaign.rules)) for key, label in figures.widget.choices
            ]
        if "discipline" in self.fields:
            _offer_listed(self, "discipline", Discipline.open_to(campaign))
        for name in () if campaign.rules.counts_hands else _OF_THE_FULL_RULES:
            self.fields.pop(name, None)
        if "name" in self.fields and isinstance(self.instance, Weapon | Armor | Potion | Charm):
            self.fields["name"].widget.attrs["list"] = f"{self.instance._meta.model_name}-catalogue"
        if "weight" in self.initial:
            self.initial["weight"] = f"{self.initial['weight'].normalize():f}"
        if "text" in self.fields:
            self.fields["text"].widget.attrs["rows"] = 3

    class Meta:
        formfield_callback = _form_field
        widgets = {"ability": Select}

    def clean(self) -> dict[str, Any]:
        values = super().clean() or {}
        if isinstance(self.instance, Charm) and (
            secret := why_not_worn(self.by, Charm(name=values.get("name", "")))
        ):
            self.add_error("name", secret)
        if isinstance(self.instance, Bonus) and not self.errors:
            try:
                values["test_name"] = checked_talent(
                    self.campaign, self.character, values["applies_to"], values["test_name"]
                )
            except Refused as refusal:
                self.add_error(refusal.field, str(refusal))
        return values


class Rows(MergingFormSet):
    def clean(self) -> None:
        """Against the rows that stand now, some of which this page may never have shown."""
        super().clean()
        changed = [form for form in self.forms if form.has_changed()]
        written = [form for form in changed if form.is_valid() and not form.cleaned_data.get("DELETE")]
        replaced = {form.instance.pk for form in changed}
        rows = [
            *(row for row in self.get_queryset() if row.pk not in replaced),
            *(f.instance for f in written),
        ]
        twice = held_twice(rows)
        for form in written:
            if form.instance in twice and {"ability", "discipline", "speciality"} & set(form.changed_data):
                form.add_error(None, already_held(form.instance))
        if len(rows) > max(MAX_ROWS, len(self.get_queryset())):
            raise forms.ValidationError(gettext("A sheet holds %(most)d of these.") % {"most": MAX_ROWS})


def rows_formset(model: type[Model], fields: Sequence[str], **options: Any) -> Any:
    options = {"formset": Rows, "extra": 0, **options}
    return forms.modelformset_factory(
        model, RowForm, fields=fields, can_delete=True, max_num=MAX_ROWS, **options
    )


class UnlistedForm(forms.Form):
    """A talent, skill or spell that the catalogue lacks, added to it and to the sheet in one go."""

    name = forms.CharField(label=_("Name"), max_length=100)
    kind = forms.ChoiceField(
        label=pgettext_lazy("sort", "Kind"),
        choices={kind.value: catalogue_labels.KINDS[kind] for kind in (Kind.TALENT, Kind.SKILL, Kind.SPELL)},
        initial=Kind.TALENT.value,
    )
    attribute = forms.ChoiceField(
        label=_("Attribute"),
        choices={"": pgettext_lazy("attribute", "None"), **catalogue_labels.ATTRIBUTES},
        required=False,
    )
    rank = forms.IntegerField(
        label=_("Rank, or a spell's circle"), min_value=1, max_value=MAX_RANK, initial=1
    )

    def __init__(self, *args: Any, by: Seat, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.by, self.campaign = by, by.campaign

    def clean(self) -> None:
        values = self.cleaned_data
        listed = (
            None if self.errors else Catalogue(self.campaign).called(Ability, values["name"], values["kind"])
        )
        if listed and not self.by.is_gm and listed.pk in secret_abilities(self.campaign):
            self.add_error(
                "name", gettext("Only the GM can put %(name)s on a sheet.") % {"name": values["name"]}
            )
        elif listed:
            self.add_error(
                "name", gettext("The list above has %(name)s. Choose it there.") % {"name": named(listed)}
            )

    def save(self, character: Character) -> None:
        name, kind, attribute, rank = (self.cleaned_data[field] for field in self.base_fields)
        # An earlier row of this form can have the same name.
        if Catalogue(self.campaign).named(Ability, name, kind):
            return
        own = {"circle": rank} if kind == Kind.SPELL else {"attribute": attribute}
        ability = Ability.objects.create(campaign=self.campaign, name=name, kind=kind, confirmed=False, **own)
        ranked = {} if kind == Kind.SPELL else {"rank": rank}
        getattr(character, f"{kind}_set").create(ability=ability, **ranked)


class Editor:
    def __init__(self, by: Seat, data: QueryDict | None, character: Character | None) -> None:
        self.by = by
        self.form = CharacterForm(by, data, character)
        has_knacks = abilities_for(by).filter(kind=Kind.KNACK).exists()
        parts = (part for part in PARTS if part.is_open_to(by) and (has_knacks or part.name != Kind.KNACK))
        self.parts = [(part, self._rows(part, data, character)) for part in parts]
        unlisted = forms.formset_factory(
            UnlistedForm, extra=0, max_num=_MAX_UNLISTED, validate_max=True, can_delete=True
        )
        # A script that posts only the lists needn't know of this one.
        sent = data if data and "unlisted-TOTAL_FORMS" in data else None
        self.unlisted = (
            unlisted(sent, prefix="unlisted", form_kwargs={"by": by}) if may_write_figures(by) else None
        )
        self._wishes = list(character.wish_set.unarchived()) if character and data else []
        self.waiting = 0  # Changes that went to the GM.

    def _rows(self, part: Part, data: QueryDict | None, character: Character | None) -> Any:
        rows = part.model._default_manager.unarchived().filter(character=character)
        return rows_formset(part.model, part.fields)(
            data,
            queryset=rows.select_related(*{"ability", "discipline"} & set(part.fields) or [None]),
            prefix=part.name,
            form_kwargs={"by": self.by, "character": character},
        )

    @property
    def _unlisted(self) -> list[UnlistedForm]:
        rows = self.unlisted
        return (
            [form for form in rows if form.has_changed() and form not in rows.deleted_forms] if rows else []
        )

    def is_valid(self) -> bool:
        unlisted = [self.unlisted] if self.unlisted and self.unlisted.is_bound else []
        return all(
            [self.form.is_valid(), *(rows.is_valid() for rows in (*dict(self.parts).values(), *unlisted))]
        )

    def save(self) -> Character:
        character = self.form.instance
        if is_new := character._state.adding:
            enlist(self.by, character)
        elif self.form.has_changed():
            save_changed(character, self.form.changed_data)
        for part, rows in self.parts:
            for form in (form for form in rows if form.has_changed()):
                form.instance.character = character
                self.waiting += save_row(self.by, part, form, self._wishes)
        for form in self._unlisted:
            form.save(character)
        if is_new:
            give_starting_karma(self.by.campaign, character)
        return character


def save_row(by: Seat, part: Part, form: RowForm, wishes: Iterable[Wish]) -> bool:
    """True if the change went to the GM instead."""
    row, removes = form.instance, form.cleaned_data.get("DELETE", False)
    if removes and form.is_new:
        return False
    if change := change_to_approve(by, part, row, removes=removes):
        ask_for(row, change, wishes)
    elif removes:
        strike_out(row)
    else:
        save_changed(row, form.changed_data)
    return bool(change)
