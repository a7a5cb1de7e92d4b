"""Calls, disagreements and disputes on their way to the desk, and results being confirmed."""

from typing import cast

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Alert, Match
from ...queries.authorship import is_own_dispute
from ...queries.scorecards import scorecard
from ...rules.names import tidy
from ...rules.refusals import Conflict, Invalid, NotAllowed
from ...rules.rounds import Round
from ...rules.sides import Side
from ..change import Change, changing, organizing
from .commands import Answer, Command, MatchChange, WhichMatch, keep_receipt, unversioned_command
from .rounds import figures


@unversioned_command
def call_organizer(play: MatchChange) -> None:
    _raise(play.change, play.match, Alert.Kind.CALL)


@unversioned_command
def dispute(play: MatchChange, reason: str = "") -> None:
    alert = _raise(play.change, play.match, Alert.Kind.DISPUTE, tidy(reason)[:300])
    play.remark = play.note("disputed", {"alert": alert.pk})


@unversioned_command
def withdraw(play: MatchChange, kind: str) -> None:
    """A call, or the sender's own dispute."""
    if kind not in (Alert.Kind.CALL, Alert.Kind.DISPUTE):
        raise Invalid(_("Only a call or a dispute can be withdrawn."))
    _withdraw(play, kind)


def _withdraw(play: MatchChange, kind: str) -> None:
    actor = play.change.actor
    is_anyones = kind == Alert.Kind.CALL or actor.link is None
    for alert in play.match.alerts.filter(kind=kind, is_open=True):
        if is_anyones or is_own_dispute(alert, play.history, play.side, actor.name):
            play.change.set(alert, is_open=False)
            play.log(f"{kind}-withdrawn" if actor.link else "alert-closed")


def report_conflict(actor: Actor, which: WhichMatch, round: Round, number: int | None) -> bool:
    """Tell the desk of a round that came too late, if it differs. Says whether it did."""
    with changing(actor, which.tournament_id, within_matches=True) as change:
        match = change.tournament.matches.get(pk=which.pk)
        card = scorecard(match, change.tournament.team_size)
        stored = card.rounds
        number = number or len(stored)
        theirs = figures(stored[number - 1]) if 0 < number <= len(stored) else "–"
        if theirs != figures(round):
            _raise(
                change, match, Alert.Kind.CONFLICT, f"#{number}: {theirs} ≠ {figures(round)}"[:300]
            )
        else:
            _vouch(MatchChange(change, match), card.rows[number - 1].pk)
        return theirs != figures(round)


def report_overruling(play: MatchChange, winner: Side | None) -> None:
    """A referee gives the match to another side than it had been given to."""
    old, new = (
        play.lineup.names.of(cast(Side, side)) if side else "–"
        for side in (play.match.winner, winner)
    )
    is_given = play.match.ending in ("walkover", "forfeit", "absent")
    if play.change.actor.link and is_given and old != new:
        _raise(play.change, play.match, Alert.Kind.CONFLICT, f"{old} ≠ {new}"[:300])


def _vouch(play: MatchChange, round_id: int) -> None:
    """The round is now the sender's as much as that of whoever was first."""
    command_id = f"#vouched-{round_id}-{play.side}"
    if not play.match.receipts.filter(command_id=command_id).exists():
        note = play.note("vouched", {"added": {"rounds": [round_id], "shots": []}})
        keep_receipt(play, command_id, note)


def _raise(change: Change, match: Match, kind: str, detail: str = "") -> Alert:
    same = match.alerts.filter(kind=kind, detail=detail, is_open=True)
    if kind == Alert.Kind.DISPUTE:
        # Each side's dispute is its own to withdraw.
        same = same.filter(raised_by=change.actor.name)
    if alert := same.first():
        return alert
    MatchChange(change, match).log(kind, detail=detail)
    return Alert.objects.create(match=match, kind=kind, detail=detail, raised_by=change.actor.name)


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
    play.remark = play.note("confirmed", {})
    play.log("confirmed", score=f"{match.score_a}–{match.score_b}")
    _withdraw(play, Alert.Kind.DISPUTE)
    play.change.forget_journal()
