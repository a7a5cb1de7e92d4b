"""What holds a player who scores their own match to the result that everybody saw."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from ...models import Alert, Match, Tournament
from ...queries.authorship import (
    OFFICIAL,
    PlayersResult,
    is_for_officials,
    is_settled,
    players_result,
    retires_any,
    rows_of,
)
from ...queries.history import History, Step
from ...rules.refusals import NotAllowed
from ...rules.sides import Pair, Side, other
from ..change import Change

# Both players are still at the board, so the slip that ended the match is no news to anybody.
_TIME_TO_MEND_A_SLIP = timedelta(minutes=2)


class PlayersCommand:
    """Made before a player's command is carried out, which it may refuse."""

    def __init__(self, history: History, side: Side, team_names: Pair[str]) -> None:
        if is_settled(history, side):
            raise NotAllowed(
                _("This result was entered or confirmed by somebody else. You can dispute it.")
            )
        self._history, self._side, self._names = history, side, team_names
        self._match = match = history.card.match
        self._old_score = f"{match.score_a}–{match.score_b}"
        self._is_news = match.is_finished and not self._mends_a_slip()

    def _mends_a_slip(self) -> bool:
        just_now = timezone.now() - _TIME_TO_MEND_A_SLIP
        is_fresh = any(row.entered_at > just_now for row in self._history.card.rows)
        return is_fresh and players_result(self._history) == PlayersResult(self._side)

    def check(self, step: Step) -> None:
        """`step` is the change that the command made."""
        history, names = self._history, self._names
        retires = step.retired["rounds"] or step.retired["shots"]
        if is_for_officials(step, rows_of(history, OFFICIAL, names) if retires else {}):
            raise NotAllowed(_("A referee entered that, so only a referee can change it."))
        if retires and retires_any(step, rows_of(history, other(self._side), names)):
            self._is_news = True

    def tell_the_desk(self, change: Change) -> None:
        """One alert, which follows the score until the desk has dealt with it."""
        match = self._match
        new_score = f" → {match.score_a}–{match.score_b}"
        if alert := match.alerts.filter(kind=Alert.Kind.CHANGED, is_open=True).first():
            alert.detail = alert.detail.partition(" → ")[0] + new_score
            alert.save(update_fields=["detail"])
        elif self._is_news:
            detail, name = self._old_score + new_score, change.actor.name
            match.alerts.create(kind=Alert.Kind.CHANGED, detail=detail, raised_by=name)


def ask_the_opponent(change: Change, match: Match) -> None:
    side = change.actor.side_in(match)
    wanted = change.tournament.player_scoring == Tournament.PlayerScoring.CONFIRM
    change.set(match, awaiting=other(side) if side and wanted and match.is_finished else "")
