"""Finds a grid's header, and says what each column holds."""

import re
from collections.abc import Mapping, Sequence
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

    def index(self, role: str) -> int | None:
        return self.roles.index(role) if role in self.roles else None

    def values(self, row: Row) -> dict[str, str]:
        return {role: cell for role, cell in zip(self.roles, row.cells, strict=False) if cell}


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


def find_header(grid: Grid, test: HeaderTest) -> Row | None:
    """The row near the top with the most headings. Whatever is above it is a title."""
    best = max(grid.rows[:HEADER_DEPTH], key=lambda row: test(row.cells))
    return best if test(best.cells) else None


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
