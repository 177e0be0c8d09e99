"""Making a row from an archive's values, such that neither it nor a later undo reaches another campaign."""

from typing import Any
from uuid import UUID

import msgspec
from django.core.exceptions import ValidationError
from django.db import models

from campaign.files.text import quoted
from campaign.log.changes import Change, read_changes
from campaign.log.lines import Line
from campaign.log.messages import Titles
from campaign.models import Calendar, Campaign, Entry, Logged, Night, Reversal
from campaign.nights.records import Record
from campaign.project.archive.contents import Field, Model, archived, fields_of
from campaign.project.archive.ids import Renaming
from characters.builder.build import Choices
from characters.market.deals import Deal
from characters.models import (
    Ability,
    Body,
    Character,
    CoinLine,
    Draft,
    Effect,
    Legend,
    Market,
    Plan,
    Wait,
    Wish,
)
from characters.models.listed import Listed
from characters.sheets.approval import RowChange
from combat.map.layout import Fit
from combat.models import Combatant, Copy, Encounter, Map, Stroke, Turn
from combat.resolution.run import Pending, Replay
from rules.actors.from_stat_block import StatBlock
from rules.limits import MAX_MAP_SIDE
from rules.map.hexes import Hex
from rules.messages import Message

# What the pages expect to find in the JSON fields.
_SHAPES: dict[tuple[Model, str], Any] = {
    (Campaign, "house_rules"): dict[str, str],
    (Entry, "titles"): Titles,
    (Entry, "lines"): list[Line],
    (Entry, "replay"): Replay,
    (Calendar, "months"): list[tuple[str, int]],
    (Night, "attendance"): dict[str, bool],
    (Night, "record"): Record,
    (Draft, "choices"): Choices,
    (Wish, "change"): RowChange,
    (Wish, "deal"): Deal,
    (Wish, "worded_title"): Message,
    (Plan, "worded_title"): Message,
    (CoinLine, "worded_reason"): Message,
    (Legend, "worded_reason"): Message,
    (Market, "stalls"): list[str],
    (Market, "sold_out"): list[str],
    (Body, "pins"): list[str],
    (Wait, "state"): Pending,
    (Copy, "stat_block"): StatBlock,
    (Encounter, "knocked_down"): list[str],
    (Turn, "place"): list[int],
    (Turn, "origin"): Hex,
    (Combatant, "position"): Hex,
    (Map, "fit"): Fit,
    (Stroke, "hexes"): list[Hex],
}


class Validator:
    def __init__(self, ids: Renaming) -> None:
        self.ids = ids
        self.fields = {model: {field.attname: field for field in fields_of(model)} for model in archived()}
        changed = (model for model in archived() if issubclass(model, Logged | Character))
        self.logged = {model._meta.label: model for model in changed}

    def row(self, model: Model, values: dict[str, Any]) -> models.Model:
        fields = self.fields[model]
        if unknown := values.keys() - fields.keys():
            raise ValueError(
                f"{model._meta.label} has no field {quoted(min(unknown))} in this version of Kaer"
            )
        renamed = {name: self._renamed(fields[name], value) for name, value in values.items()}
        row = model(**{name: self._checked(fields[name], value) for name, value in renamed.items()})
        if isinstance(row, Listed) and not row.campaign_id:
            raise ValueError("a catalogue entry belongs to no campaign")
        if isinstance(row, Effect | Ability):
            _ = (
                row.rule if isinstance(row, Effect) else row.definition
            )  # Their JSON is read with their columns.
        if isinstance(row, Entry | Reversal):
            row.changes = msgspec.to_builtins(list(filter(self._can_be_undone, read_changes(row.changes))))
        return row

    def _renamed(self, field: Field, value: Any) -> Any:
        if value is None:
            return None
        if _holds_ids(field):
            return self.ids.new(UUID(value))
        if isinstance(field, models.JSONField):
            return self.ids.in_json(value)
        return self.ids.in_text(value) if isinstance(value, str) else value

    def _checked(self, field: Field, value: Any) -> Any:
        name = f"{field.model._meta.label}.{field.name}"
        if value is None:
            if not field.null:
                raise ValueError(f"{name} is empty")
            return None
        if isinstance(field, models.JSONField):
            msgspec.convert(value, _SHAPES.get((field.model, field.name), Any))
            return value
        try:
            value = field.to_python(value)
        except ValidationError as error:
            raise ValueError(f"{name} is {quoted(value)}") from error
        if field.choices and value != "" and value not in dict(field.flatchoices):
            raise ValueError(f"{name} is {quoted(value)}")
        if field.model is Map and field.name in ("width", "height") and not 0 < value <= MAX_MAP_SIDE:
            raise ValueError(f"a map has at most {MAX_MAP_SIDE} hexes a side")
        if isinstance(target := field.related_model, type) and not self.ids.reaches(target, value):
            raise ValueError(f"{name} names a {target._meta.verbose_name} that is not in the archive")
        return value

    def _can_be_undone(self, change: Change) -> bool:
        """Not if its row is gone, as that of a removed seat is. A change that no action makes is refused."""
        model = self.logged.get(change.model)
        field = self.fields[model].get(change.field) if model else None
        counts = isinstance(field, models.IntegerField)
        if not model or not field or field.primary_key or (change.amount is not None and not counts):
            raise ValueError(
                f"its log changes {quoted(f'{change.model}.{change.field}')}, which no action does"
            )
        for value in (change.before, change.after):
            if change.amount is None or value is not None:
                # UUID() refuses an id written as a number, which the renaming would have missed.
                self._checked(field, UUID(value) if _holds_ids(field) and value is not None else value)
        return self.ids.owns(model, UUID(change.id))


def _holds_ids(field: Field) -> bool:
    return field.is_relation or isinstance(field, models.UUIDField)
