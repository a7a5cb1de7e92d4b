"""Finds a grid's header, and says what each column holds."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _

from ...rules.names import search_key
from ...rules.refusals import Invalid
from .delimited import HEADER_DEPTH, HeaderTest
from .grid import Grid, Row

IGNORED = "-"


@dataclass(frozen=True)
class Layout:
    """`roles` has one for each column. `body` is the rows below the header, if there is one."""

    grid: Grid
    header: Row | None
    roles: tuple[str, ...]
    body: tuple[Row, ...]
    is_guess: bool = False  # whether the roles come from what is in the columns

    def index(self, role: str) -> int | None:
        return self.roles.index(role) if role in self.roles else None

    def values(self, row: Row) -> dict[str, str]:
        return {role: cell for role, cell in zip(self.roles, row.cells, strict=False) if cell}

    def title(self, index: int) -> str:
        """A column as a message names it: by its heading, or its number and first cell."""
        if self.header and self.header.cell(index):
            return f"“{self.header.cell(index)[:60]}”"
        first = next((row.cell(index) for row in self.body if row.cell(index)), "")
        return f"{index + 1} (“{first[:40]}”)" if first else ""

    def unread(self, unused: Collection[str] = ()) -> list[str]:
        """Names titles, repeats of the header, and each column with no role or an `unused` one."""
        above = [row for row in self.grid.rows if self.header and row.number < self.header.number]
        note = _("Row %(row)d: “%(text)s” is above the header, and was not read.")
        notes = [note % {"row": row.number, "text": row_text(row)[:60]} for row in above]
        same = [row for row in self.grid.rows if self.header and row.cells == self.header.cells]
        if again := ", ".join(str(row.number) for row in same[1:]):
            note = _("Rows that repeat the header were left out: %(rows)s.")
            notes.append(note % {"rows": again[:300]})
        titles = [self.title(n) for n, role in enumerate(self.roles) if role in (IGNORED, *unused)]
        if columns := ", ".join(filter(None, titles)):
            notes.append(_("Columns not read: %(columns)s.") % {"columns": columns})
        return notes


class UnclearColumns(Invalid):
    """Says what is needed and what was seen. The layout is for a preview to offer."""

    def __init__(self, need: str, layout: Layout) -> None:
        titles = ", ".join(filter(None, map(layout.title, range(len(layout.roles)))))
        seen = _("The columns are: %(columns)s. Say what each one holds.") % {"columns": titles}
        super().__init__(f"{need} {seen}")
        self.layout = layout


def row_text(row: Row) -> str:
    return " ".join(filter(None, row.cells))


def mostly(answers: Iterable[object]) -> bool:
    listed = list(map(bool, answers))
    return 2 * sum(listed) > len(listed)


@lru_cache(maxsize=4096)
def heading_key(text: str) -> str:
    """
    >>> heading_key(" Teléfono_A: "), heading_key("1. Jokalaria (izena)"), heading_key("20's A")
    ('telefonoa', '1jokalariaizena', '20sa')
    """
    return re.sub(r"[\W_]+", "", search_key(text[:200]))


def spellings(words: Mapping[str, str]) -> dict[str, str]:
    """Turns {role: its headings, separated by commas} into {heading's key: role}."""
    return {heading_key(word): role for role, text in words.items() for word in text.split(",")}


def find_header(
    grid: Grid, test: HeaderTest, stands_out: Callable[[Row, Sequence[Row]], bool]
) -> Row | None:
    """The row near the top with the most headings. Whatever is above it is a title.

    If no heading is known, it is the first row of several cells, if that `stands_out`.
    """
    if grid.header is not None:
        given = next((row for row in grid.rows if row.number == grid.header), None)
        if grid.header and given is None:
            raise Invalid(_("Row %(row)d is empty, so it is no header.") % {"row": grid.header})
        return given
    best = max(grid.rows[:HEADER_DEPTH], key=lambda row: test(row.cells))
    if test(best.cells):
        return best
    wide = [row for row in grid.rows[:100] if sum(map(bool, row.cells)) > 1]
    return wide[0] if wide[1:] and stands_out(wide[0], wide[1:]) else None


def rows_below(grid: Grid, header: Row | None) -> tuple[Row, ...]:
    """Without any repeats of the header, or rules drawn under it."""
    below = [row for row in grid.rows if header is None or row.number > header.number]
    return tuple(
        row
        for row in below
        if not re.fullmatch(r"[-=_:+| ]{3,}", "".join(row.cells))
        and not (header and row.cells == header.cells)
    )


def width(rows: Sequence[Row]) -> int:
    return max((len(row.cells) for row in rows), default=0)


def chosen_roles(given: Sequence[str], known: Sequence[str], count: int) -> tuple[str, ...]:
    """The roles that a user gave, checked, and one for each column."""
    roles = [role.strip().lower() or IGNORED for role in given]
    for role in roles:
        if role != IGNORED and role not in known:
            raise Invalid(
                _("“%(role)s” is not a column. Use - or one of: %(roles)s.")
                % {"role": role[:40], "roles": ", ".join(known)}
            )
        if role != IGNORED and roles.count(role) > 1:
            raise Invalid(_("Two columns are both given as %(role)s.") % {"role": role})
    return (*roles, *[IGNORED] * count)[:count]
