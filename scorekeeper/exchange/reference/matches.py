"""The Matches sheet: each game, round by round.

What was not played at a board is left out, because the archive makes players' statistics of it.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...queries.info import MatchInfo
from ...queries.scorecards import Scorecard
from ...rules.score import Line
from ...rules.sides import SIDES, Pair, Side, other
from ...rules.turns import side_at
from .layout import Record, category, comment, round_column
from .names import Names
from .stages import Group

_NEVER_STARTED = Pair(1, 1)
_NOT_RECORDED: Pair[int | None] = Pair(None, None)


class _Round(NamedTuple):
    points: Pair[int]
    twenties: Pair[int | None]


class _Game(NamedTuple):
    number: int
    total: Pair[int]
    rounds: list[_Round]
    is_whole: bool  # Only its score line is known.
    starter: Side | None


def match_records(group: Group, cards: Mapping[int, Scorecard], names: Names) -> Iterator[Record]:
    stage = group.source.stage
    for number, match in enumerate(group.matches, 1):
        if not (match.was_played or match.state == "playing"):
            continue
        players = Pair(*(names.players_at(match, side) for side in SIDES))
        shared: Record = {
            "Category": category(len(players.a)),
            "Pool": group.pool,
            "StageGame": None if group.is_playoff else match.slot,
            "Board": match.board,
            "Comment": comment(group.remark, *_remarks(match)),
        }
        is_best_of = match.match_format.games > 1
        for game in _games(cards[match.id], was_drawn=stage.draw_seed is not None):
            shared["Stage"] = f"{group.stage} G{game.number}" if is_best_of else group.stage
            if group.is_playoff and len(group.matches) > 1 and not is_best_of:
                shared["Stage"] = f"{group.stage} G{number}"
            for side in SIDES:
                own = shared | _seat(game, side)
                own["Player"] = names.of(players.of(side))
                own["Opponent"] = names.of(players.of(other(side)))
                yield from (own | figures for figures in _figures(game, side))


def _remarks(match: MatchInfo) -> Iterator[str]:
    if match.match_format.pays_difference:
        yield f"Classic, first to {match.match_format.target}"
    if match.ending == "time":
        yield "Ended on time"
    if not match.is_finished:
        yield "Unfinished"


def _seat(game: _Game, side: Side) -> Record:
    """As in the archive, position 1 has the hammer, and the sides change places each game."""
    if game.starter is None:
        return {"Position": 1 if (side == "a") == (game.number % 2 == 1) else 3}
    if side == game.starter:
        return {"Position": 3, "First/Hammer": "First"}
    return {"Position": 1, "First/Hammer": "Hammer"}


def _figures(game: _Game, side: Side) -> Iterator[Record]:
    points = [round.points.of(side) for round in game.rounds]
    twenties = [round.twenties.of(side) for round in game.rounds]
    recorded = [count for count in twenties if count is not None]
    yield {"Pts/20s": "Pts", "Total": game.total.of(side), **_by_round(game, points)}
    yield {
        "Pts/20s": "20s",
        "Total": sum(recorded) if recorded else None,
        **_by_round(game, twenties),
    }


def _by_round(game: _Game, values: Sequence[int | None]) -> Record:
    return {} if game.is_whole else {round_column(n): value for n, value in enumerate(values, 1)}


def _games(card: Scorecard, *, was_drawn: bool) -> Iterator[_Game]:
    score = card.score
    for number, total in enumerate((*score.games, score.running), 1):
        lines = [line for line in score.lines if line.game == number]
        # With the horn before any round, there are points but no lines.
        if not lines and not (number == 1 and any(total)):
            continue
        rounds = [_Round(line.award, line.round.twenties) for line in lines]
        if score.after_horn and score.format.kind == "tournament":
            missed = sum(total) // 2 - sum(sum(line.award) for line in lines) // 2
            horn = card.match.horn_after
            rounds[horn:horn] = [_Round(_NEVER_STARTED, _NOT_RECORDED)] * missed
        is_whole = any(line.round.is_whole_game for line in lines)
        yield _Game(number, total, rounds, is_whole, _starter(card, lines, was_drawn))


def _starter(card: Scorecard, lines: list[Line], was_drawn: bool) -> Side | None:
    """A results file does not say who started, so there it is known only from a referee."""
    if not lines:
        return None
    is_known = was_drawn or card.shots or any(r.starter is not None for r in card.rounds)
    return side_at(lines[0].starter) if is_known else None
