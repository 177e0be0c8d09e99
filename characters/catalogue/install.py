"""The catalogue that Kaer ships. It is brought up to date after a migrate, and never touches a GM's rows."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from uuid import UUID, uuid5

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from characters.catalogue import labels
from characters.catalogue.shipped import DATA, Fields, csv_rows, shipped_abilities
from characters.models import Ability, ArmorType, Discipline, GearType, Race, Shipment, WeaponType
from characters.models.listed import Listed
from rules.editions.rulesets import RULESETS, Ruleset

_NAMESPACE = UUID("6b0f0d0e-5c1a-4c56-9f0b-3f6f1f0c7a11")
# The folder that a ruleset takes a file from, if it has none of its own.
_BORROWS = {"ed1-quickstart": "ed1"}


def install_catalogue(**signal: Any) -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes("characters")):
        return  # Migrated only part of the way: the tables don't match the models.
    sources = [*sorted(Path(__file__).parent.glob("*.py")), *sorted(DATA.rglob("*.*"))]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    with transaction.atomic():
        if Shipment.objects.filter(digest=digest).exists():
            return
        for ruleset in (folder.name for folder in DATA.iterdir() if folder.is_dir()):
            folder = DATA / _BORROWS.get(ruleset, ruleset)
            _install(Race, ruleset, _races(folder))
            _install(Discipline, ruleset, _disciplines(folder))
            _install(
                WeaponType, ruleset, ({"damage_step": 0} | row for row in csv_rows(folder / "weapons.csv"))
            )
            _install(ArmorType, ruleset, _armor(folder, RULESETS[ruleset]))
            _install(GearType, ruleset, _gear(folder, RULESETS[ruleset]))
            _install(Ability, ruleset, shipped_abilities(ruleset))
        Shipment.objects.all().delete()
        Shipment.objects.create(digest=digest)


def _install(model: type[Listed], ruleset: str, rows: Iterator[Fields]) -> None:
    listed = [model(ruleset=ruleset, **row) for row in rows]
    for row in listed:
        row.key = row.own_key()
        # The same in every installation and version, so that sheets keep pointing at their rows.
        row.id = uuid5(_NAMESPACE, f"{ruleset}/{model.__name__}/{getattr(row, 'kind', '')}/{row.name}")
    fields = [field.name for field in model._meta.fields if not field.primary_key]
    model._default_manager.bulk_create(
        listed, update_conflicts=True, unique_fields=["id"], update_fields=fields
    )


def _races(folder: Path) -> Iterator[Fields]:
    return (row | {"karma_die": row["karma_die"].removeprefix("d")} for row in csv_rows(folder / "races.csv"))


def _armor(folder: Path, rules: Ruleset) -> Iterator[Fields]:
    unused = {} if rules.counts_hands else {"shatter_threshold": None}
    return (row | unused for row in csv_rows(folder / "armor.csv"))


def _gear(folder: Path, rules: Ruleset) -> Iterator[Fields]:
    """First Edition has Third's, without its yards. The quick-start has no figures for charms or mounts."""
    if (folder / "gear.csv").exists():
        return csv_rows(folder / "gear.csv")
    lacking = () if rules.advancement else (GearType.Kind.CHARM, GearType.Kind.MOUNT)
    borrowed = {"confirmed": False, "movement": None, "flight": None}
    return (row | borrowed for row in csv_rows(DATA / "ed3" / "gear.csv") if row["kind"] not in lacking)


def _disciplines(folder: Path) -> Iterator[Fields]:
    lists = {"discipline": "discipline_talents", "free": "free_talents"}
    entries: dict[str, dict[str, dict[str, list[str]]]] = defaultdict(
        lambda: defaultdict(lambda: defaultdict(list))
    )
    doubted = set()
    for row in (*csv_rows(folder / "discipline_talents.csv"), *csv_rows(folder / "discipline_bonuses.csv")):
        field = lists.get(row["kind"], "talent_options") if "kind" in row else "circle_bonuses"
        item = row.get("talent") or f"{labels.CIRCLE_BONUSES[row['stat']]} +{row['amount']}"
        entries[row["discipline"]][field][row["circle"]].append(item)
        if not row["confirmed"]:
            doubted.add(row["discipline"])
    for row in csv_rows(folder / "disciplines.csv"):
        for field, circles in entries[row["name"]].items():
            row[field] = "\n".join(f"{circle}: {', '.join(items)}" for circle, items in circles.items())
        yield row | {"confirmed": row["confirmed"] and row["name"] not in doubted}
