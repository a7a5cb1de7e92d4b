"""A program that reads a workbook on standard input, and prints its visible sheets as JSON.

calamine allocates the whole rectangle around a sheet's cells, which takes gigabytes if one is far
away, and it aborts when memory runs out. So it gets a process of its own, with little memory.
Where the system cannot limit that, only calamine's own limit of 100 million cells holds.
The argument is the most characters to keep of a cell.
"""

import datetime
import io
import json
import re
import sys
import zipfile
from collections.abc import Sequence
from enum import IntEnum

_MOST_ROWS = 300_000  # More than any importer takes, with room for empty ones.
_ERROR_CELL = re.compile(rb'(<(?:\w+:)?c\s[^<>]*?\bt=")e"')


class Failure(IntEnum):
    """Exit statuses. Any other but 0 means that memory ran out."""

    UNREADABLE = 10
    NO_LIBRARY = 11
    TOO_LARGE = 12


def main(longest_cell: int) -> int:
    try:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
    except ImportError:
        return Failure.NO_LIBRARY
    sheets = {}
    try:
        book = CalamineWorkbook.from_filelike(_with_errors_as_text(sys.stdin.buffer.read()))
        for about in book.sheets_metadata:
            if (about.typ, about.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
                sheet = book.get_sheet_by_name(about.name)
                if sheet.end is not None and sheet.end[0] >= _MOST_ROWS:
                    return Failure.TOO_LARGE
                if sheet.start is not None:
                    # Rows come from the top of the sheet, but without its empty first columns.
                    margin = [""] * sheet.start[1]
                    rows = (_cells(row, longest_cell) for row in sheet.iter_rows())
                    sheets[about.name] = [margin + cells if cells else () for cells in rows]
    except BaseException as error:  # A panic in Rust is no Exception.
        is_too_large = isinstance(error, MemoryError) or "Cell limit exceeded" in str(error)
        return Failure.TOO_LARGE if is_too_large else Failure.UNREADABLE
    sys.stdout.write(json.dumps(sheets))
    return 0


def _with_errors_as_text(data: bytes) -> io.BytesIO:
    """calamine reads an error such as #N/A as an empty cell, which would hide a broken formula."""
    if not data.startswith(b"PK"):
        return io.BytesIO(data)
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as given, zipfile.ZipFile(output, "w") as copy:
        for part in given.infolist():
            content = given.read(part)
            if b't="e"' in content:
                content = _ERROR_CELL.sub(rb'\1str"', content)
            copy.writestr(part.filename, content)
    output.seek(0)
    return output


def _cells(row: Sequence[object], longest: int) -> list[str]:
    end = len(row)
    while end and row[end - 1] == "":
        end -= 1
    return [_text(value).strip()[:longest] for value in row[:end]]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
