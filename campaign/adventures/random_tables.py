"""Rolling on the journal's tables. The results are the GM's to tell."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from uuid import UUID

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaign.actions.context import Act
from campaign.errors import Refused
from campaign.journal import markup
from campaign.journal.subjects import ENTRY
from campaign.journal.visibility import Reader
from campaign.log.messages import worded
from campaign.log.reversals import standing
from campaign.models import Article, Seat, TableResult
from rules.dice.random_tables import Result, read_table, result_for, total_of
from rules.errors import RuleError
from rules.messages import msg

MAX_IN_ONE_ROLL = 10  # Results, since tables can lead to each other in a ring.


class Roller:
    def __init__(self, act: Act, table_id: UUID) -> None:
        self.act, self.reader = act, Reader(act.seat)
        self._read: dict[UUID, tuple[Article, list[Result]]] = {}
        self.table, _results = self._table(table_id)

    def roll(self, day: int | None = None) -> None:
        rows = []
        for table, face, sides, text in islice(self._rolls(self.table.pk), MAX_IN_ONE_ROLL):
            said = msg(
                "{table}, {face} on D{sides}: {result}",
                table=table.title,
                face=face,
                sides=sides,
                result=markup.plain(text),
            )
            self.act.say(msg("Day {day}. {result}", day=day, result=said) if day else said)
            rows.append(TableResult(table=table, entry=self.act.entry.pk, day=day, text=text))
        self.act.ledger.create(*rows)

    def _rolls(self, table_id: UUID) -> Iterator[tuple[Article, int, int, str]]:
        """A result that links to a table is rolled on there."""
        table, results = self._table(table_id)
        face = self.act.thrower(total_of(results)) if results[1:] else 1
        text, directory = result_for(results, face).text, self.reader.directory
        yield table, face, total_of(results), text
        for title in sorted(markup.links_in(text), key=text.find):
            if (linked := directory.find(title, [ENTRY])) and directory.kind_of(linked) == Article.Kind.TABLE:
                yield from self._rolls(linked.id)

    def _table(self, table_id: UUID) -> tuple[Article, list[Result]]:
        if table_id not in self._read:
            if not (table := self.reader.articles.filter(pk=table_id, kind=Article.Kind.TABLE).first()):
                raise Refused(_("The journal has no such table."), "table")
            try:
                self._read[table_id] = table, read_table(table.text)
            except RuleError as fault:
                raise Refused(f"{table}: {worded(fault.message)}", "table") from fault
        return self._read[table_id]


@dataclass(frozen=True)
class ShownResult:
    table: str
    day: int | None
    html: SafeString


def latest_results(gm: Seat) -> list[ShownResult]:
    """Of the last action that rolled on a table, until a chapter is ticked off."""
    rows = TableResult.objects.unarchived("", "table").filter(table__campaign=gm.campaign_id)
    if not (last := rows.last()):
        return []
    made = gm.campaign.entries.filter(pk=last.entry).values("number")
    if standing(gm.campaign).filter(type="finish_chapter", number__gt=made).exists():
        return []
    reader = Reader(gm)
    rolled = rows.filter(entry=last.entry).select_related("table")
    return [ShownResult(row.table.title, row.day, reader.result(row)) for row in rolled]
