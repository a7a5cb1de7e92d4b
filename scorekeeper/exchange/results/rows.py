"""One row of a results file, checked on its own."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _

from ...models import PoolEntry, TieDecision
from ...models.tournament import MOST_BOARDS, MOST_TEAMS
from ...rules.entries import HIGHEST_COUNT, Entry, Points, Total, WholeGame
from ...rules.names import checked_name, same_name_key
from ...rules.refusals import Invalid
from ...rules.rounds import Round, difference_award, points_award
from ...rules.score import MOST_ROUNDS_IN_A_MATCH
from ...rules.sides import SIDES, Pair, leader
from ...services.importing.parsed_results import entrants_in
from ..tabular.grid import whole_number
from ..tabular.headings import heading_key, spellings

HIGHEST_SLOT = 10_000
DECLARED = ("walkover", "forfeit", "absent", "bye")
# A team that is in a pool but has no match there.
ENTERED = "entered"
# Among a row's cells if its side b is a word for a bye, and not somebody's name.
HAS_BYE = "has_bye"

_OUTCOMES = spellings(
    {
        "played": "played,finished,normal",
        "unplayed": "unplayed,not played,scheduled",
        "walkover": "walkover,wo,no show",
        "forfeit": "forfeit,forfeited",
        "absent": "absent,both absent",
        **{name: name for name in ("bye", "time", ENTERED, *TieDecision.Kind.values)},
    }
)
NOT_GIVEN = {"-", "–", "—", "?", "n/a", "na", "null", "none", "nan"}

key_of = lru_cache(maxsize=8192)(same_name_key)


@dataclass(frozen=True)
class ResultRow:
    """`cells` are by column, without those that are empty."""

    number: int
    cells: Mapping[str, str]
    names: Pair[str]
    slot: int | None
    board: int | None
    game: int | None
    round_number: int | None
    round: Round | None
    usual_format: str
    outcome: str
    winner: str
    horn_after: int | None
    seeds: Pair[int | None]
    statuses: Pair[str]
    place: int | None
    has_partners: bool = False

    @property
    def entrants(self) -> Pair[list[str]]:
        return Pair(*(entrants_in(name, self.has_partners) for name in self.names))

    @property
    def keys(self) -> Pair[str]:
        return Pair(key_of(self.names.a), key_of(self.names.b))


def read_row(number: int, cells: Mapping[str, str]) -> ResultRow:
    names = Pair(cells.get("side_a", ""), cells.get("side_b", ""))
    outcome, named_winner = _outcome(cells.get("outcome", ""))
    if HAS_BYE in cells and outcome in ("", "bye"):
        # The word alone may be a sit-out, which scores nothing, or a Swiss bye, which is a win.
        has_points = _number(cells, "points_a", 0, HIGHEST_COUNT)
        names, outcome = Pair(names.a, ""), "bye" if outcome or has_points else ENTERED
    for text in (*names, cells.get("stage", ""), cells.get("pool", "")):
        _check_length(text)
    round_number = _number(cells, "round", 1, MOST_ROUNDS_IN_A_MATCH)
    round, usual_format = (None, "") if outcome == ENTERED else _round(cells, round_number)
    _check_sides(names, outcome, has_score=round is not None)
    winner = ""
    if outcome in DECLARED:
        winner = _winner(cells.get("winner", named_winner), names, outcome, round)
        round = round if round_number and names.b else None
    return ResultRow(
        number,
        cells,
        names,
        slot=_number(cells, "slot", 1, HIGHEST_SLOT),
        board=_number(cells, "board", 1, MOST_BOARDS),
        game=_number(cells, "game", 1, HIGHEST_SLOT),
        round_number=round_number,
        round=round,
        usual_format=usual_format,
        outcome=outcome,
        winner=winner,
        horn_after=_number(cells, "horn_after", 0, MOST_ROUNDS_IN_A_MATCH),
        seeds=Pair(*(_number(cells, f"seed_{side}", 1, MOST_TEAMS) for side in SIDES)),
        statuses=Pair(*(_status(cells.get(f"status_{side}", "")) for side in SIDES)),
        place=whole_number(cells.get("place", "")),
    )


def _check_length(text: str) -> None:
    if len(text) > 50:
        for part in text.split(" / ", 1):
            checked_name(part)


def _number(cells: Mapping[str, str], column: str, least: int, most: int) -> int | None:
    text = cells.get(column, "")
    if not text or text.lower() in NOT_GIVEN:
        return None
    is_label = column in ("slot", "board", "round", "game")
    number = whole_number(re.sub(r"^([^\W\d]+ ?|#)(?=\d)", "", text) if is_label else text)
    if number is None or not least <= number <= most:
        raise Invalid(
            _("%(column)s is “%(text)s”, not a whole number from %(least)d to %(most)d.")
            % {"column": column, "text": text[:40], "least": least, "most": most}
        )
    return number


def _both(cells: Mapping[str, str], name: str) -> Pair[int] | None:
    a, b = (_number(cells, f"{name}_{side}", 0, HIGHEST_COUNT) for side in SIDES)
    if a is not None and b is not None:
        return Pair(a, b)
    if a is None and b is None:
        return None
    raise Invalid(_("%(column)s is empty.") % {"column": f"{name}_{'a' if a is None else 'b'}"})


def _round(cells: Mapping[str, str], number: int | None) -> tuple[Round | None, str]:
    """The round, if the row has one, and the format to assume: tournament or classic."""
    points, totals = _both(cells, "points"), _both(cells, "total")
    twenties = [_number(cells, f"twenties_{side}", 0, HIGHEST_COUNT) for side in SIDES]
    figures = points or totals
    if figures is None:
        if any(twenties):
            raise Invalid(_("There are twenties, but no points or totals."))
        return None, ""
    form: Callable[[int, int | None], Entry] = Points if number else WholeGame
    usual_format = "tournament" if points else "classic"
    if number and totals:
        form, figures = Total, totals
        if points == difference_award(totals):
            usual_format = "classic"
        elif points and points != points_award(totals):
            raise Invalid(_("The points do not follow from the totals."))
    return Round(Pair(*map(form, figures, twenties))), usual_format


def _outcome(text: str) -> tuple[str, str]:
    """An outcome may end with its winner's side, as in walkover-a."""
    key = heading_key(text)
    if not key or key in _OUTCOMES:
        return _OUTCOMES.get(key, ""), ""
    if _OUTCOMES.get(key[:-1]) == "walkover" and key[-1] in SIDES:
        return "walkover", key[-1]
    raise Invalid(
        _("“%(text)s” is not an outcome. Use one of: %(outcomes)s.")
        % {"text": text[:40], "outcomes": ", ".join(dict.fromkeys(_OUTCOMES.values()))}
    )


def _check_sides(names: Pair[str], outcome: str, *, has_score: bool) -> None:
    is_alone = outcome in ("bye", "absent", ENTERED, *TieDecision.Kind.values)
    if outcome == "unplayed" and has_score:
        raise Invalid(_("The outcome is unplayed, but there is a score."))
    if outcome == "unplayed" and any(names):
        return
    if not names.a or not (names.b or is_alone):
        raise Invalid(_("%(column)s is empty.") % {"column": "side_b" if names.a else "side_a"})
    if is_alone and outcome != "absent" and names.b:
        raise Invalid(_("With that outcome, side_b must be empty."))
    if key_of(names.a) == key_of(names.b):
        raise Invalid(_("%(name)s is on both sides.") % {"name": names.a})


def _winner(text: str, names: Pair[str], outcome: str, round: Round | None) -> str:
    if outcome in ("bye", "absent"):
        return "a" if outcome == "bye" else ""
    sides = {"a": "a", "b": "b", key_of(names.a): "a", key_of(names.b): "b"}
    winner = sides.get(key_of(text))
    match round.entries if round and not text else None:
        case (WholeGame(a), WholeGame(b)):
            winner = leader(Pair(a, b))
    if winner is None:
        raise Invalid(_("Say who won: put a or b in a column called winner."))
    return winner


def _status(text: str) -> str:
    if text and text.lower() not in PoolEntry.Status:
        raise Invalid(
            _("“%(text)s” is not a status. Use one of: %(statuses)s.")
            % {"text": text[:40], "statuses": ", ".join(PoolEntry.Status.values)}
        )
    return text.lower()
