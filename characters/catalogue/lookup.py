"""Looking things up in one campaign's catalogue."""

from collections.abc import Iterable
from functools import cache, cached_property
from typing import Any, TypeVar, cast

from campaign.language.names import named, spellings_of
from campaign.models import Campaign
from campaign.search.words import fold
from characters.catalogue.names import name_key
from characters.models.abilities import Ability
from characters.models.listed import Listed
from rules.abilities.terms import Kind

Row = TypeVar("Row", bound=Listed)


@cache
def _shipped(model: type[Listed], ruleset: str) -> dict[str, Any]:
    """These rows change only with an upgrade, which restarts Kaer."""
    return {row.key: row for row in model._default_manager.filter(campaign=None, ruleset=ruleset)}


def by_any_name(rows: Iterable[Row], typed: str) -> Row | None:
    wanted = name_key(typed)
    return next((row for row in rows if wanted in map(name_key, spellings_of(row.name))), None)


def in_reading_order(rows: Iterable[Row]) -> list[Row]:
    """Rows that the database has sorted by their English names."""
    rows = list(rows)
    is_translated = any(named(row.name) != row.name for row in rows)
    return sorted(rows, key=lambda row: fold(named(row.name))) if is_translated else rows


class Catalogue:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._own: dict[type[Listed], dict[str, Any]] = {}

    def _own_rows(self, model: type[Listed]) -> dict[str, Any]:
        if model not in self._own:
            self._own[model] = {row.key: row for row in model._default_manager.filter(campaign=self.campaign)}
        return self._own[model]

    def _find(self, model: type[Row], key: str) -> Row | None:
        return cast(
            Row | None, self._own_rows(model).get(key) or _shipped(model, self.campaign.ruleset).get(key)
        )

    @cached_property
    def traits(self) -> list[Ability]:
        rows = _shipped(Ability, self.campaign.ruleset) | self._own_rows(Ability)
        return [row for row in rows.values() if row.kind == Kind.TRAIT]

    def named(self, model: type[Row], name: str, kind: str = "") -> Row | None:
        return self._find(model, name_key(name, kind))

    def called(self, model: type[Row], typed: str, kind: str = "") -> Row | None:
        """By its name in any language."""
        if found := self.named(model, typed, kind):
            return found
        rows = _shipped(model, self.campaign.ruleset) | self._own_rows(model)
        return by_any_name((row for key, row in rows.items() if key.startswith(f"{kind}/")), typed)

    def shipped(self, row: Row) -> Row | None:
        return cast(Row | None, _shipped(type(row), self.campaign.ruleset).get(row.key))

    def has(self, row: Listed) -> bool:
        return self._find(type(row), row.key) is not None

    def current(self, row: Row) -> Row:
        """The GM's correction, or this edition's version, of the row that a sheet points at."""
        return self._find(type(row), row.key) or row
