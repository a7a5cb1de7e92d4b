"""The short answer to the commonest command, a round that is simply added.

The tablet has the rest of the match already, so nothing is read or rendered.
static/js/referee/saved-round.js puts it on the page.
"""

from typing import TypedDict

from django.utils.translation import gettext as _

from ...queries.lineups import lineup
from ...queries.scorecards import Scorecard
from .match_context import verdict
from .shots_state import ShotsState, shots_state
from .state import BySide, RoundState, line_state


class SavedRound(TypedDict):
    round: RoundState
    shots: ShotsState
    running: BySide
    games: BySide
    # Only once the match has ended.
    result: dict[str, str] | None


def saved_round(card: Scorecard) -> SavedRound | None:
    """None if the page must say more than that: of the horn, or of an opponent's confirmation."""
    match, score, people = card.match, card.score, lineup(card.match)
    if score.after_horn or match.awaiting or match.ending not in ("", "played"):
        return None
    result = None
    if match.is_finished:
        figures = f"{match.score_a} – {match.score_b}"
        result = {"heading": _("Ended"), "verdict": verdict(match, people), "score": figures}
    return {
        "round": line_state(score.lines[-1], card, people),
        "shots": shots_state(card),
        "running": score.running._asdict(),
        "games": score.games_won._asdict(),
        "result": result,
    }
