"""Calls, disagreements and disputes on their way to the desk, and results being confirmed."""

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Alert, Match
from ...queries.scorecards import scorecard
from ...rules.names import tidy
from ...rules.refusals import Conflict, NotAllowed
from ...rules.rounds import Round
from ..change import Change, changing, organizing
from .commands import Answer, Command, MatchChange, WhichMatch, unversioned_command
from .rounds import figures


@unversioned_command
def call_organizer(play: MatchChange) -> None:
    _raise(play.change, play.match, Alert.Kind.CALL)


@unversioned_command
def dispute(play: MatchChange, reason: str = "") -> None:
    _raise(play.change, play.match, Alert.Kind.DISPUTE, tidy(reason)[:300])


def report_conflict(actor: Actor, which: WhichMatch, round: Round, number: int | None) -> bool:
    """Tell the desk of a round that came too late, if it differs. Says whether it did."""
    with changing(actor, which.tournament_id, within_matches=True) as change:
        match = change.tournament.matches.get(pk=which.pk)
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
        MatchChange(change, match).log(kind, detail=detail)


def close_alert(actor: Actor, alert: Alert) -> None:
    with organizing(actor, alert.match.tournament_id) as change:
        alert.refresh_from_db()
        if alert.is_open:
            change.set(alert, is_open=False)
            MatchChange(change, alert.match).log("alert-closed")


def confirm_result(actor: Actor, match: WhichMatch, command: Command) -> Answer:
    """It leaves the version as it is, but confirms only the result that was seen."""
    return _confirm(actor, match, command.id, command)


@unversioned_command
def _confirm(play: MatchChange, command: Command) -> None:
    match = play.match
    play.check_version(command)
    if not match.is_finished:
        raise Conflict(_("This match has not ended yet."))
    if match.awaiting and play.change.actor.side_in(match) not in (None, match.awaiting):
        raise NotAllowed(_("It is for your opponent to confirm this result."))
    play.change.set(match, awaiting="")
    play.change.forget_journal()
    play.log("confirmed", score=f"{match.score_a}–{match.score_b}")
