"""The catalogue that Kaer ships. It is brought up to date after every migrate."""

import csv
import tomllib
from collections.abc import Iterable, Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any
from uuid import UUID, uuid5

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from characters.models import Ability, Discipline, Race
from characters.models.catalogue import Listed

_NAMESPACE = UUID("6b0f0d0e-5c1a-4c56-9f0b-3f6f1f0c7a11")


def shipped_id(ruleset: str, kind: str, name: str) -> UUID:
    """The same in every installation and version, so that sheets keep pointing at their rows."""
    return uuid5(_NAMESPACE, f"{ruleset}/{kind}/{name}")


def install_catalogue(**signal: Any) -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes("characters")):
        return  # Migrated only part of the way: the tables don't match the models.
    for folder in (files("characters") / "data").iterdir():
        _install(Race, folder.name, _csv(folder / "races.csv"))
        _install(Discipline, folder.name, _csv(folder / "disciplines.csv"))
        _install(Ability, folder.name, _abilities(folder / "abilities.toml"))


def _csv(path: Traversable) -> Iterable[dict[str, Any]]:
    return csv.DictReader(path.read_text(encoding="utf-8").splitlines())


def _abilities(path: Traversable) -> Iterator[dict[str, Any]]:
    for kind, named in tomllib.loads(path.read_text(encoding="utf-8")).items():
        for name, fields in named.items():
            yield {"kind": kind, "name": name, **fields}


def _install(model: type[Listed], ruleset: str, rows: Iterable[dict[str, Any]]) -> None:
    model._default_manager.bulk_create(
        [
            model(
                id=shipped_id(ruleset, row.get("kind", model.__name__), row["name"]), ruleset=ruleset, **row
            )
            for row in rows
        ],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[field.name for field in model._meta.fields if not field.primary_key],
    )
