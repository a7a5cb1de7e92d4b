"""Calls, disagreements and disputes on their way to the desk, and results being confirmed."""

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Alert, Match
from ...queries.scorecards import scorecard
from ...rules.names import tidy
from ...rules.refusals import Conflict, Invalid, NotAllowed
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


@unversioned_command
def withdraw(play: MatchChange, kind: str) -> None:
    """A call, or the sender's own dispute."""
    if kind not in (Alert.Kind.CALL, Alert.Kind.DISPUTE):
        raise Invalid(_("Only a call or a dispute can be withdrawn."))
    _withdraw(play, kind)


def _withdraw(play: MatchChange, kind: str) -> None:
    raised = play.match.alerts.filter(kind=kind, is_open=True)
    if kind == Alert.Kind.DISPUTE and play.change.actor.link:
        raised = raised.filter(raised_by=play.change.actor.name)
    for alert in raised:
        play.change.set(alert, is_open=False)
        play.log(f"{kind}-withdrawn" if play.change.actor.link else "alert-closed")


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
    same = match.alerts.filter(kind=kind, detail=detail, is_open=True)
    if kind == Alert.Kind.DISPUTE:
        # Each side's dispute is its own to withdraw.
        same = same.filter(raised_by=change.actor.name)
    if not same.exists():
        Alert.objects.create(match=match, kind=kind, detail=detail, raised_by=change.actor.name)
        MatchChange(change, match).log(kind, detail=detail)


def close_alert(actor: Actor, alert: Alert) -> None:
    with organizing(actor, alert.match.tournament_id) as change:
        alert.refresh_from_db()
        if alert.is_open:
            change.set(alert, is_open=False)
            MatchChange(change, alert.match).log("alert-closed")


def confirm_result(actor: Actor, match: WhichMatch, command: Command) -> Answer:
    """It leaves the version as it is, but confirms only the result that was seen.

    It ends the sender's own dispute, and an organizer's ends any.
    """
    return _confirm(actor, match, command.id, command)


@unversioned_command
def _confirm(play: MatchChange, command: Command) -> None:
    match = play.match
    play.check_version(command)
    if not match.is_finished:
        raise Conflict(_("This match has not ended yet."))
    if match.awaiting and play.side not in (None, match.awaiting):
        raise NotAllowed(_("It is for your opponent to confirm this result."))
    play.change.set(match, awaiting="")
    play.confirms = True
    play.log("confirmed", score=f"{match.score_a}–{match.score_b}")
    _withdraw(play, Alert.Kind.DISPUTE)
    play.change.forget_journal()
