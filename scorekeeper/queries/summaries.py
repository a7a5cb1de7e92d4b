"""A match as the API gives it, which is also the answer to every command on a match."""

from typing import TypedDict

from ..models import Match
from ..rules.sides import Pair
from .info import MatchInfo


class MatchSummary(TypedDict):
    """Receipts store it, so a key may be added only if it is optional."""

    id: int
    version: int
    slot: int
    board: int | None
    side_a: str | None
    side_b: str | None
    state: str
    score_a: int
    score_b: int
    winner: str | None
    ending: str | None
    format: str
    rounds_played: int


def summary(match: Match | MatchInfo, names: Pair[str]) -> MatchSummary:
    return {
        "id": match.id,
        "version": match.version,
        "slot": match.slot,
        "board": match.board,
        "side_a": names.a or None,
        "side_b": names.b or None,
        "state": str(match.state),
        "score_a": match.score_a,
        "score_b": match.score_b,
        "winner": match.winner or None,
        "ending": str(match.ending) or None,
        "format": match.format,
        "rounds_played": match.rounds_played,
    }
