"""What each team plays next, and what is on each board."""

from collections.abc import Iterable

from .event_state import Event, playing_order
from .info import MatchInfo


def next_matches(matches: Iterable[MatchInfo]) -> dict[int, MatchInfo]:
    """By team: the match that it is playing, or else the first of `matches` that it has left."""
    found: dict[int, MatchInfo] = {}
    unfinished = [match for match in matches if not match.is_finished]
    for match in sorted(unfinished, key=lambda match: match.state != "playing"):
        for team in match.everyone:
            if team not in found:
                found[team] = match
    return found


def on_now(matches: list[MatchInfo]) -> list[MatchInfo]:
    """Those being played, and those that are next for all of their teams."""
    following = next_matches(matches)
    return [
        match
        for match in matches
        if match.state == "playing"
        or (match.state == "ready" and all(following[team] is match for team in match.everyone))
    ]


def on_board(event: Event, board: int) -> MatchInfo | None:
    """The match being played there. Until the next one begins, the last result stays up."""
    there = _drawn_on(event, board)
    playing = [match for match in there if match.state == "playing"]
    played = [match for match in reversed(there) if match.is_finished and match.rounds_played]
    return next(iter(playing or played), None) or next_on_board(event, board)


def next_on_board(event: Event, board: int) -> MatchInfo | None:
    return next((match for match in _drawn_on(event, board) if match.state == "ready"), None)


def _drawn_on(event: Event, board: int) -> list[MatchInfo]:
    stages = (
        [m for pool in stage_state.pools for m in pool.by_board.get(board, ())]
        for stage_state in event.drawn
    )
    return [match for own in stages for match in sorted(own, key=playing_order)]
