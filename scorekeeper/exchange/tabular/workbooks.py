"""Reads .xlsx, .xls and .ods workbooks as text, within limits."""

import io
import json
import subprocess
import zipfile

from django.utils.translation import gettext as _

from ...rules.refusals import Invalid, Refusal, TooLarge
from ..confined import run_confined
from . import workbook_process
from .workbook_process import Failure

MOST_UNPACKED_MEGABYTES = 100
_MOST_SECONDS = 60

_ZIP = b"PK\x03\x04"  # .xlsx and .ods
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # .xls, and .xlsx with a password


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def visible_sheets(data: bytes, longest_cell: int) -> dict[str, list[list[str]]]:
    """The rows of each, by the sheet's name. Empty rows are kept, so that rows can be numbered."""
    megabytes = _unpacked_size(data) / 2**20
    if megabytes > MOST_UNPACKED_MEGABYTES:
        message = _("That workbook unpacks to more than %(most)d MB.")
        raise TooLarge(message % {"most": MOST_UNPACKED_MEGABYTES})
    # Several times what a real sheet of that size needs.
    memory = 200 + int(40 * megabytes)
    try:
        done = run_confined(
            workbook_process.__name__,
            longest_cell,
            given=data,
            megabytes=memory,
            seconds=_MOST_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise _refusal(Failure.UNREADABLE) from error
    if done.returncode:
        raise _refusal(done.returncode)
    sheets: dict[str, list[list[str]]] = json.loads(done.stdout)
    return sheets


def _unpacked_size(data: bytes) -> int:
    if not data.startswith(_ZIP):
        return len(data)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            return sum(part.file_size for part in packed.infolist())
    except Exception as error:  # A damaged zip fails in many ways.
        raise _refusal(Failure.UNREADABLE) from error


def _refusal(exit_status: int) -> Refusal:
    match exit_status:
        case Failure.UNREADABLE:
            return Invalid(
                _("That is no workbook, or it is damaged or has a password. Save it as CSV.")
            )
        case Failure.NO_LIBRARY:
            return Invalid(_("Workbooks cannot be read on this computer. Save it as CSV."))
    return TooLarge(
        _("That workbook has cells too far apart, or is damaged. Copy its rows to a new one.")
    )
