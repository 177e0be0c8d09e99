"""Excel's .xlsx, read as a stream of rows."""

import re
import warnings
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from itertools import islice, repeat
from typing import Any
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign.files.sources import MAX_BYTES, MAX_MEGABYTES, Findings, Source, Unreadable
from campaign.files.text import quoted, thousands

MAX_UNPACKED_MEGABYTES = 100
MAX_SHEETS = 50
MAX_COLUMNS = 200
MAX_VALUES, MAX_EMPTY_CELLS, MAX_FORMATS = 300_000, 150_000, 30_000
_EXCELS_ROWS = 1_048_576
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, SyntaxError, ValueError, TypeError, LookupError)
_OF_CELLS = frozenset({"row", "c", "v", "f", "is", "si", "t"})
_NOT_WORKED_OUT = "#FORMULA!"
_ERROR = re.compile(r"#(?:N/A|NV|NAME\?|[A-Z/0]{3,9}!)")


def sheets_in(source: Source, findings: Findings) -> Iterator[tuple[str, Iterator[list[str]]]]:
    with _reading(source):
        has_formulas = _Tags(source).count()["f"]
        sheets = _load(source, data_only=True)
        # The library gives either the formulas or their values.
        formulas = _load(source, data_only=False) if has_formulas else repeat(None)
    for sheet, with_formulas in zip(sheets, formulas, strict=False):
        if sheet.sheet_state == "visible":
            yield sheet.title, _rows(source, sheet, with_formulas)
        else:
            findings.warnings.append(
                _("Sheet %(title)s is hidden, and is left out.") % {"title": quoted(sheet.title)}
            )


def error_in(cell: str, column: int, row: int) -> str:
    """Empty unless the spreadsheet failed to work the cell out. A CSV file keeps such errors too."""
    if not _ERROR.fullmatch(cell):
        return ""
    from openpyxl.utils import get_column_letter

    name = f"{get_column_letter(column + 1)}{row}"
    if cell == _NOT_WORKED_OUT:
        return _("cell %(name)s is a formula with no stored value. Open the workbook, and save it again.") % {
            "name": name
        }
    return _("cell %(name)s is the error %(error)s.") % {"name": name, "error": cell}


class _Tags:
    """The library takes time and memory for each XML element, however empty, so they are counted first."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.counts = Counter[str]()

    def count(self) -> Counter[str]:
        archive = ZipFile(BytesIO(self.source.data))
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
            raise Unreadable(
                _("“%(name)s” unpacks to over the limit of %(limit)s MB.")
                % {"name": self.source.name, "limit": MAX_UNPACKED_MEGABYTES}
            )
        for part in archive.infolist():
            parser = expat.ParserCreate()
            parser.StartElementHandler, parser.EntityDeclHandler = self._note, self._refuse_entities
            # Pictures are no XML, and damage is the library's to report.
            with suppress(expat.ExpatError), archive.open(part) as file:
                while chunk := file.read(2**18):
                    parser.Parse(chunk)
                    self._check()
        return self.counts

    def _note(self, tag: str, attributes: object) -> None:
        self.counts[tag.rpartition(":")[2]] += 1

    def _refuse_entities(self, *declaration: object) -> None:
        raise ValueError("A workbook declares no entities.")

    def _check(self) -> None:
        counts = self.counts
        values = counts["v"] + counts["is"]
        formats = counts.total() - sum(counts[tag] for tag in _OF_CELLS)
        empty = counts["c"] + counts["row"] - values - counts["f"]
        for count, limit, what in (
            (counts["sheet"], MAX_SHEETS, pgettext("of a workbook", "sheets")),
            (max(values, counts["f"], counts["si"], counts["t"]), MAX_VALUES, _("filled cells")),
            (empty, MAX_EMPTY_CELLS, _("empty cells and rows that are stored in it")),
            (formats, MAX_FORMATS, _("formats, merged cells and the like")),
        ):
            if count > limit:
                raise Unreadable(
                    _("“%(name)s” is over the limit of %(limit)s %(what)s. Save the sheet as CSV.")
                    % {"name": self.source.name, "limit": thousands(limit), "what": what}
                )


def _load(source: Source, *, data_only: bool) -> list[Any]:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        book = load_workbook(BytesIO(source.data), read_only=True, data_only=data_only, keep_links=False)
    sheets: list[Any] = book.worksheets
    for sheet in sheets:
        sheet.reset_dimensions()  # Other programs write wrong ones.
    return sheets


def _rows(source: Source, sheet: Any, with_formulas: Any) -> Iterator[list[str]]:
    size = 0
    with _reading(source):
        formulas = with_formulas.iter_rows(values_only=True) if with_formulas else repeat(())
        for row, typed in islice(zip(sheet.iter_rows(), formulas, strict=False), _EXCELS_ROWS):
            texts = [_text(cell.value) for cell in row[:MAX_COLUMNS]]
            for index, formula in enumerate(typed[:MAX_COLUMNS]):
                # A formula whose value is the empty text has the type "str".
                if formula and row[index].value is None and row[index].data_type != "str":
                    texts[index] = _NOT_WORKED_OUT
            # Its size as CSV: a workbook stores a text once, however many cells show it, and skips gaps.
            if (size := size + len(row) + sum(map(len, texts))) > MAX_BYTES:
                raise Unreadable(
                    _("Sheet %(title)s is over the limit of %(limit)s MB as text.")
                    % {"title": quoted(sheet.title), "limit": MAX_MEGABYTES}
                )
            yield texts


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # With three decimals, it would look like thousands.
        return str(int(cell)) if cell.is_integer() else f"{round(cell, 3):.4f}"
    return "" if cell is None else str(cell)


@contextmanager
def _reading(source: Source) -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, RuntimeError, AttributeError) as error:
        raise Unreadable(
            _("“%(name)s” is damaged, cut short, or not an .xlsx workbook.") % {"name": source.name}
        ) from error
