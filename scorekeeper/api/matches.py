"""The routes under /matches: what a scoring device needs. Each command answers with the match."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router

from ..models import Match
from ..queries.lineups import lineup
from ..queries.scorecards import Scorecard, scorecard
from ..queries.summaries import summary
from ..rules.entries import Entry
from ..rules.score import Line
from ..rules.turns import seat_count
from ..services.matches import scoring, shots, undoing
from ..services.matches.commands import Answer, OldVersion, Stale
from . import answers
from .answers import answering
from .bodies import MatchCommand, NewIncident, NewResult, NewRound, NewShot
from .callers import NotFound, bearer, caller, seen_match

Json = dict[str, Any]

router = Router(tags=["Matches"])
_MATCH = answering(answers.Match)


@router.get("/matches/{int:id}", response=answering(answers.Scorecard))
def read_match(request: HttpRequest, id: int) -> Json:
    """With its rounds, its shots and the board as it lies."""
    match = seen_match(request, id)
    if not match.is_current:
        raise NotFound(_("This match was set aside when the draw changed."))
    card, players = scorecard(match, match.tournament.team_size), lineup(match)
    board = card.board
    is_open = match.state in (Match.State.READY, Match.State.PLAYING)
    return {
        **summary(match, players.names),
        **_place_of(match),
        "seats": [players.name_at(seat) for seat in range(seat_count(card.team_size))],
        "light_side": match.light_side,
        "shooter": board.shooter if is_open else None,
        "rounds": [_round(line) for line in card.score.lines],
        "shots": _shots(card),
        "discs": [{"disc": d, "side": board.owner(d), "at": at} for d, at in board.places.items()],
    }


@router.post("/matches/{int:id}/rounds", auth=bearer, response=_MATCH)
def record_round(request: HttpRequest, id: int, body: NewRound) -> Json:
    """Scores the next round."""
    return _run(request, id, body, scoring.record_round, body.round(), photo=body.photo or "")


@router.put("/matches/{int:id}/rounds/{int:number}", auth=bearer, response=_MATCH)
def correct_round(request: HttpRequest, id: int, number: int, body: NewRound) -> Json:
    """Puts this round in place of an earlier one. The old one stays in the log."""
    photo = body.photo or ""
    return _run(request, id, body, scoring.correct_round, number, body.round(), photo=photo)


@router.post("/matches/{int:id}/shots", auth=bearer, response=_MATCH)
def record_shot(request: HttpRequest, id: int, body: NewShot) -> Json:
    """Rules on one shot. The last shot of a round scores it."""
    return _run(request, id, body, shots.record_shot, body.shot(), starter=body.starter)


@router.post("/matches/{int:id}/undo", auth=bearer, response=_MATCH)
def undo(request: HttpRequest, id: int, body: MatchCommand) -> Json:
    """Takes back the last thing entered: a declared result, a shot, the horn, or a round."""
    return _run(request, id, body, undoing.undo)


@router.post("/matches/{int:id}/horn", auth=bearer, response=_MATCH)
def end_on_time(request: HttpRequest, id: int, body: MatchCommand) -> Json:
    """Time is up, and every round that was started has been counted."""
    return _run(request, id, body, scoring.end_on_time)


@router.post("/matches/{int:id}/result", auth=bearer, response=_MATCH)
def declare_result(request: HttpRequest, id: int, body: NewResult) -> Json:
    """A walkover or a forfeit, with its winner; or both absent."""
    return _run(request, id, body, scoring.declare, body.outcome, body.winner)


@router.post("/matches/{int:id}/incidents", auth=bearer, response=_MATCH)
def record_incident(request: HttpRequest, id: int, body: NewIncident) -> Json:
    """A breach of seated play, with its penalty."""
    return _run(
        request, id, body, shots.record_incident, body.seat, body.breach.value, body.penalty.value
    )


def _run(
    request: HttpRequest,
    match_id: int,
    body: MatchCommand,
    service: Callable[..., Answer],
    *arguments: Any,
    **options: Any,
) -> Json:
    match, actor = seen_match(request, match_id), caller(request).agreeing(body.consent)
    try:
        answer = service(actor, match, body.command(), *arguments, **options)
    except OldVersion as old:
        detail = _("The match has changed since you last saw it (version %(now)d, not %(seen)d).")
        raise Stale(detail % {"now": old.now, "seen": body.version}) from old
    return {**answer.summary, **_place_of(match)}


def _place_of(match: Match) -> Json:
    return {"stage": match.pool.stage.name, "pool": match.pool.name}


def _round(line: Line) -> Json:
    a, b = map(_entry, line.round.entries)
    return {**vars(line), "a": a, "b": b, "totals": line.round.totals}


def _entry(entry: Entry) -> Json:
    return {"discs" if name == "places" else name: value for name, value in vars(entry).items()}


def _shots(card: Scorecard) -> list[Json]:
    return [
        {**asdict(ruling), "round": number, "is_foul": ruling.is_foul}
        for number in sorted({shot.round_number for shot in card.shots})
        for ruling in card.boards(number)[-1].rulings
    ]
