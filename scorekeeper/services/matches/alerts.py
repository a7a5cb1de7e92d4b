"""Calls, disagreements and disputes on their way to the desk, and results being confirmed."""

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Alert, Match
from ...queries.scorecards import scorecard
from ...rules.names import tidy
from ...rules.refusals import Conflict, NotAllowed
from ...rules.rounds import Round
from ..change import Change, changing, organizing
from .commands import Answer, Command, MatchChange, check_version, run_beside
from .rounds import figures


def call_organizer(actor: Actor, match: Match, command_id: str) -> Answer:
    return run_beside(
        actor, match, command_id, lambda play: _raise(play.change, play.match, Alert.Kind.CALL)
    )


def dispute(actor: Actor, match: Match, command_id: str, reason: str = "") -> Answer:
    def object_to(play: MatchChange) -> None:
        _raise(play.change, play.match, Alert.Kind.DISPUTE, tidy(reason)[:300])

    return run_beside(actor, match, command_id, object_to)


def report_conflict(actor: Actor, match: Match, round: Round, number: int | None) -> bool:
    """Tell the desk of a round that came too late, if it differs. Says whether it did."""
    with changing(actor, match.tournament_id, within_matches=True) as change:
        stored = scorecard(match, change.tournament.team_size).rounds
        number = number or len(stored)
        theirs = figures(stored[number - 1]) if 0 < number <= len(stored) else "–"
        if theirs != figures(round):
            _raise(
                change, match, Alert.Kind.CONFLICT, f"#{number}: {theirs} ≠ {figures(round)}"[:300]
            )
        return theirs != figures(round)


def _raise(change: Change, match: Match, kind: str, detail: str = "") -> None:
    if not match.alerts.filter(kind=kind, detail=detail, is_open=True).exists():
        Alert.objects.create(match=match, kind=kind, detail=detail, raised_by=change.actor.name)
        change.refresh(match.pool_id)
        MatchChange(change, match).log(kind, detail=detail)


def close_alert(actor: Actor, alert: Alert) -> None:
    with organizing(actor, alert.match.tournament_id) as change:
        alert.refresh_from_db()
        if alert.is_open:
            change.set(alert, is_open=False)
            MatchChange(change, alert.match).log("alert-closed")


def confirm_result(actor: Actor, match: Match, command: Command) -> Answer:
    def confirm(play: MatchChange) -> None:
        match = play.match
        check_version(match, command)
        if not match.is_finished:
            raise Conflict(_("This match has not ended yet."))
        if match.awaiting and actor.side_in(match) not in (None, match.awaiting):
            raise NotAllowed(_("It is for your opponent to confirm this result."))
        play.change.set(match, awaiting="")
        play.change.refresh(match.pool_id)
        play.change.forget_journal()
        play.log("confirmed", score=f"{match.score_a}–{match.score_b}")

    return run_beside(actor, match, command.id, confirm)
