"""What the columns of a results file hold: by their headings, or else by what is in them."""

import re
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from ..tabular.grid import Grid, Row, whole_number
from ..tabular.headings import (
    IGNORED,
    Layout,
    UnclearColumns,
    chosen_roles,
    find_header,
    mostly,
    rows_below,
    width,
)
from .headings import count_headings, has_figures, roles_by_headings
from .roles import FIGURES, READ_ROLES, USUAL
from .score_lines import LINE_ROLES, SCORE, with_lines_split
from .words import VERSUS

# With no header. A is a name, 9 a number, and S a score such as 6-2.
_SHAPES = {
    "AA99": "side_a side_b points_a points_b",
    "A9A9": "side_a points_a side_b points_b",
    "A99A": "side_a points_a points_b side_b",
    "AAS": "side_a side_b points",
    "ASA": "side_a points side_b",
    "AA9AA9": "side_a partner_a points_a side_b partner_b points_b",
    "AA99AA": "side_a partner_a points_a points_b side_b partner_b",
    "AASAA": "side_a partner_a points side_b partner_b",
}


def lay_out(grid: Grid, given: Sequence[str]) -> tuple[Layout, list[str]]:
    """With a note of each thing that was guessed or passed over."""
    header = find_header(grid, count_headings, _stands_out)
    # A split line has its score second, so one given further on is in the file's own columns.
    has_own_columns = re.search("(?i)points|total", "".join(given[2:]))
    if header is None and not has_own_columns and grid is not (split := with_lines_split(grid)):
        grid, guessed = split, list(LINE_ROLES)
    else:
        guessed = []
    body, notes = rows_below(grid, header), list[str]()
    count = width([*body, *([header] if header else [])])
    if given:
        roles = list(chosen_roles(given, READ_ROLES, count))
    elif header:
        roles = roles_by_headings(header, body, count)
        if _is_round_a_slot(roles, body):
            roles[roles.index("round")] = "slot"
            notes.append(_("Each row is a whole game, so its round was read as the slot."))
    else:
        roles = list(chosen_roles(guessed or _by_position(body), READ_ROLES, count))
        if set(roles) - {IGNORED}:
            note = _("There is no header, so the columns are a guess: %(columns)s.")
            notes.append(note % {"columns": ", ".join(roles)})
    layout = Layout(grid, header, tuple(roles), body, is_guess=not (given or header))
    if {"side_a", "partner_a"} <= set(roles):
        one, other = (layout.title(roles.index(role)) for role in ("side_a", "partner_a"))
        note = _("The columns %(one)s and %(other)s were read as partners.")
        notes.append(note % {"one": one, "other": other})
    return layout, notes + (layout.unread() if set(roles) - {IGNORED} else [])


def check_columns(layout: Layout) -> None:
    roles = set(layout.roles)
    roles |= {f"{kind}_{side}" for kind in roles.intersection(FIGURES) for side in "ab"}
    kinds = {role[:-2] for role in roles if role[:-2] in (*FIGURES, "partner")}
    needed = {"side", *kinds, *(() if "total" in kinds else ["points"])}
    missing = {f"{name}_{side}" for name in needed for side in "ab"} - roles
    is_halved = has_one_score(layout) and roles & {"side_b", "game", "match", "board"}
    if missing and not (is_halved and all(role.endswith("_b") for role in missing)):
        raise missing_columns(layout, missing)


def has_one_score(layout: Layout) -> bool:
    """As with one row for each player, where the opponent's row has the other."""
    return not any(role in layout.roles for kind in FIGURES for role in (kind, f"{kind}_b"))


def missing_columns(layout: Layout, roles: Iterable[str]) -> UnclearColumns:
    need = _("Columns are missing: %(columns)s.") % {"columns": ", ".join(sorted(roles))}
    return UnclearColumns(need, layout)


def _stands_out(row: Row, rest: Sequence[Row]) -> bool:
    """A header has words over the figures."""
    figures = [n for n in range(width(rest)) if mostly(has_figures(each.cell(n)) for each in rest)]
    return any(map(row.cell, figures)) and not any(map(has_figures, row.cells))


def _is_round_a_slot(roles: Sequence[str], body: Sequence[Row]) -> bool:
    """A round pays two points at most, though a match's board totals may be headed Points."""
    if "round" not in roles or "slot" in roles:
        return False
    rows = [dict(zip(roles, row.cells, strict=False)) for row in body]
    rows = [cells for cells in rows if cells.get("round") and cells.get("side_a")]
    meetings = {(cells["side_a"], cells.get("side_b")) for cells in rows}
    points = [
        " ".join(c.get(role, "") for role in ("points", "points_a", "points_b")) for c in rows
    ]
    scores = [list(map(int, found)) for text in points if (found := re.findall(r"\d{1,3}", text))]
    may_be_totals = len(meetings) < len(rows) and not any(n % 5 for score in scores for n in score)
    return mostly(max(score) > 2 for score in scores) and not may_be_totals


def _by_position(body: Sequence[Row]) -> Sequence[str]:
    """The usual columns, with or without the first four and the last two, or one of the shapes."""
    row = max(body[:50], key=lambda row: len(row.cells), default=Row(0, ()))
    shape = "".join(map(_shape, row.cells))
    if found := re.fullmatch(r"(..[9_]{2})?AA[9_]{3}([9_]{2})?", shape):
        return USUAL if found[1] else USUAL[4:]
    shape = re.sub(r"^[9_]+", lambda start: "_" * len(start[0]), shape)
    roles = iter(_SHAPES.get(shape.replace("_", ""), "").split())
    return [IGNORED if letter == "_" else next(roles, IGNORED) for letter in shape]


def _shape(cell: str) -> str:
    if not cell or re.fullmatch(VERSUS, cell, re.I):
        return "_"
    return "S" if SCORE.fullmatch(cell) else "A" if whole_number(cell) is None else "9"
