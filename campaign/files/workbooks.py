"""Excel's .xlsx, read as a stream of rows."""

import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import BadZipFile, ZipFile

from campaign.files.sources import Source, Unreadable

MAX_UNPACKED_MEGABYTES = 100
MAX_SHEETS = 50
MAX_COLUMNS = 200
_EXCELS_ROWS = 1_048_576
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, SyntaxError, ValueError, TypeError, LookupError)


def sheets_in(source: Source) -> Iterator[tuple[str, Iterator[list[str]]]]:
    from openpyxl import load_workbook

    with _reading(source), warnings.catch_warnings(action="ignore"):
        if sum(part.file_size for part in ZipFile(BytesIO(source.data)).infolist()) > (
            MAX_UNPACKED_MEGABYTES * 2**20
        ):
            raise Unreadable(f"“{source.name}” unpacks to over the limit of {MAX_UNPACKED_MEGABYTES} MB.")
        sheets = load_workbook(BytesIO(source.data), read_only=True, data_only=True).worksheets
    if len(sheets) > MAX_SHEETS:
        raise Unreadable(f"“{source.name}” is over the limit of {MAX_SHEETS} sheets.")
    for sheet in sheets:
        yield sheet.title, _rows(source, sheet)


def _rows(source: Source, sheet: Any) -> Iterator[list[str]]:
    with _reading(source):
        sheet.reset_dimensions()  # Other programs write wrong ones.
        for row in islice(sheet.iter_rows(values_only=True), _EXCELS_ROWS):
            yield [_text(cell) for cell in row[:MAX_COLUMNS]]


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
        raise Unreadable(f"“{source.name}” is damaged, cut short, or not an .xlsx workbook.") from error
