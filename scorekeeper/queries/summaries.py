"""A match as the API gives it, which is also the answer to every command on a match."""

from typing import Any

from ..models import Match
from ..rules.sides import Pair
from .info import MatchInfo


def summary(match: Match | MatchInfo, names: Pair[str]) -> dict[str, Any]:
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
