"""Results that are written as lines of text, such as "Elm Lark 6-2 Yew Wren"."""

import re
from dataclasses import replace

from ..tabular.grid import Grid, Row, whole_number
from ..tabular.headings import mostly
from .words import AGAINST, FINAL, NUMBERED, UNPLAYED, VERSUS, WINS

_FIGURES = r"(?P<x>\d{1,3}) ?[-–—:] ?(?P<y>\d{1,3})"
SCORE = re.compile(rf"'?\(?{_FIGURES}\)?")

_LONGEST_LINE = 250
_NAME = r"(?=[^\W\d_])(?:(?!\d ?[-–—:] ?\d).)+?"
_PLACE = rf"(?:{NUMBERED}) ?\d{{1,3}}"
_LABEL = (
    rf"(?:(?:\d{{1,3}}[.)/]|[-*•]) )?"
    rf"(?P<label>[^:]+: |(?:{_PLACE}[.,)]? (?:[-–—] )?)+|{FINAL} [-–—] )?"
)
_ASIDE = re.compile(
    rf" ?\((?:\d[^()]*|[a-z]+[ \d][^()A-ZÀ-Þ]*|[a-z]{{4,}} [a-z][^()]*"
    rf"|(?i:{_PLACE}\b[^()]*|{FINAL}|{UNPLAYED}))\)"
    # A label at the end. One as short as "B2" may be part of a name, unless it is set off.
    rf"|(?:,| [-–—]|(?<=\d)|(?= [^\W\d]{{3}}))(?i: {_PLACE},?)+\.?$"
)
LINE_ROLES = ("side_a", "points", "side_b", "winner")
_LINES = [
    re.compile(rf"{_LABEL}(?P<a>{_NAME}){rest}\.?", re.I)
    for rest in (
        rf" {VERSUS} (?P<b>{_NAME})[,:]? \(?{_FIGURES}\)?",
        *(
            rf" (?P<beat>{wins}) {_FIGURES} (?:{AGAINST}|{over}) (?P<b>{_NAME})"
            for wins, over in WINS.items()
        ),
        rf",? \(?{_FIGURES}\)?,? (?:(?:{AGAINST}|over) )?(?P<b>{_NAME})",
        rf":? \(?(?P<x>\d{{1,3}})\)?(?:,| {VERSUS})? (?P<b>{_NAME}):? \(?(?P<y>\d{{1,3}})\)?",
    )
]


def with_lines_split(grid: Grid) -> Grid:
    """The same grid, unless its rows are such lines. One that is none is left as one cell.

    >>> lines = ["1. Elm 6-2 Yew", "Elm beat Yew: 6 - 2", "Board 3: Elm 6, Yew 2"]
    >>> [row.cells for row in with_lines_split(Grid(tuple(Row(1, (n,)) for n in lines))).rows]
    [('Elm', '6-2', 'Yew'), ('Elm', '6-2', 'Yew', 'Elm'), ('Elm', '6-2', 'Yew', '', 'Board 3')]
    """
    top = grid.rows[:50]
    has_columns = mostly(any(whole_number(c) is not None for c in row.cells[1:]) for row in top)
    if has_columns or not any(_split(row, grid.is_spaced).cells[1:] for row in top):
        return grid
    return replace(grid, rows=tuple(_split(row, grid.is_spaced) for row in grid.rows))


def _are_names(a: str, b: str, has_cells: bool) -> bool:
    """In "Elm Lark lost", the last word is no part of the name, and may turn the score round."""
    if has_cells and ", " in a + b:
        return False  # No name runs on into the next cell.
    is_lopsided = bool(re.search(f" {VERSUS} ", a)) != bool(re.search(f" {VERSUS} ", b))
    if is_lopsided or re.search(f" (?:{AGAINST}) ", a):
        return False  # Both sides stand before the score, and something else after it.
    ends = [name.split()[-1] for name in (a, b) if name[0].isupper()]
    return a != b and not any(end[0].isalpha() and end.islower() for end in ends)


def _split(row: Row, is_typed: bool) -> Row:
    """Into `LINE_ROLES`, and then whatever else the line says."""
    line = ", ".join(filter(None, row.cells))
    has_cells = bool((row.cells[1:] and not is_typed) or re.search(f", {_FIGURES},", line))
    asides = _ASIDE.findall(line[:_LONGEST_LINE])
    if len(asides) == 1 and asides[0].strip(" ()").isdigit():
        asides = []  # It tells namesakes apart, as in "Elm Lark (2)".
    readings = [(_ASIDE.sub("", line), asides)] if asides else []
    for text, unread in [*readings, (line, [])] if len(line) <= _LONGEST_LINE else ():
        for pattern in _LINES:
            if (found := pattern.fullmatch(text)) and _are_names(found["a"], found["b"], has_cells):
                winner = found["a"] if found.groupdict().get("beat") else ""
                rest = "".join([found["label"] or "", *unread]).strip(" ,:-–—")
                cells = (found["a"], f"{found['x']}-{found['y']}", found["b"], winner, rest)
                return Row(row.number, cells[: 5 if rest else 4 if winner else 3])
    return Row(row.number, (line,))
