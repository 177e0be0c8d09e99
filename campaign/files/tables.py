"""Finding a table in a CSV file or a workbook, and making unsaved rows of it."""

import csv
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from io import StringIO
from itertools import chain, islice
from typing import Any

from django.conf import settings
from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import override
from django_stubs_ext import StrOrPromise

from campaign.files import cells
from campaign.files.rows import is_wrong
from campaign.files.sources import MAX_RECORDS, Findings, Source, Unreadable, too_many
from campaign.files.text import quoted, squash, tidy
from campaign.files.workbooks import MAX_COLUMNS, error_in, sheets_in

HEADER_WITHIN = 50  # Rows from the top.
_SUMS = ("total", "totals", "sum", "average", "summe", "gesamt")
_SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class Layout:
    """The columns of one kind of table."""

    key: str
    title: StrOrPromise
    model: type[models.Model]
    columns: tuple[str, ...]
    telltales: tuple[str, ...]  # Beside a name, a header needs one of these.
    example: Mapping[str, object]
    aliases: Mapping[str, str] = field(default_factory=dict)
    hints: tuple[str, ...] = ()  # One of these will do where no telltale fits, and every heading is known.
    read_later: tuple[str, ...] = ()  # Fields whose cells are left to whoever takes the record.

    @cached_property
    def fields(self) -> dict[str, "models.Field[Any, Any]"]:
        return {own.name: own for own in self.model._meta.fields if own.name in self.columns}

    @cached_property
    def headings(self) -> dict[str, str]:
        labels: dict[str, str] = {}
        for code, _language in reversed(settings.LANGUAGES):  # English has the last word.
            with override(code):
                labels |= {str(own.verbose_name): name for name, own in self.fields.items()}
        spellings = labels | dict(self.aliases) | {name: name for name in self.columns}
        return {squash(spelling): name for spelling, name in spellings.items()}

    def column(self, heading: str) -> str | None:
        return self.headings.get(squash(heading).replace("defence", "defense").replace("armour", "armor"))


@dataclass(frozen=True)
class Header:
    layout: Layout
    number: int
    headings: list[str]
    columns: list[str | None]

    @property
    def known(self) -> int:
        return sum(map(bool, self.columns))

    @property
    def is_hinted_at(self) -> bool:
        all_are_known = self.known == sum(map(bool, self.headings))
        return all_are_known and any(hint in self.columns for hint in self.layout.hints)

    @cached_property
    def by_column(self) -> dict[str, str]:
        return {
            column: heading for column, heading in zip(self.columns, self.headings, strict=True) if column
        }


@dataclass(frozen=True)
class Record:
    place: str
    layout: Layout
    row: Any  # Of the layout's model, and not validated yet.
    cells: dict[str, str]  # Those with something in them.
    headings: dict[str, str]  # Of all the table's columns.


def records_in_workbook(source: Source, layouts: Sequence[Layout], findings: Findings) -> Iterator[Record]:
    found = False
    for title, rows in sheets_in(source, findings):
        top = list(islice(rows, HEADER_WITHIN))
        if header := _header(top, layouts):
            found = True
            yield from _records(header, chain(top, rows), partial(_row_of_sheet, title), findings)
        elif any(map(any, top)):
            findings.warnings.append(
                _("Sheet %(title)s has no header that Kaer knows, and is left out.")
                % {"title": quoted(title)}
            )
    if not found:
        raise Unreadable(
            _("No sheet of “%(name)s” has a header that Kaer knows. Start from a template.")
            % {"name": source.name},
            *findings.warnings,
        )


def records_in_text(text: str, layouts: Sequence[Layout], findings: Findings) -> Iterator[Record] | None:
    """The separator is the one that gives the best header. A title row misleads any sniffer."""
    headers = {mark: _header(_top(text, mark), layouts) for mark in _SEPARATORS}
    mark, header = max(headers.items(), key=lambda pair: pair[1].known if pair[1] else 0)
    return _records(header, _csv_rows(text, mark, header), _row, findings) if header else None


def _row(number: int) -> str:
    return _("Row %(number)s") % {"number": number}


def _row_of_sheet(title: str, number: int) -> str:
    return _("Sheet %(title)s, row %(number)s") % {"title": quoted(title), "number": number}


def _reader(text: str, mark: str) -> Iterator[list[str]]:
    return csv.reader(StringIO(text, newline=""), delimiter=mark, skipinitialspace=True)


def _top(text: str, mark: str) -> list[list[str]]:
    return list(islice(_reader(text[: csv.field_size_limit()], mark), HEADER_WITHIN))


def _csv_rows(text: str, mark: str, header: Header) -> Iterator[list[str]]:
    number, width, ragged = 0, len(header.columns), False
    row: list[str] = []
    # Counting is much quicker than reading, so too many are refused at once.
    with suppress(csv.Error):
        if next(islice(filter(any, _reader(text, mark)), MAX_RECORDS + HEADER_WITHIN, None), None):
            raise too_many()
    try:
        for number, following in enumerate(_reader(text, mark), 1):
            ragged |= number > header.number + 1 and 0 < len(row) < width
            yield (row := following)
    except csv.Error as error:
        raise Unreadable(
            _("Row %(number)s has an overlong cell, or a quote that never closes.") % {"number": number + 1}
        ) from error
    if row and _ends_in_a_quote(text, mark, row[-1]):
        raise Unreadable(
            _("Row %(number)s has a quote that never closes. Is the file cut short?") % {"number": number}
        )
    if any(row) and len(row) < width and not ragged and not text.endswith(("\n", "\r")):
        raise Unreadable(
            _("Row %(number)s stops after %(count)s of %(width)s cells. Is the file cut short?")
            % {"number": number, "count": len(row), "width": width}
        )


def _ends_in_a_quote(text: str, mark: str, last_cell: str) -> bool:
    """The strict reader would notice too, but it also refuses a space after a closing quote."""
    return bool(last_cell) and text.endswith(mark + '"' + last_cell.replace('"', '""'))


def _header(rows: Iterable[list[str]], layouts: Sequence[Layout]) -> Header | None:
    for number, row in enumerate(rows, 1):
        headings = [tidy(cell[:100]) for cell in row[:MAX_COLUMNS]]
        readings = (Header(kind, number, headings, list(map(kind.column, headings))) for kind in layouts)
        named = [header for header in readings if "name" in header.columns]
        fitting = [header for header in named if set(header.layout.telltales) & set(header.columns)]
        if fitting := fitting or [header for header in named if header.is_hinted_at]:
            return max(fitting, key=lambda header: header.known)
    return None


def _records(
    header: Header, rows: Iterable[list[str]], where: Callable[[int], str], findings: Findings
) -> Iterator[Record]:
    _check(header, where(header.number), findings)
    for number, row in islice(enumerate(rows, 1), header.number, None):
        if not any(row):
            continue
        typed, place = [cells.as_typed(cell) for cell in row], where(number)
        filled = [cell for cell in typed if cell]
        # A row of dashes only rules off the header.
        if not any(map(squash, filled)) or typed[: len(header.headings)] == header.headings:
            continue
        if len(findings.warnings) > MAX_RECORDS:
            raise too_many()
        if len(filled) == 1:
            findings.warnings.append(
                _("%(place)s has only %(cell)s, and is left out.")
                % {"place": place, "cell": quoted(filled[0])}
            )
        elif squash(filled[0]) in _SUMS:
            findings.warnings.append(_("%(place)s is a row of sums, and is left out.") % {"place": place})
        elif any(typed[len(header.columns) :]):
            findings.fault(
                _("%(place)s has more cells than the header. Quote any text with the separator in it.")
                % {"place": place}
            )
        elif record := _record(header, typed, number, place, findings):
            yield record


def _check(header: Header, place: str, findings: Findings) -> None:
    for index, (heading, column) in enumerate(zip(header.headings, header.columns, strict=True)):
        if column and column in header.columns[:index]:
            raise Unreadable(
                _("%(place)s has two columns for %(heading)s. Remove or rename one.")
                % {"place": place, "heading": quoted(heading)}
            )
        if heading and not column:
            unknown = _("The column %(heading)s is not understood. It goes into the notes.")
            findings.may_explain(unknown % {"heading": quoted(heading)})


def _record(header: Header, typed: list[str], number: int, place: str, findings: Findings) -> Record | None:
    layout, values, given, strays, faults = header.layout, {}, {}, [], []
    for index, (heading, column, cell) in enumerate(
        zip(header.headings, header.columns, typed, strict=False)
    ):
        if error := error_in(cell, index, number):
            if column:
                faults.append(_("%(heading)s in %(error)s") % {"heading": heading, "error": error})
            else:
                findings.warnings.append(
                    _("%(place)s: %(error)s It is left out of the notes.") % {"place": place, "error": error}
                )
        elif cell and not column:
            strays.append(f"{heading}: {cell}" if heading else cell)
        elif cell and column:
            given[column] = cell
            try:
                if column in layout.fields and column not in layout.read_later:
                    values[column] = cells.value_for(layout.fields[column], cell)
            except ValueError as advice:
                faults.append(is_wrong(heading, cell, advice))
    values["notes"] = "\n".join(filter(None, [str(values.get("notes", "")), *strays]))
    row = layout.model(**{name: value for name, value in values.items() if value is not None})
    if name := values.get("name"):
        place = f"{place}, {quoted(name)}"
    if faults:
        findings.fault(f"{place}: {' '.join(faults)}")
        return None
    return Record(place, layout, row, given, header.by_column)
