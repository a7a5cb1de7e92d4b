"""What the headings of a score sheet mean. One alone may not say whose "Points" it heads."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...rules.names import search_key
from ..tabular.grid import Row, whole_number
from ..tabular.headings import IGNORED, heading_key, mostly
from .roles import FIGURES, ROLES
from .score_lines import SCORE
from .words import FILLERS, KINDS, LABELS, WHOSE

_LABELS = LABELS | {heading_key(role): role for role in ROLES if role[-2] != "_"}
_RUN_TOGETHER = {
    spelling: f"{word} {mark}"
    for word in KINDS
    if word != "players"
    for mark in "ab12"
    for spelling in (word + mark, mark + word)
}
_EXACT = {heading_key(role) for role in ROLES}
# The lowest gives a heading its kind: "Team 1 player" is a player, and "Player score" a score.
_PEOPLE = {"partner": 1, "player": 2, "team": 3}
_SIDE = {"a": "a", "winner": "a", "b": "b", "loser": "b", "opponent": "b"}


class Heading(NamedTuple):
    kind: str = ""  # a value of KINDS
    whose: str = ""  # a value of WHOSE


@lru_cache(maxsize=4096)
def heading_of(text: str) -> Heading:
    """
    >>> [tuple(heading_of(text)) for text in ("Player 2 score", "Opponent", "20's A", "Score kept")]
    [('points', 'b'), ('', 'opponent'), ('twenties', 'a'), ('', '')]
    """
    text = _RUN_TOGETHER.get(heading_key(text)) or re.sub("['’]s", "", search_key(text[:100]))
    words = re.findall(r"20[a-z]*|[pj][12]|\d+|[^\W\d_]+", text)
    if not all(word in KINDS or word in WHOSE or word in FILLERS for word in words):
        return Heading()
    kinds = [KINDS[word] for word in words if word in KINDS]
    kind = min(kinds, key=lambda kind: _PEOPLE.get(kind, 0), default="")
    return Heading(kind, next((WHOSE[word] for word in words if word in WHOSE), ""))


def count_headings(cells: Sequence[str]) -> int:
    known = [cell for cell in cells if heading_key(cell) in _LABELS or any(heading_of(cell))]
    # Two alone may be a row of results between "Player A" and "Player B".
    if len(known) < 3 or any(has_figures(cell.strip()) for cell in cells):
        return 0
    return len(known) if any(any(heading_of(cell)) for cell in known) else 0


def has_figures(cell: str) -> bool:
    return whole_number(cell) is not None or bool(SCORE.fullmatch(cell))


def roles_by_headings(header: Row, body: Sequence[Row], count: int) -> list[str]:
    roles = [_label(header.cell(index), _cells(body, index)) for index in range(count)]
    roles = [IGNORED if role in roles[:index] else role for index, role in enumerate(roles)]
    columns = _by_kind(header, body)
    people = columns["player"] | columns["team"]
    if sum(whose not in ("winner", "loser") for whose in people.values()) > 1 and (
        sum(whose == "winner" for whose in people.values()) == 1
    ):
        # Beside both sides' names the winner is no side, so nor is the winner's score a side's.
        for own in columns.values():
            for index in [index for index, whose in own.items() if whose in ("winner", "loser")]:
                if own.pop(index) == "winner" and index in people and "winner" not in roles:
                    roles[index] = "winner"
    _keep_plainest(columns, header, body)
    found = _sides(columns, header)
    # Figures that do not say whose they are stand in the order of the names.
    named = [found[index][-1] for index in sorted(found) if found[index].startswith("side")]
    found |= _figures(columns, body, "ba" if named == ["b", "a"] else "ab")
    first = heading_of(header.cell(min(found, default=0)))
    if named == ["b", "a"] and first.whose == "b" and {*FIGURES} & {*found.values()}:
        # So do the two halves of "6-2", which is always read as side a's and then side b's.
        found = {index: other_side(role) for index, role in found.items()}
    return [found.get(index, role) for index, role in enumerate(roles)]


def other_side(role: str) -> str:
    return role[:-2] + {"_a": "_b", "_b": "_a"}.get(role[-2:], role[-2:])


def _label(heading: str, cells: Sequence[str]) -> str:
    """A word such as "Tour" may head something else, unless there are numbers under it."""
    role = _LABELS.get(heading_key(heading), IGNORED)
    is_number = role in ("slot", "board", "round", "game") and role != heading_key(heading)
    return IGNORED if is_number and cells and not re.search(r"\d", "".join(cells)) else role


def _by_kind(header: Row, body: Sequence[Row]) -> dict[str, dict[int, str]]:
    """For each kind, whose each of its columns is, by index."""
    columns: dict[str, dict[int, str]] = defaultdict(dict)
    for index, (kind, whose) in enumerate(map(heading_of, header.cells)):
        columns[kind][index] = whose
    complete = {kind.replace("team", "player") for kind, own in columns.items() if _is_marked(own)}
    # "Home" or "Opponent" heads whatever is under it, unless that has its two columns already.
    for index, whose in columns.pop("", {}).items():
        kind = "points" if mostly(map(has_figures, _cells(body, index))) else "player"
        is_needed = kind not in complete or whose == "winner" or header.cell(index)[-1:].isdigit()
        if whose and is_needed and not header.cell(index).isdigit():
            columns[kind] = dict(sorted({**columns[kind], index: whose}.items()))
    return columns


def _cells(body: Sequence[Row], index: int) -> list[str]:
    return [cell for row in body[:100] if (cell := row.cell(index))]


def _keep_plainest(columns: dict[str, dict[int, str]], header: Row, body: Sequence[Row]) -> None:
    """Two columns headed like "points_a", or else like "Score 1", leave no room for others."""
    keys = [heading_key(cell) for cell in header.cells]
    ids = [i for i in columns["player"] if mostly(map(str.isdigit, _cells(body, i)))]
    if len(columns["player"]) - len(ids) >= 2:
        for index in (index for index in ids if keys[index] not in _EXACT):
            del columns["player"][index]  # a player's number, beside their name
    for kinds in (["player", "team"], ["points"], ["total"], ["twenties"]):
        own = {index: whose for kind in kinds for index, whose in columns[kind].items()}
        exact = {index: whose for index, whose in own.items() if keys[index] in _EXACT}
        plain = {index: whose for index, whose in own.items() if keys[index] in _RUN_TOGETHER}
        if plain.keys() & columns["player"].keys():  # "Player 3" goes on from "Player 2".
            plain |= {i: whose for i, whose in columns["player"].items() if keys[i][-1].isdigit()}
        if kept := next(filter(_is_marked, (exact, plain)), None):
            for kind in kinds:
                columns[kind] = {i: whose for i, whose in columns[kind].items() if i in kept}


def _is_of_side_b(heading: str) -> bool:
    """Where a word gives the side and a number the player, as in "Away 1" or "Player B2"."""
    found = re.fullmatch(r"(\D+)\d", heading)
    return bool(found and _SIDE.get(heading_of(found[1]).whose) == "b")


def _sides(columns: dict[str, dict[int, str]], header: Row) -> dict[int, str]:
    people = columns["player"]
    has_two_opponents = list(people.values()).count("opponent") == 2
    four = sorted(people | columns["partner"] if has_two_opponents else people)
    if len(four) == 4:
        four.sort(key=lambda i: people.get(i) == "opponent" or _is_of_side_b(header.cell(i)))
        return dict(zip(four, ("side_a", "partner_a", "side_b", "partner_b"), strict=True))
    is_short = list(people.values()) in ([], ["opponent"])
    if is_short or (_is_marked(columns["team"]) and not _is_marked(people)):
        people = dict(sorted((people | columns["team"]).items()))
    if len(people) == 1:
        return dict.fromkeys(people, "side_a")
    return _both("side", people) | _both("partner", columns["partner"])


def _figures(columns: dict[str, dict[int, str]], body: Sequence[Row], order: str) -> dict[int, str]:
    scoring = [kind for kind in ("points", "total") if _is_marked(columns[kind])]
    scoring = scoring or [max("points", "total", key=lambda kind: min(len(columns[kind]), 2))]
    found: dict[int, str] = {}
    for kind in (*scoring, "twenties", "seed", "status"):
        own = columns[kind]
        if kind in ("seed", "status"):
            found |= {
                index: f"{kind}_{whose}" for index, whose in own.items() if whose in ("a", "b")
            }
        elif len(own) != 1:
            found |= _both(kind, own, order)
        elif whose := own[index := min(own)]:
            found[index] = f"{kind}_{_SIDE[whose]}"
        elif mostly(whole_number(cell) is None for cell in _cells(body, index)):
            if kind != "twenties" or mostly(map(SCORE.fullmatch, _cells(body, index))):
                found[index] = kind
        elif not any(role.endswith("_b") for role in found.values()):
            found[index] = f"{kind}_a"  # One row for each player.
    return found


def _is_marked(columns: dict[int, str]) -> bool:
    return sorted(_SIDE[whose] for whose in columns.values() if whose) == ["a", "b"]


def _both(kind: str, columns: dict[int, str], order: str = "ab") -> dict[int, str]:
    """Of two columns, one that does not say whose it is takes the side that is left."""
    sides = {index: _SIDE[whose] for index, whose in columns.items() if whose}
    if len(columns) == 2:
        left = [side for side in order if side not in sides.values()]
        sides |= zip((index for index in columns if index not in sides), left, strict=False)
    if sorted(sides.values()) != ["a", "b"]:
        return {}
    return {index: f"{kind}_{side}" for index, side in sides.items()}
