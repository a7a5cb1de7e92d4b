"""The apostrophe that keeps a spreadsheet from taking text for a formula.

A spreadsheet splits a CSV file at its own country's separator, whatever the quotes say. So a cell
may begin not only where the text does, but after any separator within it.
"""

import re

_CELL_START = r"(^|[;|\t\r\n])"
_FORMULA = r"""(?=[\s"']*[-=+@\uff0d\uff1d\uff0b\uff20])"""  # the signs, and their full-width forms
_UNGUARDED = re.compile(_CELL_START + _FORMULA)
_GUARDED = re.compile(f"{_CELL_START}'{_FORMULA}")


def guarded(text: str) -> str:
    """For CSV.

    >>> guarded("=1;+2;Jean-Luc")
    "'=1;'+2;Jean-Luc"
    """
    return _UNGUARDED.sub(r"\1'", text)


def with_own_apostrophes_kept(text: str) -> str:
    """For a workbook, whose cells need no guard but are read back through `unguarded` too."""
    return _GUARDED.sub(r"\1''", text)


def unguarded(text: str) -> str:
    return _GUARDED.sub(r"\1", text)
