"""The character editor: one form for the hero, and a list of rows for each part of the sheet."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Field, QuerySet
from django.http import QueryDict

from campaign.models import Campaign, Seat
from characters.editing import (
    BOUGHT_FIELDS,
    MAX_ROWS,
    enlist,
    give_starting_karma,
    may_write_ranks,
    player_seats,
    save_changed,
    strike_out,
)
from characters.models import (
    Ability,
    Adjustment,
    Armor,
    Character,
    Charm,
    Discipline,
    Gear,
    Note,
    Potion,
    Race,
    Script,
    Skill,
    Spell,
    Talent,
    Training,
    Weapon,
)
from characters.models.sheets import OnSheet
from rules.attributes import Attribute


def _form_field(field: "Field[Any, Any]", **kwargs: Any) -> forms.Field | None:
    for validator in field._validators:  # type: ignore[attr-defined]
        if isinstance(validator, MinValueValidator | MaxValueValidator):
            kwargs["min_value" if isinstance(validator, MinValueValidator) else "max_value"] = (
                validator.limit_value
            )
    # With the value that the editor first saw, the form knows what they themselves changed.
    return field.formfield(show_hidden_initial=True, **kwargs)


def _offer(form: forms.BaseForm, name: str, rows: Any) -> "forms.ModelChoiceField[Any]":
    field = form.fields[name]
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = rows
    return field


def _offer_listed(form: "forms.ModelForm[Any]", name: str, rows: QuerySet[Any]) -> forms.Field:
    """A sheet can hold a row of another edition, or one that the GM has since corrected."""
    held = rows.model.objects.filter(pk=getattr(form.instance, f"{name}_id"))
    field = _offer(form, name, rows | held)
    field.label_from_instance = attrgetter("label")  # type: ignore[method-assign,assignment]
    return field


class CharacterForm(forms.ModelForm[Character]):
    class Meta:
        model = Character
        fields = ["name", "race", "seat", "spare_points", *Attribute]
        labels = {"seat": "Played from the seat"}
        formfield_callback = _form_field

    def __init__(self, by: Seat, data: QueryDict | None, instance: Character | None) -> None:
        super().__init__(data, instance=instance)
        _offer_listed(self, "race", Race.open_to(by.campaign))
        if not by.campaign.rules.creation:
            del self.fields["spare_points"]
        seat = _offer(self, "seat", player_seats(by))
        if not by.is_gm:
            del self.fields["seat"]
        elif not instance:
            seat.required, seat.empty_label = False, "A new seat"
        for name in set(BOUGHT_FIELDS) & set(self.fields):
            self.fields[name].disabled = not may_write_ranks(by, instance)
        for attribute in Attribute:
            self.fields[attribute].widget.attrs["data-hints"] = "attribute-hints"

    @property
    def basics(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in set(Attribute)]

    @property
    def attributes(self) -> list[forms.BoundField]:
        return [self[attribute] for attribute in Attribute]


class RowForm(forms.ModelForm[OnSheet]):
    def __init__(self, *args: Any, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "ability" in self.fields:
            kind = str(self.instance._meta.model_name)
            _offer_listed(self, "ability", Ability.open_to(campaign).filter(kind=kind)).label = kind.title()
        if "spell_defense" in self.fields and isinstance(self.instance, Weapon):
            self.fields["spell_defense"].label = campaign.rules.word("Spell Defense")
        if "discipline" in self.fields:
            _offer_listed(self, "discipline", Discipline.open_to(campaign))
        if isinstance(self.instance, Weapon | Armor):
            self.fields["name"].widget.attrs["list"] = f"{self.instance._meta.model_name}-catalogue"
        if "weight" in self.initial:
            self.initial["weight"] = f"{self.initial['weight'].normalize():f}"
        if "text" in self.fields:
            self.fields["text"].widget.attrs["rows"] = 3

    class Meta:
        formfield_callback = _form_field


@dataclass(frozen=True)
class Part:
    title: str
    model: type[OnSheet]
    fields: tuple[str, ...]
    gm_only: bool = False
    bought: bool = False  # With legend points.

    def is_open_to(self, by: Seat, character: Character | None) -> bool:
        return by.is_gm or not (self.gm_only or (self.bought and not may_write_ranks(by, character)))

    @property
    def name(self) -> str:
        return str(self.model._meta.model_name)

    @property
    def noun(self) -> str:
        return {"training": "discipline"}.get(self.name, self.name)


PARTS = (
    Part("Disciplines", Training, ("discipline", "circle"), bought=True),
    Part("Talents", Talent, ("ability", "speciality", "rank"), bought=True),
    Part("Skills", Skill, ("ability", "speciality", "rank"), bought=True),
    Part("Grimoire", Spell, ("ability",), bought=True),
    Part(
        "Weapons",
        Weapon,
        ("name", "kind", "damage_step", "forged", "short_range", "long_range", "spell_defense", "weight"),
    ),
    Part(
        "Armor and shields",
        Armor,
        (
            "name",
            "physical_armor",
            "mystic_armor",
            "physical_defense",
            "spell_defense",
            "initiative_penalty",
            "weight",
            "worn",
        ),
    ),
    Part("Gear", Gear, ("name", "quantity", "weight", "mystic_armor")),
    Part("Potions", Potion, ("name", "quantity", "recovery_steps", "heals_wounds")),
    Part("Blood charms", Charm, ("name", "blood_damage", "applies_to", "test_name", "amount")),
    Part("Scripts", Script, ("name",)),
    Part("Notes", Note, ("text",)),
    Part("The GM's adjustments", Adjustment, ("name", "applies_to", "test_name", "amount"), gm_only=True),
)


class Editor:
    def __init__(self, by: Seat, data: QueryDict | None, character: Character | None) -> None:
        self.by = by
        self.form = CharacterForm(by, data, character)
        self.parts = [
            (part, self._rows(part, data, character)) for part in PARTS if part.is_open_to(by, character)
        ]

    def _rows(self, part: Part, data: QueryDict | None, character: Character | None) -> Any:
        rows = part.model._default_manager.filter(character=character)
        formset = forms.modelformset_factory(
            part.model,
            RowForm,
            fields=part.fields,
            extra=0,
            can_delete=True,
            max_num=MAX_ROWS,
            validate_max=True,
        )
        # A posted form can hold a row that someone else has struck out since.
        shown = rows if data else rows.filter(archived=0)
        return formset(data, queryset=shown, prefix=part.name, form_kwargs={"campaign": self.by.campaign})

    def is_valid(self) -> bool:
        return all([self.form.is_valid(), *(rows.is_valid() for _, rows in self.parts)])

    def save(self) -> Character:
        character = self.form.instance
        if is_new := character._state.adding:
            enlist(self.by, character)
        else:
            save_changed(character, self.form.changed_data)
        for form in (form for _, rows in self.parts for form in rows if form.has_changed()):
            if not form.cleaned_data.get("DELETE"):
                form.instance.character = character
                save_changed(form.instance, form.changed_data)
            elif not form.instance._state.adding:
                strike_out(form.instance)
        if is_new:
            give_starting_karma(self.by.campaign, character)
        return character
