"""Turns the rows of a score sheet, however it is kept, into those of a results file."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from django.utils.translation import gettext as _

from ...rules.refusals import Invalid
from ...rules.sides import Pair, leader
from ...services.entrants.written_names import is_bye, lineup_key, split_pair
from ...services.importing.parsed_results import Problem
from ..tabular.grid import whole_number
from ..tabular.headings import IGNORED, Layout, heading_key
from .columns import has_one_score, missing_columns
from .grouping import Findings
from .headings import heading_of, other_side
from .placeholders import holds_a_place
from .roles import FIGURES
from .rows import HAS_BYE, NOT_GIVEN, key_of
from .score_lines import SCORE
from .words import WHEN

Cells = dict[str, str]
Numbered = tuple[int, Cells]

_SHARED_LABELS = ("stage", "pool", "board", "round")
# Each player may count their own games, so after a sit-out two number theirs differently.
_OWN_NUMBERS = ("slot", "match", "game")
_FIGURE_ROLES = {f"{kind}_{side}" for kind in FIGURES for side in "ab"}


def in_usual_columns(cells: Cells, real: Collection[str]) -> Cells:
    """A pair has one cell, a score has two, and a bye is side b. `real` is from `real_names`."""
    for side in "ab":
        name, partner = (cells.pop(f"{part}_{side}", "") for part in ("side", "partner"))
        is_alone = partner.lower() in NOT_GIVEN and key_of(partner) not in real
        if names := list(filter(None, [name, "" if is_alone else partner])):
            nobody = next((name for name in names if holds_a_place(name, real)), "")
            cells[f"side_{side}"] = nobody or " / ".join(names)
    in_one_cell = [kind for kind in ("points", "total") if kind in cells]
    _split_scores(cells)
    a, b = (cells.get(f"side_{side}", "") for side in "ab")
    if is_bye(a) and holds_a_place(a, real) and b and not is_bye(b):
        cells = _swapped(cells) | ({"winner": "a"} if cells.get("winner") == "b" else {})
    b = cells.get("side_b", "")
    # Even where somebody is called Bye, a win against nil is a bye.
    if is_bye(b) and (holds_a_place(b, real) or (key_of(b) == "bye" and not _score(cells, "b"))):
        cells = {f"{kind}_b": "0" for kind in FIGURES if f"{kind}_a" in cells} | cells
        cells[HAS_BYE] = b
        for kind in in_one_cell if not _score(cells, "a") else ():  # "8-0", whichever is first
            cells[f"{kind}_a"], cells[f"{kind}_b"] = cells.get(f"{kind}_b", "0"), "0"
    return cells


def _split_scores(cells: Cells) -> None:
    """Beside a winner's name, their figure may be written first, so the name must be plain."""
    is_in_one_cell = False
    scores = {}
    for kind in FIGURES:
        text = cells.pop(kind, "")
        if found := SCORE.fullmatch(text):
            scores[kind] = cells[f"{kind}_a"], cells[f"{kind}_b"] = found["x"], found["y"]
            is_in_one_cell |= kind != "twenties"
        elif text and text.lower() not in NOT_GIVEN and not is_bye(text):
            cause = _("“%(text)s” is not a score such as 6-2. Has a spreadsheet made a date of it?")
            raise Invalid(cause % {"text": text[:40]})
    if is_in_one_cell and (doubt := doubt_of_winner(cells)):
        if _winning_side(cells) != "b":
            raise Invalid(doubt)
        for kind, (x, y) in scores.items():
            cells[f"{kind}_a"], cells[f"{kind}_b"] = y, x


def doubt_of_winner(cells: Cells) -> str:
    """Why the winner that a whole game names is not the side that is ahead, if so."""
    if "winner" not in cells or cells.keys() & {"round", "outcome", HAS_BYE}:
        return ""
    ahead, winner = leader(Pair(_score(cells, "a"), _score(cells, "b"))), _winning_side(cells)
    if ahead in (None, winner) or (not winner and cells["winner"].lower() in NOT_GIVEN):
        return ""
    if winner:
        return _("The winner has the lower score.")
    cause = _("The winner “%(text)s” is neither side. Write the name as it is in that row.")
    return cause % {"text": cells["winner"][:60]}


def _winning_side(cells: Cells) -> str:
    """By its name, or by its letter if that cannot be the other side's initial."""
    winner = cells["winner"]
    names = {side: cells.get(f"side_{side}", "") for side in "ab"}
    for side, name in names.items():
        if lineup_key(split_pair(name)) == lineup_key(split_pair(winner)):
            return side
    letter = key_of(winner)
    other = {"a": names["b"], "b": names["a"]}.get(letter)
    return letter if other is not None and not key_of(other).startswith(letter) else ""


def _score(cells: Cells, side: str) -> int:
    return whole_number(cells.get(f"points_{side}") or cells.get(f"total_{side}", "")) or 0


def with_winners_letter(layout: Layout, cells: Cells) -> Cells:
    """A letter goes by the headings, even where the column headed B is read as side a."""
    heading = layout.header.cell(layout.index("side_a")) if layout.header else ""
    is_turned = heading_key(heading).endswith("b") and heading_of(heading).whose == "b"
    if is_turned and (letter := key_of(cells.get("winner", ""))) in {"a", "b"} - _between(cells):
        return cells | {"winner": "b" if letter == "a" else "a"}
    return cells


def check_winner(layout: Layout, cells: Cells) -> None:
    """Where a side's column is headed Winner, that side cannot have lost."""
    for side, other in ("ab", "ba") if "round" not in cells else ():
        heading = layout.header.cell(layout.index(f"side_{side}")) if layout.header else ""
        if heading_of(heading).whose == "winner" and _score(cells, side) < _score(cells, other):
            raise Invalid(_("The winner has the lower score."))


def has_a_side_to_come(cells: Cells, real: Collection[str]) -> bool:
    """Such as "TBD", or a bye against nobody. Such a row can have no score."""
    a, b = (cells.get(f"side_{side}", "") for side in "ab")
    nobody = next((name for name in (a, b) if holds_a_place(name, real) and not is_bye(name)), "")
    if nobody and any(whole_number(cells.get(role, "")) for role in _FIGURE_ROLES):
        raise Invalid(_("“%(text)s” is nobody, but the row has a score.") % {"text": nobody})
    return bool(nobody) or (is_bye(a) and holds_a_place(a, real))


def _swapped(cells: Cells) -> Cells:
    return {other_side(role): text for role, text in cells.items()}


def one_row_a_game(layout: Layout, rows: list[Numbered], findings: Findings) -> list[Numbered]:
    """Where each player has a row, joins it with their opponent's."""
    is_halved = has_one_score(layout)
    headings = layout.header.cells if layout.header else ()
    read = [text for text, role in zip(headings, layout.roles, strict=False) if role != IGNORED]
    if not is_halved and not any(heading_of(text).whose == "opponent" for text in read):
        return rows
    dated = [index for index, text in enumerate(headings) if heading_key(text) in WHEN]
    dates = {row.number: tuple(map(row.cell, dated)) for row in layout.body}
    joined, left = _joined(layout, rows, dates, (*_SHARED_LABELS, *_OWN_NUMBERS))
    scored = [row for row in left if _is_scored(row[1])]
    if not is_halved:
        more, odd = _joined(layout, scored, dates, _SHARED_LABELS)
        # Where only two players' rows mirror each other, other numbers mean a rematch.
        if more and len({_between(cells) for _number, cells in joined + more}) > 1:
            joined, left = joined + more, odd + [row for row in left if not _is_scored(row[1])]
            joined, left = _without_slots(joined), _without_slots(left)
        # With both scores in each row, a few rows that mirror others are rematches.
        if 4 * len(joined) <= sum(HAS_BYE not in cells for _number, cells in rows):
            return rows
        note = _("From here on, a game that stands once for each of its players counts once.")
        findings.notes.append(Problem(rows[0][0], note))
        note = _("The opponent has no row with the same result, so this is a game of its own.")
        findings.notes += [Problem(n, note) for n, c in left if "side_b" in c and HAS_BYE not in c]
    unpaired = {number for number, cells in scored if is_halved and HAS_BYE not in cells}
    joined += [row for row in left if row[0] not in unpaired]
    if unpaired and not joined:
        needed = {f"{role[:-2]}_b" for role in layout.roles if role.endswith("_a")}
        raise missing_columns(layout, needed.difference(layout.roles))
    cause = _("No one other row has the opponent's score in this game.")
    findings.problems += [Problem(number, cause) for number in sorted(unpaired)]
    return sorted(joined, key=lambda row: row[0])


def _is_scored(cells: Cells) -> bool:
    return any(f"{kind}_a" in cells for kind in FIGURES)


def _between(cells: Cells) -> frozenset[str]:
    return frozenset(_side_key(cells, side) for side in "ab")


def _side_key(cells: Cells, side: str) -> str:
    """A pair is the same whichever partner is written first."""
    return "/".join(sorted(map(key_of, split_pair(cells.get(f"side_{side}", "")))))


def _without_slots(rows: list[Numbered]) -> list[Numbered]:
    return [(n, {role: cells[role] for role in cells if role != "slot"}) for n, cells in rows]


def _joined(
    layout: Layout, rows: list[Numbered], dates: Mapping[int, object], labels: Sequence[str]
) -> tuple[list[Numbered], list[Numbered]]:
    """A player's first row goes with the opponent's first, and so on. Then the rows left over."""
    has_opponents = "side_b" in layout.roles
    games = defaultdict(list)
    for number, cells in rows:
        key = (has_opponents and _between(cells), dates[number], *map(cells.get, labels))
        games[key].append((number, cells))
    joined, left = [], []
    for own in games.values():
        waiting: list[Numbered] = []
        for number, cells in own:
            names = {_side_key(c, "a") for _n, c in [*waiting[:1], (number, cells)]}
            if len(names) == 1 or not (has_opponents or len(own) == 2):
                waiting.append((number, cells))
                continue
            (first, earlier), theirs = waiting.pop(0), _swapped(cells)
            if all(theirs[r] == earlier[r] for r in theirs.keys() & earlier.keys() & _FIGURE_ROLES):
                joined.append((first, theirs | earlier))
            else:
                left += [(first, earlier), (number, cells)]
        left += waiting
    return joined, sorted(left, key=lambda row: row[0])
