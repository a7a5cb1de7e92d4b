"""Says what each column of a places file holds."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ..tabular.grid import Source, read_grid
from ..tabular.headings import (
    IGNORED,
    Layout,
    UnclearColumns,
    chosen_roles,
    find_header,
    heading_key,
    rows_below,
    width,
)
from .words import HEADINGS, TEAM

MOST_ROWS = 100_000

ROLES = {
    "date": gettext_lazy("Date"),
    "event": gettext_lazy("Event"),
    "division": gettext_lazy("Division"),
    "category": gettext_lazy("Category"),
    "pool": gettext_lazy("Pool"),
    "place": gettext_lazy("Place"),
    "name": gettext_lazy("Name"),
    "surname": gettext_lazy("Surname"),
    "partner": gettext_lazy("Partner"),
    # As the archive heads them, in any language.
    "inclusion": "Inclusion",
    "classification": "Classification",
    "stage": "Stage",
}
NEEDED = ("date", "event", "place", "name")


def lay_out_places(source: Source, given: Sequence[str] = ()) -> tuple[Layout, list[str]]:
    grid = read_grid(source, _count_headings, MOST_ROWS)
    header = find_header(grid, _count_headings, lambda row, _below: any(_known(row.cells)))
    count = width(grid.rows)
    roles = chosen_roles(given or (_roles(header.cells) if header else ()), list(ROLES), count)
    layout = Layout(grid, header, roles, rows_below(grid, header))
    if is_archive(layout):
        # Its other sheets and columns are known to hold no places.
        return layout, [] if grid.sheet else list(grid.notes)
    return layout, [*grid.notes, *layout.unread(unused=["stage"])]


def is_archive(layout: Layout) -> bool:
    return {"classification", "stage"} <= set(layout.roles)


def check_columns(layout: Layout) -> None:
    if missing := [role for role in NEEDED if role not in layout.roles]:
        need = _("A places file needs these columns too: %(roles)s.")
        raise UnclearColumns(need % {"roles": ", ".join(missing)}, layout)


def _known(cells: Sequence[str]) -> list[str]:
    """A heading may explain itself in brackets, as in "Date (YYYY-MM-DD)"."""
    return [HEADINGS.get(heading_key(cell.split("(")[0]), "") for cell in cells]


def _roles(cells: Sequence[str]) -> list[str]:
    known = _known(cells)
    if "opponent" in map(heading_key, cells):  # In a sheet of matches, a position is a seat.
        known = ["" if role == "place" else role for role in known]
    if "name" not in known:
        known = ["name" if heading_key(c) in TEAM else r for c, r in zip(cells, known, strict=True)]
    if "place" not in known:
        known = ["place" if c == "#" else r for c, r in zip(cells, known, strict=True)]
    return [role if role and role not in known[:n] else IGNORED for n, role in enumerate(known)]


def _count_headings(cells: Sequence[str]) -> int:
    """Strict, so that a workbook's sheet of matches or of rankings is passed over."""
    roles = set(_roles(cells)) - {IGNORED}
    return len(roles) if "place" in roles and len(roles.intersection(NEEDED)) > 2 else 0
