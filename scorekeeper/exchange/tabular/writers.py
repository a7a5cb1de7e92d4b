"""Writes rows as CSV or as a workbook, so that no name is taken for a formula."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..exports import Cell, Record
from .formulas import guarded, with_own_apostrophes_kept

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class Sheet(NamedTuple):
    title: str
    columns: Sequence[str]
    records: Sequence[Mapping[str, object]]


def csv_text(columns: Sequence[str], records: Iterable[Record], *, is_raw: bool = False) -> str:
    """Unless `is_raw`, what a spreadsheet would take for a formula has an apostrophe before it."""
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(columns)
    for record in records:
        cells = [record.get(column) for column in columns]
        writer.writerow(cells if is_raw else map(_guarded, cells))
    return output.getvalue()


def file_bytes(kind: str, title: str, columns: Sequence[str], records: Iterable[Record]) -> bytes:
    if kind == "csv":
        # Without the byte order mark, Excel would misread the accents.
        return csv_text(columns, records).replace("\n", "\r\n").encode("utf-8-sig")
    return workbook_bytes([Sheet(title, columns, list(records))])


def _guarded(cell: Cell) -> Cell:
    return guarded(cell) if isinstance(cell, str) else cell


def workbook_bytes(sheets: Iterable[Sheet]) -> bytes:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    for title, columns, records in sheets:
        _fill(book.create_sheet(title), columns, records)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def _fill(sheet: Any, columns: Sequence[str], records: Sequence[Mapping[str, object]]) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    sheet.freeze_panes = "A2"
    for number, column in enumerate(columns, 1):
        longest = max((len(str(record.get(column) or "")) for record in records[:500]), default=12)
        width = min(max(longest, len(column)) + 3, 50)
        sheet.column_dimensions[get_column_letter(number)].width = width

    def text(value: str, *, is_heading: bool = False) -> object:
        cell = WriteOnlyCell(sheet, with_own_apostrophes_kept(value))
        cell.data_type = "s"
        if is_heading:
            cell.font = Font(bold=True)
        return cell

    sheet.append([text(column, is_heading=True) for column in columns])
    for record in records:
        cells = (record.get(column) for column in columns)
        sheet.append([(text(c) if c else None) if isinstance(c, str) else c for c in cells])
