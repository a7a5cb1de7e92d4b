"""Results that are written as lines of text, such as "Elm Lark 6-2 Yew Wren"."""

import re
from dataclasses import replace

from ..tabular.grid import Grid, Row, whole_number
from ..tabular.headings import mostly
from .words import VERSUS

_FIGURES = r"(?P<x>\d{1,3}) ?[-–—:] ?(?P<y>\d{1,3})"
SCORE = re.compile(rf"'?\(?{_FIGURES}\)?")

_LONGEST_LINE = 250
_NAME = r"(?=[^\W\d_])(?:(?!\d ?[-–—:] ?\d).)+?"
_LABEL = r"(?:(?:\d{1,3}[.)]|[-*•]) |(?P<label>\w+ \d{1,3}): )?"
_LINES = [
    re.compile(rf"{_LABEL}(?P<a>{_NAME}){rest}\.?", re.I)
    for rest in (
        rf" {VERSUS} (?P<b>{_NAME})[,:]? \(?{_FIGURES}\)?",
        rf",? \(?{_FIGURES}\)?,? (?P<b>{_NAME})",
        rf":? \(?(?P<x>\d{{1,3}})\)?(?:,| {VERSUS})? (?P<b>{_NAME}):? \(?(?P<y>\d{{1,3}})\)?",
    )
]


def with_lines_split(grid: Grid) -> Grid:
    """The same grid, unless its rows are such lines. One that is none is left as one cell.

    >>> lines = ["1. Elm 6-2 Yew", "Elm v Yew: 6 - 2", "Board 3: Elm 6, Yew 2"]
    >>> [row.cells for row in with_lines_split(Grid(tuple(Row(1, (n,)) for n in lines))).rows]
    [('Elm', '6', '2', 'Yew'), ('Elm', '6', '2', 'Yew'), ('Elm', '6', '2', 'Yew', 'Board 3')]
    """
    top = grid.rows[:50]
    has_columns = mostly(any(whole_number(c) is not None for c in row.cells[1:]) for row in top)
    if has_columns or not any(_split(row).cells[1:] for row in top):
        return grid
    return replace(grid, rows=tuple(map(_split, grid.rows)))


def _split(row: Row) -> Row:
    line = ", ".join(filter(None, row.cells))
    for pattern in _LINES if len(line) <= _LONGEST_LINE else ():
        if (found := pattern.fullmatch(line)) and found["a"] != found["b"]:
            return Row(row.number, tuple(filter(None, found.group("a", "x", "y", "b", "label"))))
    return Row(row.number, (line,))
