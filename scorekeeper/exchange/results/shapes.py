"""Turns the rows of a score sheet, however it is kept, into those of a results file."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _

from ...rules.refusals import Invalid
from ...services.entrants.written_names import is_bye, is_nobody
from ...services.importing.parsed_results import Problem
from ..tabular.grid import whole_number
from ..tabular.headings import Layout
from .columns import has_one_score, missing_columns
from .headings import heading_of
from .roles import FIGURES
from .rows import NOT_GIVEN, key_of
from .score_lines import SCORE

Cells = dict[str, str]
Numbered = tuple[int, Cells]

_MATCH_LABELS = ("stage", "pool", "slot", "board", "game", "match", "round")
_FIGURE_ROLES = [f"{kind}_{side}" for kind in FIGURES for side in "ab"]


def in_usual_columns(cells: Cells) -> Cells:
    """A pair has one cell, a score has two, and a bye is side b."""
    for side in "ab":
        names = [cells.pop(f"{part}_{side}", "") for part in ("side", "partner")]
        if name := " / ".join(filter(None, names)):
            cells[f"side_{side}"] = names[0] if is_bye(names[0]) else name
    for kind in FIGURES:
        text = cells.pop(kind, "")
        if found := SCORE.fullmatch(text):
            figures = [found["x"], found["y"]]
            winner = key_of(cells.get("winner", ""))
            if (
                kind != "twenties"
                and "round" not in cells
                and winner == key_of(cells.get("side_b", "-"))
            ):
                figures.sort(key=int)  # Beside the winner's name, theirs may be written first.
            cells[f"{kind}_a"], cells[f"{kind}_b"] = figures
        elif text and text.lower() not in NOT_GIVEN and not is_bye(text):
            cause = _("“%(text)s” is not a score such as 6-2. Has a spreadsheet made a date of it?")
            raise Invalid(cause % {"text": text[:40]})
    if is_bye(cells.get("side_a", "")) and not is_bye(cells.get("side_b", "bye")):
        cells = _swapped(cells) | ({"winner": "a"} if cells.get("winner") == "b" else {})
    if is_bye(cells.get("side_b", "")):
        cells = {f"{kind}_b": "0" for kind in FIGURES if f"{kind}_a" in cells} | cells
    return cells


def check_winner(layout: Layout, cells: Cells) -> None:
    """Where a side's column is headed Winner, that side cannot have lost."""
    for side, other in ("ab", "ba") if "round" not in cells else ():
        heading = layout.header.cell(layout.index(f"side_{side}")) if layout.header else ""
        own, theirs = (whole_number(cells.get(f"points_{each}", "")) or 0 for each in (side, other))
        if heading_of(heading).whose == "winner" and own < theirs:
            raise Invalid(_("The winner has the lower score."))


def has_a_side_to_come(cells: Cells) -> bool:
    """Such as "TBD", or a bye against nobody. Such a row can have no score."""
    a, b = (cells.get(f"side_{side}", "") for side in "ab")
    nobody = next((name for name in (a, b) if name and is_nobody(name) and not is_bye(name)), "")
    if nobody and any(whole_number(cells.get(role, "")) for role in _FIGURE_ROLES):
        raise Invalid(_("“%(text)s” is nobody, but the row has a score.") % {"text": nobody})
    return bool(nobody) or is_bye(a)


def _swapped(cells: Cells) -> Cells:
    other = {"_a": "_b", "_b": "_a"}
    return {role[:-2] + other.get(role[-2:], role[-2:]): text for role, text in cells.items()}


def one_row_a_game(layout: Layout, rows: list[Numbered], problems: list[Problem]) -> list[Numbered]:
    """Where each player has a row, joins it with their opponent's."""
    is_halved = has_one_score(layout)
    headings = layout.header.cells if layout.header else ()
    if not is_halved and not any(heading_of(text).whose == "opponent" for text in headings):
        return rows
    games = defaultdict(list)
    for number, cells in rows:
        sides = [key_of(cells.get(f"side_{side}", "")) for side in "ab"]
        between = frozenset(sides if "side_b" in layout.roles else ())
        games[between, *(cells.get(label) for label in _MATCH_LABELS)].append((number, cells))
    joined, unpaired = [], []
    for own in games.values():
        is_clear = "side_b" in layout.roles or len(own) == 2
        pairs, left = _paired(own) if is_clear else ([], own)
        joined += pairs
        for number, cells in left:
            is_scored = any(f"{kind}_a" in cells for kind in FIGURES)
            if is_halved and is_scored and not is_bye(cells.get("side_b", "")):
                unpaired.append(number)
            else:
                joined.append((number, cells))
    if unpaired and not joined:
        needed = {f"{role[:-2]}_b" for role in layout.roles if role.endswith("_a")}
        raise missing_columns(layout, needed.difference(layout.roles))
    cause = _("No one other row has the opponent's score in this game.")
    problems += [Problem(number, cause) for number in unpaired]
    return sorted(joined, key=lambda row: row[0])


def _paired(rows: Sequence[Numbered]) -> tuple[list[Numbered], list[Numbered]]:
    """The first row of one player goes with the first of the other, and so on."""
    pairs: list[Numbered] = []
    left: list[Numbered] = []
    for number, cells in rows:
        if left and key_of(left[0][1].get("side_a", "")) != key_of(cells.get("side_a", "")):
            first, earlier = left.pop(0)
            theirs = _swapped(cells)
            figures = [role for role in theirs.keys() & earlier.keys() if role in _FIGURE_ROLES]
            if all(theirs[role] == earlier[role] for role in figures):
                pairs.append((first, theirs | earlier))
            else:
                pairs += [(first, earlier), (number, cells)]
        else:
            left.append((number, cells))
    return pairs, left
