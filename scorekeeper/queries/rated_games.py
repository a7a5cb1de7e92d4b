"""The games that ratings rest on: who played, and the rounds that each side won.

In plain SQL, since forty years of games are read at once and scorecards would take minutes.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ..rules.board import Point, disc_value
from ..rules.formats import parse_format
from ..rules.rounds import points_award
from ..rules.sides import Pair
from ..standings.ratings import Game
from .plain_sql import fetch, placeholders

# A classic game that was given only as its final score counts as four rounds, shared as the score.
_POINTS_IN_A_CLASSIC_GAME = 8

_PLAYED = "m.tournament_id IN ({ids}) AND m.is_current AND m.ending IN ('played', 'time')"
# Otherwise the running score is the round points: one 2/1/0 game, with nothing added by the horn.
_NEEDS_ROUNDS = """(m.ending = 'time' OR SUBSTR(m.format, 1, 4) NOT IN ('tour', 'race'))"""
# A correction can end a match early, and leave rounds beyond its end.
_COUNTED_ROUNDS = """scorekeeper_match m JOIN scorekeeper_round r
    ON r.match_id = m.id AND r.is_current AND r.number <= m.rounds_played"""

_MATCHES = f"""
    SELECT m.id, m.tournament_id, m.format, {_NEEDS_ROUNDS}, m.running_a, m.running_b,
        (SELECT MIN(r.entered_at) FROM scorekeeper_round r WHERE r.match_id = m.id)
    FROM scorekeeper_match m WHERE {_PLAYED} ORDER BY m.id
"""
_PLAYERS = f"""
    SELECT m.id, a.side, a.player_id
    FROM scorekeeper_match m JOIN scorekeeper_appearance a ON a.match_id = m.id AND a.is_current
    WHERE {_PLAYED} ORDER BY a.player_id
"""
# Each form of entry fills only its own columns. Discs on the board are added afterwards.
_WORTH = """COALESCE(r.points_{0}, r.total_{0}, 20 * r.twenties_{0}
    + COALESCE(15 * r.fifteens_{0} + 10 * r.tens_{0} + 5 * r.fives_{0}, 0))"""
_ROUNDS = f"""
    SELECT m.id, r.id, r.form_a = 'game', {_WORTH.format("a")}, {_WORTH.format("b")}
    FROM {_COUNTED_ROUNDS} WHERE {_PLAYED} AND {_NEEDS_ROUNDS}
"""
_DISCS = f"""
    SELECT r.id, d.side, d.x, d.y
    FROM {_COUNTED_ROUNDS} JOIN scorekeeper_disc d ON d.round_id = r.id AND NOT d.in_hole
    WHERE {_PLAYED} AND {_NEEDS_ROUNDS} AND 'discs' IN (r.form_a, r.form_b)
"""


class Played(NamedTuple):
    """A tournament's singles games, or its doubles games.

    Each has a mark, which is the same in any copy of the event: it is made from the players, and
    the instant at which the first round was entered, corrected since or not.
    """

    games: list[Game]
    marks: list[int]


def rated_games(tournament_ids: Sequence[int]) -> dict[int, dict[bool, Played]]:
    """By tournament, and then by whether they are doubles. Ask for a few hundred at most."""
    found = {pk: {False: Played([], []), True: Played([], [])} for pk in tournament_ids}
    sides: dict[str, dict[int, tuple[int, ...]]] = {"a": {}, "b": {}}
    for match, side, player in _rows(_PLAYERS, tournament_ids):
        sides[side][match] = (*sides[side].get(match, ()), player)
    from_rounds, whole_games = _round_points(tournament_ids)
    for match, tournament, format, needs_rounds, a, b, begun in _rows(_MATCHES, tournament_ids):
        if needs_rounds:
            a, b = from_rounds[match]
            if match in whole_games and a + b and parse_format(format).pays_difference:
                a, b = (_POINTS_IN_A_CLASSIC_GAME * own / (a + b) for own in (a, b))
        side_a, side_b = sides["a"].get(match), sides["b"].get(match)
        if side_a and side_b and a + b:
            played = found[tournament][max(len(side_a), len(side_b)) == 2]
            played.games.append(Game(side_a, side_b, a, b))
            played.marks.append(hash((begun, side_a, side_b)))
    return found


def _round_points(tournament_ids: Sequence[int]) -> tuple[dict[int, list[int]], set[int]]:
    """By match, and the matches with a game that was given as a whole."""
    on_board: dict[str, Counter[int]] = {"a": Counter(), "b": Counter()}
    for round_id, side, x, y in _rows(_DISCS, tournament_ids):
        on_board[side][round_id] += disc_value(Point(x, y))
    points: dict[int, list[int]] = defaultdict(lambda: [0, 0])
    whole_games = set()
    for match, round_id, is_whole_game, a, b in _rows(_ROUNDS, tournament_ids):
        if is_whole_game:
            whole_games.add(match)
        else:
            a, b = _award(a + on_board["a"].get(round_id, 0), b + on_board["b"].get(round_id, 0))
        own = points[match]
        own[0] += a
        own[1] += b
    return points, whole_games


@lru_cache(maxsize=4096)
def _award(a: int, b: int) -> Pair[int]:
    return points_award(Pair(a, b))


def _rows(sql: str, tournament_ids: Sequence[int]) -> list[Any]:
    return fetch(sql.format(ids=placeholders(tournament_ids)), *tournament_ids)
