"""The tally of a quick match whose sides have played again."""

from dataclasses import dataclass

from ..rules.sides import Pair
from .event_state import Event
from .info import MatchInfo


@dataclass(frozen=True)
class Rivalry:
    """`ended` are the matches that count, oldest first. `latest` may still be under way."""

    latest: MatchInfo
    ended: tuple[MatchInfo, ...]

    @property
    def wins(self) -> Pair[int]:
        winners = [match.winner for match in self.ended]
        return Pair(winners.count("a"), winners.count("b"))

    @property
    def draws(self) -> int:
        return sum(match.was_played and not match.winner for match in self.ended)


def rivalry(event: Event, before_slot: int | None = None) -> Rivalry | None:
    """None if an organizer has set the draw aside."""
    matches = sorted(event.matches, key=lambda match: match.slot)
    if not matches:
        return None
    counted = (match for match in matches if before_slot is None or match.slot < before_slot)
    latest = matches[-1]
    return Rivalry(latest, tuple(m for m in counted if m.is_finished and m.teams == latest.teams))
