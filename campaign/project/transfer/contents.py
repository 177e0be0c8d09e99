"""From a file of any kind to what it holds. Nothing is stored here."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from django.utils.translation import gettext as _

from campaign.files.duplicates import BATCH, Progress
from campaign.files.sources import (
    MAX_LISTED,
    MAX_NOTES,
    MAX_POWERS,
    MAX_RECORDS,
    Findings,
    Source,
    Unfinished,
    Unreadable,
    check_size,
    too_many,
)
from campaign.files.tables import Record, records_in_text, records_in_workbook
from campaign.files.text import thousands
from campaign.models import Campaign
from characters.importing import entries
from characters.importing.files import hero_in, is_character_file
from characters.importing.heroes import Hero
from characters.models.listed import Listed
from combat.importing.creatures import ImportedCreature, bestiary_key
from combat.importing.linking import Linker
from combat.importing.stat_blocks import beasts_in
from combat.importing.store import names_in
from combat.importing.table import CREATURES, beast_from

LAYOUTS = (CREATURES, *entries.LAYOUTS)
Read = TypeVar("Read")


@dataclass
class Contents:
    hero: Hero | None = None
    beasts: list[ImportedCreature] = field(default_factory=list)
    entry_records: list[Record] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    unfinished: list[Unfinished] = field(default_factory=list)

    @property
    def entries(self) -> list[Listed]:
        return [record.row for record in self.entry_records]

    @property
    def size(self) -> int:
        return len(self.beasts) + len(self.entry_records)


def read(
    source: Source,
    progress: Progress = lambda count: None,
    *,
    campaign: Campaign | None = None,
    in_part: bool = False,
) -> Contents:
    """A row may leave out what its namesake in the `campaign` has.

    `in_part` takes the whole stat blocks from among unfinished ones, for someone who can mend the rest.
    """
    check_size(source.name, len(source.data))
    if not source.is_zip and not source.text.strip():
        raise Unreadable(_("“%(name)s” is empty.") % {"name": source.called})
    if is_character_file(source):
        return Contents(hero=hero_in(source))
    findings = Findings()
    contents = Contents(warnings=findings.warnings)
    records = (
        records_in_workbook(source, LAYOUTS, findings)
        if source.is_zip
        else records_in_text(source.text, LAYOUTS, findings)
    )
    if not records:
        contents.beasts = list(_counted(beasts_in(source.text, findings), progress))
    bestiary, namesakes = names_in(campaign) if campaign else (), entries.Namesakes(campaign)
    for record in _counted(records or (), progress):
        if record.layout is CREATURES:
            contents.beasts.append(beast_from(record, findings, bestiary))
        elif _could_mean_a_creature(record, bestiary, namesakes):
            findings.fault(
                _(
                    "%(place)s: “%(name)s” is a creature of yours, but this table reads as “%(kind)s”. "
                    "Add the column “death” to change the creature, or “kind” to make an entry of that name."
                )
                % {"place": record.place, "name": record.row.name, "kind": record.layout.title}
            )
        else:
            entries.check_entry(record, findings, namesakes)
            contents.entry_records.append(record)
    if in_part and contents.size:
        contents.unfinished, findings.unfinished = findings.unfinished, []
    findings.settle()
    linker = Linker(campaign)
    for beast in contents.beasts:
        linker.link(beast)
    _check_totals(contents)
    if records and not contents.size:
        raise Unreadable(
            _("“%(name)s” has a header, and no rows under it that Kaer can read.") % {"name": source.called}
        )
    if not contents.size:
        raise Unreadable(
            _(
                "“%(name)s” has no stat block, and no header that Kaer knows. A stat block needs its "
                "labels, such as “Physical Defense:”. A table can start from a template."
            )
            % {"name": source.called}
        )
    return contents


def _could_mean_a_creature(record: Record, bestiary: Collection[str], namesakes: entries.Namesakes) -> bool:
    """Gear and creatures share columns, and a table that changes creatures needs only a few."""
    lacks_its_kind = "kind" in record.layout.columns and "kind" not in record.headings
    fits = lacks_its_kind and all(map(CREATURES.column, record.headings.values()))
    return fits and bestiary_key(record.row.name) in bestiary and not namesakes.of(record)


def _check_totals(contents: Contents) -> None:
    beasts = contents.beasts
    for count, limit, what in (
        (
            sum(len(beast.attacks) + len(beast.powers) for beast in beasts),
            MAX_LISTED,
            _("attacks and powers"),
        ),
        (len({power.name for beast in beasts for power in beast.powers}), MAX_POWERS, _("different powers")),
        (sum(len(beast.creature.notes) for beast in beasts), MAX_NOTES, _("characters of creatures' notes")),
    ):
        if count > limit:
            raise Unreadable(
                _("The file is over the limit of %(limit)s %(what)s. Split it.")
                % {"limit": thousands(limit), "what": what}
            )


def _counted(items: Iterable[Read], progress: Progress) -> Iterator[Read]:
    for count, item in enumerate(items, 1):
        if count > MAX_RECORDS:
            raise too_many()
        if not count % BATCH:
            progress(BATCH)
        yield item
