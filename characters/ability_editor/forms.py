"""An entry's form: its plain columns, and its definition as sentences."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.log.messages import worded
from campaign.submissions.stale import MergingForm
from characters.ability_editor.controls import UNREADABLE
from characters.ability_editor.drafts import ROOT, Draft, draft_in
from characters.ability_editor.faults import faults_of
from characters.ability_editor.grammar import grammar
from characters.ability_editor.pieces import Group, in_order
from characters.catalogue.columns import columns_of
from characters.catalogue.translations import in_edition
from characters.models import Ability
from rules.abilities.schema import Definition
from rules.abilities.summary import summary
from rules.editions.rulesets import Ruleset

COLUMNS = ("name", "kind", "attribute", "circle", "discipline", "range", "confirmed", "page", "notes")
_SHOWN = f"initial-{ROOT}"


class Wording:
    """A draft as the page shows it, with its definition if it has no fault."""

    def __init__(self, draft: Draft, kind: str, rules: Ruleset) -> None:
        bound = grammar().sentence.bind(draft, ROOT, kind=kind)
        self.pieces = list(in_order([Group("sentences", bound.pieces, ROOT, bound.fault)]))
        groups = {piece.name: piece for piece in self.pieces if isinstance(piece, Group)}
        self.summary = ""
        if bound.value is not UNREADABLE:
            for field, fault in faults_of(kind, bound.value).items():
                groups.get(f"{ROOT}.{field}", groups[ROOT]).fault = fault
            self.summary = in_edition(worded(summary(bound.value, rules)), rules) or _("It only rolls.")
        self.faults = [group for group in groups.values() if group.fault]
        self.definition: Definition | None = None if self.faults else bound.value

    @classmethod
    def of(cls, definition: Definition, kind: str, rules: Ruleset) -> "Wording":
        return cls(grammar().sentence.draft(definition), kind, rules)


class AbilityForm(MergingForm, forms.ModelForm[Ability]):
    class Meta:
        model = Ability
        fields = COLUMNS
        widgets = {"notes": forms.Textarea({"rows": 3})}
        labels = {
            "confirmed": gettext_lazy("Checked against a book"),
            "discipline": gettext_lazy("Discipline or race"),
        }
        help_texts = {
            "attribute": gettext_lazy("Its step is added to the rank."),
            "circle": gettext_lazy(
                "For a knack, the rank that its talent needs. From 5, a skill is a Journeyman's."
            ),
            "discipline": gettext_lazy(
                "For a trait, all who have it, with commas. With none, every hero does."
            ),
        }

    def __init__(self, data: Mapping[str, Any] | None, row: Ability, rules: Ruleset) -> None:
        super().__init__(data, instance=row)
        self.fields["kind"].disabled = not self.is_new  # Sheets and creatures rely on it.
        self.rules, self.stored = rules, row.definition
        self.shown = _shown_in(data or {}) or self.stored
        if data is None:
            self.wording = Wording.of(self.stored, row.kind, rules)
        else:
            kind = data.get("kind", row.kind) if self.is_new else row.kind
            self.wording = Wording(draft_in(data), kind, rules)

    @property
    def shown_json(self) -> str:
        return msgspec.json.encode(self.shown).decode()

    def clean(self) -> dict[str, Any] | None:
        if not self.is_new and self.wording.definition and self.shown != self.stored:
            self._merge_definitions(self.wording.definition)
        # The row checks its columns next, and must find no fault in those that this form doesn't have.
        is_sound = "kind" not in self.errors
        for column, value in columns_of((is_sound and self.wording.definition) or Definition()).items():
            setattr(self.instance, column, value)
        if not self.wording.definition:
            raise forms.ValidationError(_("Mend what is marked."))
        return super().clean()

    def _merge_definitions(self, mine: Definition) -> None:
        """As `MergingForm` does for the columns: what this person left alone takes the stored value."""
        was, theirs = msgspec.structs.asdict(self.shown), msgspec.structs.asdict(self.stored)
        changed = {name: value for name, value in msgspec.structs.asdict(mine).items() if value != was[name]}
        self.wording = Wording.of(replace(self.stored, **changed), self.instance.kind, self.rules)
        self.shown = self.stored
        if any(theirs[name] not in (was[name], value) for name, value in changed.items()):
            now = Wording.of(self.stored, self.instance.kind, self.rules).summary
            self.add_error(
                None,
                _(
                    "Someone changed the same part while the page was open. Theirs reads “%(theirs)s”. "
                    "Save again to put yours in its place."
                )
                % {"theirs": now},
            )


def _shown_in(data: Mapping[str, Any]) -> Definition | None:
    with suppress(msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(data.get(_SHOWN, ""), type=Definition)
    return None
