"""Tells a bye or a side that is still to come from a player with such a name, as Na or Bye."""

from collections.abc import Collection, Iterable

from django.utils.translation import gettext as _

from ...services.entrants.written_names import is_bye, is_nobody
from ...services.importing.parsed_results import Problem
from ..tabular.grid import whole_number
from ..tabular.headings import Layout
from .rows import key_of
from .score_lines import SCORE


def real_names(layout: Layout, entered: Iterable[str], notes: list[Problem]) -> set[str]:
    """The keys of the words for nobody that are entrants, or that play as only somebody can."""
    real = {key_of(name) for name in entered if is_nobody(name)}
    roles = [role for role in layout.roles if role[:-2] in ("side", "partner")]
    for role, index in zip(roles, map(layout.index, roles), strict=True):
        odd = {name for name in {row.cell(index) for row in layout.body} if is_nobody(name)}
        for row in layout.body if any(odd) else ():
            name = row.cell(index)
            if name not in odd or key_of(name) in real or not name.replace(" ", "").isalpha():
                continue
            cells = layout.values(row)
            if not _has_points(cells, role[-1] if is_bye(name) else "ab"):
                continue
            if is_bye(name) and (not name.istitle() or (role, name) == ("side_b", "Bye")):
                note = _("“%(text)s” was read as a bye, though it has points.")
            elif name.istitle():
                real.add(key_of(name))
                note = _("“%(text)s” was read as a name. Is it one?")
            else:
                continue
            notes.append(Problem(row.number, note % {"text": name}))
    return real


def holds_a_place(name: str, real: Collection[str]) -> bool:
    return bool(name) and is_nobody(name) and key_of(name) not in real


def _has_points(cells: dict[str, str], sides: str) -> bool:
    """For one of `sides`. A bye's 8-0 in one cell may be written either way round."""
    for kind in ("points", "total"):
        found = SCORE.fullmatch(cells.get(kind, ""))
        if found and (any if sides == "ab" else all)(map(int, found.group("x", "y"))):
            return True
        if any(whole_number(cells.get(f"{kind}_{side}", "")) for side in sides):
            return True
    return False
