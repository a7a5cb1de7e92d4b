"""Reads .xlsx workbooks as text, within limits."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.utils.translation import gettext as _

from ...rules.refusals import Invalid, Refusal, TooLarge

MOST_UNPACKED_MEGABYTES = 100

Sheets = dict[str, Callable[[], Iterator[list[str]]]]


def is_workbook(data: bytes) -> bool:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Invalid(_("That is an old .xls file, or has a password. Save it as .xlsx or CSV."))
    return data.startswith(b"PK\x03\x04")


@contextmanager
def opened(data: bytes) -> Iterator[Sheets]:
    """The visible sheets by name. Each gives its rows afresh whenever it is called."""
    import openpyxl

    try:
        _check_unpacked_size(data)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            with closing(book):
                visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
                yield {sheet.title: _reader(sheet) for sheet in visible}
    except Refusal:
        raise
    except Exception as error:  # The zip, XML and workbook layers each fail in many ways.
        message = _("That is not an .xlsx workbook, or it is damaged. Save it as .xlsx or CSV.")
        raise Invalid(message) from error


def _check_unpacked_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        if sum(part.file_size for part in packed.infolist()) > MOST_UNPACKED_MEGABYTES * 2**20:
            raise TooLarge(
                _("That workbook unpacks to more than %(most)d MB.")
                % {"most": MOST_UNPACKED_MEGABYTES}
            )


def _reader(sheet: Any) -> Callable[[], Iterator[list[str]]]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    return lambda: ([_text(value) for value in row] for row in sheet.iter_rows(values_only=True))


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else str(value)
