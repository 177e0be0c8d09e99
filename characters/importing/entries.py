"""A campaign's own catalogue entries, from spreadsheets."""

from collections.abc import Mapping, Sequence

from django.core.exceptions import ValidationError

from campaign.files.duplicates import BATCH, Clash, Duplicates, Progress, clashes
from campaign.files.rows import own_fields
from campaign.files.sources import Findings
from campaign.files.tables import Layout, Record
from campaign.models import Campaign
from characters.models import Ability, ArmorType, Discipline, Race, WeaponType
from characters.models.listed import Listed
from rules.abilities import Against, Kind
from rules.attributes import ABBREVIATED

_LAST = ("confirmed", "page", "notes")
_ALIASES = {"price": "price_silver", "cost": "price_silver", "weight lb": "weight", "type": "kind"}


def _columns(model: type[Listed]) -> tuple[str, ...]:
    return (*(name for name in own_fields(model) if name not in _LAST), *_LAST)


def _layout(
    key: str,
    title: str,
    model: type[Listed],
    telltales: tuple[str, ...],
    example: Mapping[str, object],
    aliases: Mapping[str, str],
) -> Layout:
    columns = _columns(model)
    known = {spelling: name for spelling, name in {**_ALIASES, **aliases}.items() if name in columns}
    return Layout(key, title, model, columns, telltales, example, known)


LAYOUTS = (
    _layout(
        "abilities",
        "Talents, skills, spells and powers",
        Ability,
        ("attribute", "threads", "does", "strain", "circle"),
        {"name": "Read the Tides", "kind": "talent", "attribute": "perception", "strain": 1, "against": "gm"},
        {},
    ),
    _layout(
        "weapons",
        "Weapons",
        WeaponType,
        ("damage_step",),
        {"name": "Boat Hook", "kind": "melee", "damage_step": 3, "price_silver": 4, "weight": 3},
        {"damage": "damage_step", "short range yards": "short_range", "long range yards": "long_range"},
    ),
    _layout(
        "armor",
        "Armor and shields",
        ArmorType,
        ("physical_armor", "initiative_penalty"),
        {"name": "Eelskin Coat", "kind": "armor", "physical_armor": 3, "price_silver": 40, "weight": 8},
        {"mystic defense": "spell_defense"},
    ),
    _layout(
        "races",
        "Races",
        Race,
        ("karma_die", "karma_modifier", "traits"),
        {"name": "Reedfolk", "karma_die": 6, "karma_modifier": 4, "traits": "Holds breath for an hour"},
        ABBREVIATED,
    ),
    _layout(
        "disciplines",
        "Disciplines",
        Discipline,
        ("durability_death", "durability_unconscious", "discipline_talents"),
        {
            "name": "Ferryman",
            "durability_unconscious": 5,
            "discipline_talents": "1: Avoid Blow, Melee Weapons",
        },
        {},
    ),
)


def entry_from(record: Record, findings: Findings) -> Listed:
    row: Listed = record.row
    if isinstance(row, Ability):
        if "kind" not in record.cells and {"threads", "weaving_difficulty"} & set(record.cells):
            row.kind = Kind.SPELL
        if "against" not in record.cells and "does" not in record.cells:
            row.against = Against.NUMBER if row.difficulty else Against.GM  # Or it could never be rolled.
    try:
        row.clean()
    except ValidationError as error:
        findings.fault(f"{record.place}: {' '.join(error.messages)}")
    row.key = row.own_key()
    return row


def _taken(campaign: Campaign | None, entries: Sequence[Listed]) -> dict[tuple[type[Listed], str], Listed]:
    """With those that Kaer ships, which an entry of the same name would correct."""
    models = {type(entry) for entry in entries}
    return {(m, row.key): row for m in models for row in m.open_to(campaign)} if campaign else {}


def clashes_of(campaign: Campaign | None, entries: Sequence[Listed]) -> list[Clash]:
    return list(clashes(((type(entry), entry.key) for entry in entries), _taken(campaign, entries)))


def store_entries(
    campaign: Campaign, entries: Sequence[Listed], duplicates: Duplicates, progress: Progress
) -> int:
    """A catalogue holds one entry of a name, so to keep both is to keep the one that is there."""
    taken = _taken(campaign, entries)
    chosen: dict[tuple[type[Listed], str], Listed] = {}
    for entry in entries:
        key = type(entry), entry.key
        if duplicates is Duplicates.REPLACE or not (key in taken or key in chosen):
            chosen[key], entry.campaign = entry, campaign
            if key in taken and taken[key].campaign_id:
                entry.pk = taken[key].pk  # Sheets point at it.
    for model in {model for model, _ in chosen}:
        rows = [entry for entry in chosen.values() if type(entry) is model]
        model._default_manager.bulk_create(
            rows, BATCH, update_conflicts=True, unique_fields=["id"], update_fields=_columns(model)
        )
    progress(len(entries))
    return len(chosen)
