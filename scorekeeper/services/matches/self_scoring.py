"""What holds a player who scores their own match to the result that everybody saw."""

from django.utils.translation import gettext as _

from ...models import Alert, Match, Tournament
from ...queries.authorship import is_for_officials, officials_rows, players_result
from ...queries.history import History, Step
from ...rules.refusals import NotAllowed
from ...rules.sides import Pair, Side, other
from ..change import Change


def check_result_is_theirs(history: History, side: Side) -> bool:
    """Before a player changes a match that has ended. Says whether anybody had accepted it."""
    result = players_result(history)
    if result is None:
        raise NotAllowed(
            _("This result was entered or confirmed by somebody else. You can dispute it.")
        )
    return result.side != side or result.is_confirmed_by_them


def check_step_is_theirs(history: History, step: Step, team_names: Pair[str]) -> None:
    retires = step.retired["rounds"] or step.retired["shots"]
    if is_for_officials(step, officials_rows(history, team_names) if retires else {}):
        raise NotAllowed(_("A referee entered that, so only a referee can change it."))


def ask_the_opponent(change: Change, match: Match) -> None:
    side = change.actor.side_in(match)
    wanted = change.tournament.player_scoring == Tournament.PlayerScoring.CONFIRM
    change.set(match, awaiting=other(side) if side and wanted and match.is_finished else "")


def tell_the_desk(change: Change, match: Match, old_score: Pair[int]) -> None:
    """Where no opponent has to confirm, nobody else would hear that the result has changed."""
    if change.tournament.player_scoring == Tournament.PlayerScoring.ON:
        detail = f"{old_score.a}–{old_score.b} → {match.score_a}–{match.score_b}"
        Alert.objects.create(
            match=match, kind=Alert.Kind.CHANGED, detail=detail, raised_by=change.actor.name
        )
