"""The abilities that Kaer ships: each one's figures from a CSV file, and what it does from a TOML file."""

import csv
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from characters.catalogue.columns import SHARES, Does
from characters.catalogue.names import name_key
from characters.catalogue.translations import THREADS_VARY
from characters.models import Ability
from rules.abilities.schema import Against, Aim
from rules.actors.attributes import Attribute
from rules.messages import word
from rules.resolution.durations import UNIT_SECONDS

DATA = Path(__file__).parent.parent / "data"
Fields = dict[str, Any]
Entries = dict[tuple[str, str], Fields]  # By kind and key.

# Whose entries of each kind an edition takes, where it has none of its own.
_BORROWS = {
    "ed1": {"spell": "ed3", "charm": "ed3", "knack": "ed3", "power": "ed4", "condition": "ed4"},
    "ed3": {"power": "ed4", "condition": "ed4"},
}
_ALL_OF_IT, _ALL_BUT_DAMAGE = word("what it does"), word("all but one blow of damage")
_ATTRIBUTES = {attribute[:3]: attribute.value for attribute in Attribute}
_COLUMNS = _ATTRIBUTES | {
    "short_range_yards": "short_range",
    "long_range_yards": "long_range",
    "weight_lb": "weight",
}


def csv_rows(path: Path) -> Iterator[Fields]:
    """An empty cell is left to the field's default."""
    for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines()):
        yield {
            _COLUMNS.get(name, name): {"yes": True, "no": False}.get(cell, cell)
            for name, cell in row.items()
            if cell
        }


def _read(*paths: Path) -> Entries:
    files = (tomllib.loads(path.read_text(encoding="utf-8")) for path in paths)
    return {
        (kind, name_key(key)): table
        for file in files
        for kind, tables in file.items()
        for key, table in tables.items()
    }


@cache
def written_for(ruleset: str) -> Entries:
    """One that is the `same_as` another edition's has that one's words, under any of its own."""
    own = _read(*sorted((DATA / ruleset / "effects").glob("*.toml")))
    for key, table in own.items():
        if edition := table.pop("same_as", None):
            own[key] = written_for(edition)[key] | {"source": ""} | table
    return own


def entries(ruleset: str) -> Entries:
    # A power of another edition would hide this one's talent or spell from a pasted stat block.
    own = {
        key
        for edition in (ruleset, _BORROWS.get(ruleset, {}).get("spell", ruleset))
        for kind, key in written_for(edition)
        if kind != "knack"
    }
    borrowed = {
        key: table | {"source": table.get("source") or "borrowed"}
        for kind, edition in _BORROWS.get(ruleset, {}).items()
        for key, table in written_for(edition).items()
        if key[0] == kind and not (kind == "power" and key[1] in own)
    }
    return borrowed | written_for(ruleset) | _read(DATA / "powers.toml")


def shipped_abilities(ruleset: str) -> Iterator[Fields]:
    """An entry with a name is whole. One without adds to the CSV files' row of its key."""
    folder, tables = DATA / ruleset, entries(ruleset)
    yield from (
        _with_behavior({"kind": kind}, table) for (kind, _), table in tables.items() if "name" in table
    )
    if (folder / "talents.csv").exists():
        for kind in ("talent", "skill"):  # A skill does what the talent of its name does.
            for row in csv_rows(folder / f"{kind}s.csv"):
                yield _with_behavior(_rank(row, kind), tables.get(("talent", name_key(row["name"])), {}))
        for row in csv_rows(folder / "spells.csv"):
            yield _with_behavior(_spell(row), tables.get(("spell", name_key(row["name"])), {}))
    yield from further_abilities(ruleset)


def further_abilities(ruleset: str) -> Iterator[Fields]:
    """Those of circles 9 to 15 and of the supplements, whose figures are all that is known."""
    folder = DATA / ruleset
    if (folder / "further_talents.csv").exists():
        for row in csv_rows(folder / "further_talents.csv"):
            yield _with_behavior(_rank(row, "talent"), {"left": _ALL_OF_IT})
        for row in csv_rows(folder / "further_spells.csv"):
            spell = _spell(row) | {"notes": row.get("notes", "")}
            yield _with_behavior(spell, _by_its_figures(row, lasts=spell.get("does") == Does.MARK))


def has_only_figures(ability: Ability) -> bool:
    return ability.definition.left in (_ALL_OF_IT, _ALL_BUT_DAMAGE)


def _by_its_figures(row: Fields, *, lasts: bool) -> Fields:
    by_circle = row.get("circle_step_bonus")
    step = {"base": int(by_circle), "per_circle": 1} if by_circle else None
    if armor := row.get("damage_armor"):
        return {
            "aim": Aim.AREA if row["range_yards"] == "self" else Aim.FOE,
            "resisted": armor if armor == "none" else f"{armor}_armor",
            "effects": [{"op": "damage", "step": step}],
            "left": _ALL_BUT_DAMAGE,
        }
    told = [{"op": "note", "text": word("Its effect step is {amount}"), "amount": step}] if step else []
    return {"effects": [*told, *[{"op": "condition"}] * lasts], "left": _ALL_OF_IT}


def entry_of(row: Fields) -> Ability:
    """As it would come from the database."""
    return Ability(
        **{
            field.name: field.to_python(row[field.name])
            for field in Ability._meta.fields
            if field.name in row
        }
    )


def _with_behavior(row: Fields, table: Fields) -> Fields:
    behavior = {
        name: value for name, value in table.items() if not hasattr(Ability, name) and name != "lasts"
    }
    columns = {name: value for name, value in table.items() if hasattr(Ability, name)}
    if "lasts" in table:  # `false` is until it is ended.
        columns |= {"duration": 0 if table["lasts"] else None, "duration_per_rank": 0, "unit": "rounds"}
    for name, shares in SHARES.items():
        if isinstance(written := table.get(name), dict):
            columns |= {name: 0} if name in columns else {}
            columns |= {shares[share]: value for share, value in written.items() if share in shares}
            behavior[name] = {share: value for share, value in written.items() if share not in shares}
    behavior = {name: value for name, value in behavior.items() if value not in ("", {})}
    return row | columns | ({"behavior": behavior, "does": Does.NOTHING} if behavior else {})


def _rank(row: Fields, kind: str) -> Fields:
    takes_action = row.pop("action", "standard") in ("standard", "sustained")
    attribute = _ATTRIBUTES.get(row.get("attribute", ""), "")
    return row | {"kind": kind, "attribute": attribute, "takes_action": takes_action, "against": Against.GM}


def _spell(row: Fields) -> Fields:
    reach, difficulty, armor = (
        row.get("range_yards", ""),
        row.get("casting_difficulty", Against.GM),
        row.get("damage_armor"),
    )
    bonus, unit = row.get("effect_step_bonus"), row.get("duration_unit")
    spell: Fields = {
        name: row[name]
        for name in (
            "name",
            "discipline",
            "circle",
            "threads",
            "weaving_difficulty",
            "reattuning_difficulty",
            "confirmed",
        )
        if name in row
    }
    spell |= {"kind": "spell", "range": f"{reach} yards" if reach.isdigit() else reach}
    spell |= {
        "aim": Aim.SELF if reach == "self" else Aim.ANYONE,
        "amount": bonus or 0,
        "has_effect_step": bool(bonus),
    }
    spell |= (
        {"against": Against.NUMBER, "difficulty": difficulty}
        if difficulty.isdigit()
        else {"against": difficulty}
    )
    if "threads" not in row:
        spell["notes"] = THREADS_VARY
    if unit in ("rounds", *UNIT_SECONDS):
        base, per_rank = int(row.get("duration_base", 0)), int(row.get("duration_per_rank", 0))
        spell |= {"duration": base, "duration_per_rank": per_rank, "unit": unit}
        spell |= {"does": Does.MARK} if unit != "rounds" or base > 1 or per_rank else {}
    if armor and bonus:
        spell |= {
            "aim": Aim.FOE,
            "does": Does.DAMAGE,
            "resisted": armor if armor == "none" else f"{armor}_armor",
        }
    return spell
