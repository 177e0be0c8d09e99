"""A campaign's own catalogue entries, from spreadsheets."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from campaign.files.duplicates import BATCH, Clash, Duplicates, Progress, clashes
from campaign.files.rows import complaints, keep_absent, own_fields
from campaign.files.sources import Findings
from campaign.files.tables import Layout, Record
from campaign.models import Campaign
from characters.catalogue.names import name_key
from characters.models import Ability, ArmorType, Discipline, Race, WeaponType
from characters.models.listed import Listed
from rules.abilities.schema import Against
from rules.abilities.terms import Kind
from rules.actors.attributes import ABBREVIATED

_LAST = ("confirmed", "page", "notes")
_ALIASES = {"price": "price_silver", "cost": "price_silver", "weight lb": "weight", "type": "kind"}


def _columns(model: type[Listed]) -> tuple[str, ...]:
    return (*(name for name in own_fields(model) if name not in (*_LAST, "behavior")), *_LAST)


def _layout(
    key: str,
    title: StrOrPromise,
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
        gettext_lazy("Talents, skills, spells and powers"),
        Ability,
        ("attribute", "threads", "does", "strain", "circle"),
        {"name": "Read the Tides", "kind": "talent", "attribute": "perception", "strain": 1, "against": "gm"},
        {},
    ),
    _layout(
        "weapons",
        gettext_lazy("Weapons"),
        WeaponType,
        ("damage_step",),
        {"name": "Boat Hook", "kind": "melee", "damage_step": 3, "price_silver": 4, "weight": 3},
        {"damage": "damage_step", "short range yards": "short_range", "long range yards": "long_range"},
    ),
    _layout(
        "armor",
        gettext_lazy("Armor and shields"),
        ArmorType,
        ("physical_armor", "initiative_penalty"),
        {"name": "Eelskin Coat", "kind": "armor", "physical_armor": 3, "price_silver": 40, "weight": 8},
        {"mystic defense": "spell_defense"},
    ),
    _layout(
        "races",
        gettext_lazy("Races"),
        Race,
        ("karma_die", "karma_modifier", "traits"),
        {"name": "Reedfolk", "karma_die": 6, "karma_modifier": 4, "traits": "Holds breath for an hour"},
        ABBREVIATED,
    ),
    _layout(
        "disciplines",
        gettext_lazy("Disciplines"),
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


class Namesakes:
    """The entries that a file's would replace, with those that Kaer ships, which they would correct."""

    def __init__(self, campaign: Campaign | None) -> None:
        self.campaign = campaign
        self._named: dict[type[Listed], dict[str, list[Listed]]] = {}

    def named_like(self, entry: Listed) -> list[Listed]:
        if (model := type(entry)) not in self._named:
            self._named[model] = defaultdict(list)
            for row in model.open_to(self.campaign) if self.campaign else ():
                self._named[model][name_key(row.name)].append(row)
        return self._named[model][name_key(entry.name)]

    def of(self, record: Record) -> Listed | None:
        """A row that doesn't say its kind stands for the entry of that name, be it a spell or a shield."""
        entry: Listed = record.row
        named = self.named_like(entry)
        same_kind = next((row for row in named if row.key == entry.own_key()), None)
        return same_kind or (named[0] if named and "kind" not in record.cells else None)


def check_entry(record: Record, findings: Findings, namesakes: Namesakes) -> None:
    """Completes the record's row as it would be stored, and validates that."""
    row: Listed = record.row
    if isinstance(row, Ability):
        if "kind" not in record.cells and {"threads", "weaving_difficulty"} & set(record.cells):
            row.kind = Kind.SPELL
        if "against" not in record.cells and "does" not in record.cells:
            row.against = Against.NUMBER if row.difficulty else Against.GM  # Or it could never be rolled.
    _complete(record, namesakes.of(record))
    if not (faults := complaints(row)):
        try:
            row.clean()
        except ValidationError as error:
            faults = error.messages
    if faults:
        findings.fault(f"{record.place}: {' '.join(faults)}")


def _complete(record: Record, old: Listed | None) -> None:
    """An empty cell changes nothing either: one table holds talents and spells, which fill other columns."""
    if old:
        # The short form in `does` takes the place of all that the entry did.
        keep_absent(record.row, old, [*record.cells, *["behavior"] * ("does" in record.cells)])
    record.row.key = record.row.own_key()


def clashes_of(campaign: Campaign | None, entries: Sequence[Listed]) -> list[Clash]:
    namesakes = Namesakes(campaign)
    taken = {(type(row), row.key) for entry in entries for row in namesakes.named_like(entry)}
    return list(clashes(((type(entry), entry.key) for entry in entries), taken))


def store_entries(
    campaign: Campaign, records: Sequence[Record], duplicates: Duplicates, progress: Progress
) -> int:
    """A catalogue holds one entry of a name, so to keep both is to keep the one that is there."""
    namesakes = Namesakes(campaign)
    chosen: dict[tuple[type[Listed], str], Listed] = {}
    for record in records:
        entry, old = record.row, namesakes.of(record)
        key = type(entry), (old or entry).key
        if duplicates is Duplicates.REPLACE or not (old or key in chosen):
            _complete(record, chosen.get(key, old))  # Again: it can have changed since the file was read.
            chosen[key], entry.campaign = entry, campaign
            if old and old.campaign_id:
                entry.pk = old.pk  # Sheets point at it.
    for model in {model for model, _ in chosen}:
        rows = [entry for entry in chosen.values() if type(entry) is model]
        model._default_manager.bulk_create(
            rows, BATCH, update_conflicts=True, unique_fields=["id"], update_fields=own_fields(model)
        )
    progress(len(records))
    return len(chosen)
