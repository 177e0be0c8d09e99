"""Writing rows, so that the log can say later what they would have been without any one action."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from typing import Any, TypeVar
from uuid import UUID

import msgspec
from django.apps import apps
from django.db.models import Model
from msgspec.structs import replace

from campaign.log.changes import Change, Follows, Key
from campaign.models import Logged
from campaign.signals import renaming
from rules.messages import Message, Text

LoggedRow = TypeVar("LoggedRow", bound=Logged)
_IDS_AT_ONCE = 5000


class Ledger:
    """It also records what changed nothing: healing counts if a redo later brings an earlier blow back."""

    def __init__(self) -> None:
        self.changes: list[Change] = []
        self.remarks: list[Message] = []
        self.debts: list[Message] = []
        self._unsaved: dict[type[Model], dict[Model, list[str]]] = {}  # The fields changed in a batch.

    @contextmanager
    def batch(self, *models: type[Logged]) -> Iterator[None]:
        """These models' rows are saved at the end, each once. Until then, the database is behind."""
        assert not self._unsaved, "Batches don't nest."
        self._unsaved = {model: defaultdict(list) for model in models}
        try:
            yield
            for model, rows in self._unsaved.items():
                _save_together(model, rows.items())
        finally:
            self._unsaved = {}

    def add(
        self,
        row: Logged,
        field: str,
        amount: int,
        about: Text,
        ceiling: int | None = None,
        floor: int = 0,
        follows: Follows = Follows.NOTHING,
    ) -> int:
        """Returns what it came to."""
        before: int = getattr(row, field)
        leeway = 0 if ceiling is None else max(0, before - ceiling)
        change = Change(
            *_key(row, field), about, follows=follows, floor=floor, ceiling=ceiling, leeway=leeway
        )
        after = change.added_to(before, amount)
        if amount or follows:
            asked = None if amount == after - before else amount
            self._write(row, replace(change, amount=after - before, asked=asked, before=before, after=after))
        return after - before

    def move(self, source: Logged, target: Logged, field: str, amount: int, about: Text) -> None:
        """The target only ever gets what the source has."""
        taken = -self.add(source, field, -amount, about)
        self.add(target, field, taken, about, follows=Follows.TAKEN)

    def set(self, row: Model, field: str, value: object, about: Text, leeway: int = 0) -> bool:
        """Returns whether that is news."""
        before, after = _plain(getattr(row, field)), _plain(value)
        self._write(row, Change(*_key(row, field), about, leeway=leeway, before=before, after=after))
        return bool(before != after)

    def create(self, *rows: LoggedRow) -> None:
        if rows:
            type(rows[0])._default_manager.bulk_create(rows)
        self.changes += [Change(*_key(row, "archived"), amount=-1, before=1, after=0) for row in rows]

    def archive(self, row: Logged) -> None:
        self.add(row, "archived", 1, "")

    def _write(self, row: Model, change: Change) -> None:
        if change.before != change.after:
            setattr(row, change.field, _field(type(row), change.field).to_python(change.after))
            if type(row) in self._unsaved:
                self._unsaved[type(row)][row].append(change.field)
            else:
                row.save(update_fields=[change.field])
        self.changes.append(change)


def _save_together(model: type[Model], changed: Iterable[tuple[Model, list[str]]]) -> None:
    alike = defaultdict(list)
    for row, fields in changed:
        alike[frozenset(fields)].append(row)
    for names, rows in alike.items():
        if len(rows) == 1:
            rows[0].save(update_fields=names)  # A plain UPDATE is much quicker to build.
        else:
            model._default_manager.bulk_update(rows, sorted(names))


def _key(row: Model, field: str) -> Key:
    return row._meta.label, str(row.pk), field


def _plain(value: object) -> Any:
    """As the log holds it. A weight of 2 must equal the 2.00 that the database gives back."""
    return f"{value.normalize():f}" if isinstance(value, Decimal) else msgspec.to_builtins(value)


def _field(model: type[Model], attname: str) -> Any:
    return next(field for field in model._meta.fields if field.attname == attname)


def stored_values(keys: Collection[Key]) -> dict[Key, Any]:
    """Without those whose row is gone. Kaer deletes none, but someone can in the database."""
    ids = defaultdict(list)
    for model, pk, field in keys:
        ids[model, field].append(pk)
    return {
        (model, str(pk), field): _plain(value)
        for (model, field), pks in ids.items()
        for rows in _batches(model, pks)
        for pk, value in rows.values_list("pk", field)
    }


def store_values(wanted: Mapping[Key, Any], stored: Mapping[Key, Any]) -> None:
    """Alike values go in one statement, since going back a night archives thousands of rows."""
    ids = defaultdict(list)
    for (model, pk, field), value in wanted.items():
        if value != stored[model, pk, field]:
            ids[model, field, msgspec.json.encode(value)].append(pk)
            if field == "name":
                renaming.send(apps.get_model(model), pk=UUID(pk), new=value)
    for (model, field, encoded), pks in ids.items():
        value = _field(apps.get_model(model), field).to_python(msgspec.json.decode(encoded))
        for rows in _batches(model, pks):
            rows.update(**{field: value})


def _batches(model: str, pks: list[str]) -> list[Any]:
    rows = apps.get_model(model)._default_manager.order_by()
    return [rows.filter(pk__in=pks[at : at + _IDS_AT_ONCE]) for at in range(0, len(pks), _IDS_AT_ONCE)]
