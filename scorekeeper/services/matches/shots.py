"""A round kept shot by shot, and the penalties of seated play."""

from dataclasses import replace

from django.utils.translation import gettext as _

from ... import models
from ...access.actors import Actor
from ...models import Incident, Match
from ...queries.scorecards import is_only_recorded, shot_value
from ...rules.refusals import Conflict, Invalid
from ...rules.shots import Shot, Table
from ...rules.sides import other
from ...rules.turns import seat_count, side_at
from .commands import Answer, Command, MatchChange, WhichMatch, scoring_command, unversioned_command
from .scoring import append_round, give_result


@scoring_command
def record_shot(
    play: MatchChange, shot: Shot, *, starter: int | None = None, number: int | None = None
) -> None:
    """The last shot scores the round. `starter` overrules the turn order, at the first only."""
    play.check_round_is(number)
    play.check_open()
    board = _board(play, starter)
    play.did("shot", number=board.next_disc)
    _add_shot(play, board, shot)


def _board(play: MatchChange, starter: int | None) -> Table:
    board = play.card.board
    if starter is None or board.rulings:
        return board
    _check_seat(play, starter)
    return replace(board, starter=starter)


def _add_shot(play: MatchChange, board: Table, shot: Shot) -> None:
    after = board.shoot(shot)
    row = models.Shot(
        match=play.match,
        round_number=play.card.next_round,
        number=board.next_disc,
        seat=board.shooter,
        moved={str(disc): place for disc, place in shot.moved.items()},
        touched=sorted(shot.touched),
        contact=shot.contact,
        penalised=shot.penalised,
    )
    play.change.add(row)
    action = "foul" if after.rulings[-1].is_foul else "shot"
    play.log(action, number=row.round_number, shot=row.number, player=play.lineup.name_at(row.seat))
    if after.is_complete:
        append_round(play, after.as_it_lies())


def record_incident(
    actor: Actor,
    match: WhichMatch,
    command: Command,
    seat: int,
    breach: str,
    penalty: str,
    *,
    keeps_shots: bool = False,
    starter: int | None = None,
) -> Answer:
    """In a round not kept shot by shot, a lost shot is only recorded: the real board shows it."""
    if breach not in Incident.Breach or penalty not in Incident.Penalty:
        raise Invalid(_("Say how seated play was broken, and choose a penalty."))
    if penalty == Incident.Penalty.WARNING:
        return _warn(actor, match, command.id, seat, breach)
    return _penalise(actor, match, command, seat, breach, penalty, keeps_shots, starter)


@unversioned_command
def _warn(play: MatchChange, seat: int, breach: str) -> None:
    _add_incident(play, seat, breach, Incident.Penalty.WARNING.value)


@scoring_command
def _penalise(
    play: MatchChange, seat: int, breach: str, penalty: str, keeps_shots: bool, starter: int | None
) -> None:
    play.check_open()
    _add_incident(play, seat, breach, penalty)
    if penalty == Incident.Penalty.FORFEIT:
        give_result(play, Match.Declared.FORFEIT, other(side_at(seat)))
    elif keeps_shots or play.card.shots_of(play.card.next_round):
        _lose_shot(play, seat, starter)


def _add_incident(play: MatchChange, seat: int, breach: str, penalty: str) -> None:
    play.check_official()
    _check_seat(play, seat)
    player = play.lineup.at(seat)
    if player is None:
        raise Conflict(_("This match does not have both its sides yet."))
    incident = Incident(
        match=play.match,
        round_number=play.card.next_round,
        side=side_at(seat),
        player_id=player.id,
        breach=breach,
        penalty=penalty,
    )
    play.change.add(incident)
    play.incidents_added.add(incident.pk)
    play.did("lost-shot" if penalty == Incident.Penalty.SHOT else penalty, name=player.name)
    play.log("incident", player=player.name, breach=breach, penalty=penalty)


@unversioned_command
def remove_incident(play: MatchChange, incident_id: int) -> None:
    play.check_official()
    incident = play.history.incidents.get(incident_id)
    if incident is None or not incident.is_current:
        raise Conflict(_("That penalty has already been removed."))
    if not is_only_recorded(incident, play.card):
        raise Conflict(_("That penalty changed the score. Undo it instead."))
    play.change.retire([incident])
    play.incidents_retired.add(incident.pk)
    play.did("remove-incident")
    words = {"breach": incident.breach, "penalty": incident.penalty}
    play.log("incident-removed", player=incident.player.name, **words)


def _lose_shot(play: MatchChange, seat: int, starter: int | None) -> None:
    shots, boards = play.card.shots_of(play.card.next_round), play.card.boards(play.card.next_round)
    now = _board(play, starter)
    if shots and shots[-1].seat == seat and not shots[-1].penalised:
        play.change.retire(shots[-1:])
        _add_shot(play, boards[-2], replace(shot_value(shots[-1]), penalised=True))
    elif now.shooter == seat:
        _add_shot(play, now, Shot(penalised=True))
    else:
        raise Conflict(_("That player has not just shot, and is not the next to shoot."))


def _check_seat(play: MatchChange, seat: int) -> None:
    if seat not in range(seat_count(play.card.team_size)):
        raise Invalid(_("There is no such seat at this board."))
