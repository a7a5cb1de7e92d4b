"""Sorts a file's rows into its tournaments."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from django.utils.translation import gettext as _

from ...rules.names import LONGEST_NAME
from ...rules.refusals import Invalid, TooLarge
from ...services.importing.parsed_results import Problem
from ...services.importing.places.parsed import folded
from ..entry_lists.columns import is_family_name_first
from ..tabular.dates import DateReader
from ..tabular.grid import Row
from ..tabular.headings import IGNORED, Layout, heading_key, row_text
from .cells import size_named
from .columns import is_archive

MOST_TOURNAMENTS = 5000

Cells = dict[str, str]
_WHICH = ("date", "event", "division", "category")


@dataclass
class Findings:
    """A row that is `unusable` stops an import, but not of the archive, which is not the user's."""

    is_archive: bool
    problems: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)

    def unusable(self, row: int, cause: object) -> None:
        if self.is_archive:
            self.notes.append(Problem(row, f"{cause} " + _("It was left out.")))
        else:
            self.problems.append(Problem(row, str(cause)))


@dataclass
class Group:
    """One tournament's rows, by number. `tier_rows` are the archive's Power Pool rows."""

    date: date
    name: str
    category: str
    size_named: int | None
    rows: dict[int, Cells] = field(default_factory=dict)
    tier_rows: list[Cells] = field(default_factory=list)


def group_rows(layout: Layout, dates: DateReader, findings: Findings) -> list[Group]:
    groups: dict[tuple[date, str], Group] = {}
    known: dict[tuple[str, ...], Group | None] = {}
    for number, cells, is_place in _wanted(layout, findings):
        which = tuple(cells.get(role, "") for role in _WHICH)
        if which not in known:  # So a bad date is told once, and not for each of its rows.
            try:
                new = _group(dates, *which)
                known[which] = groups.setdefault((new.date, folded(new.name)), new)
            except Invalid as refusal:
                known[which] = None
                if dates.needs_order:
                    findings.problems.append(Problem(number, str(refusal)))
                else:
                    findings.unusable(number, refusal)
            if len(groups) > MOST_TOURNAMENTS:
                message = _("That is more than %(most)d tournaments.")
                raise TooLarge(message % {"most": MOST_TOURNAMENTS})
        if group := known[which]:
            if is_place:
                group.rows[number] = cells
            else:
                group.tier_rows.append(cells)
    return [group for group in groups.values() if group.rows]


def _group(dates: DateReader, day: str, event: str, division: str, category: str) -> Group:
    if not (day and event):
        raise Invalid(_("The date or the event is missing."))
    if f" {folded(division)}".endswith(f" {folded(category)}"):
        part = division
    else:
        part = f"{division} {category}".strip()
    name = f"{event} · {part}" if part else event
    if len(name) > 2 * LONGEST_NAME:
        message = _("“%(start)s…” is longer than %(most)d characters.")
        raise Invalid(message % {"start": name[:20], "most": 2 * LONGEST_NAME})
    return Group(dates.read(day), name, category, size_named(category) or size_named(division))


def _wanted(layout: Layout, findings: Findings) -> list[tuple[int, Cells, bool]]:
    """Each row that holds a place or a tier, and whether it is a place."""
    wanted = []
    above: Cells = {}
    first: dict[str, int] = {}
    counts: Counter[str] = Counter()
    is_surname_first = is_family_name_first(layout)
    for row in layout.body:
        cells = layout.values(row)
        if is_surname_first and "surname" in cells:
            cells["name"] = f"{cells.pop('surname')} {cells.get('name', '')}".strip()
        kind = _archive_kind(cells) if is_archive(layout) else _kind(layout, row, cells, findings)
        if kind and "inclusion" in layout.roles and folded(cells.get("inclusion", "")) != "public":
            kind = "private" if kind == "place" else ""
        if kind in ("place", "tier"):
            wanted.append((row.number, cells, kind == "place"))
            kind = "continued" if _continue(cells, above) else kind
            above = cells
        counts[kind] += 1
        first.setdefault(kind, row.number)
    for kind, note in (
        ("private", _("Places that are not marked Public were left out: %(count)d in all.")),
        ("continued", _("An empty date or event was taken from the row above: %(count)d in all.")),
    ):
        if counts[kind]:
            findings.notes.append(Problem(first[kind], note % {"count": counts[kind]}))
    return wanted


def _archive_kind(cells: Cells) -> str:
    if heading_key(cells.get("classification", "")) == "finalrank":
        return "place"
    return "tier" if heading_key(cells.get("stage", "")) == "powerpool" else ""


def _kind(layout: Layout, row: Row, cells: Cells, findings: Findings) -> str:
    is_sum = heading_key(row.cells[0]) in ("total", "totals", "sum") and "name" not in cells
    is_alone = sum(map(bool, row.cells)) == 1 and cells.keys().isdisjoint(("name", "place"))
    if is_sum or is_alone or row.cells[0].startswith("# "):
        note = _("“%(text)s” holds no result, and was left out.")
        findings.notes.append(Problem(row.number, note % {"text": row_text(row)[:60]}))
        return ""
    # A comma in a name that has no quotes would cut it short.
    is_too_long = layout.header and len(row.cells) > len(layout.header.cells)
    if is_too_long and layout.grid.separator and layout.roles[len(row.cells) - 1] == IGNORED:
        findings.unusable(row.number, _("This row has more cells than the header."))
        return ""
    return "place"


def _continue(cells: Cells, above: Cells) -> bool:
    """Fills in what merged cells leave empty: they give their text to the first row alone."""
    empty = [role for role in _WHICH[:2] if role not in cells]
    if not (empty and above) or any(cells[r] != above.get(r) for r in _WHICH[:2] if r in cells):
        return False
    for role in _WHICH if len(empty) == 2 and "division" not in cells else empty:
        if role in above:
            cells.setdefault(role, above[role])
    return True
