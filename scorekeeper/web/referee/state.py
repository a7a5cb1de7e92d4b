"""What the referee's scripts are told of a match. static/js/referee/ reads these very keys."""

from dataclasses import asdict
from typing import Any, TypedDict

from django.urls import reverse

from ... import models
from ...queries.history import History
from ...queries.info import match_title
from ...queries.lineups import Lineup
from ...queries.scorecards import Scorecard
from ...rules.rounds import Round, award
from ...rules.score import Line
from ...rules.sides import Side, leader
from .forms import round_fields
from .history_state import (
    IncidentState,
    PositionState,
    StepState,
    allowed,
    incident_states,
    position_state,
    step_states,
)
from .screen import mark
from .short_names import name_lines
from .shots_state import ShotsState, shots_state

BySide = dict[str, Any]
_RECEIPTS_SHOWN = 12


class Seating(TypedDict):
    light_side: str
    swapped_a: bool
    swapped_b: bool
    first_seat: int


class RoundState(TypedDict):
    id: int
    number: int
    award: BySide
    starter: int | None
    sum: str
    ahead: str
    colour: str | None
    # Empty for a round that is not on the card.
    running: str
    twenties: BySide
    by: str
    # What the entry form holds when the round is corrected. None for a whole game.
    fields: dict[str, Any] | None
    # This scorer may not change it.
    isFixed: bool


class MatchState(TypedDict):
    # Outboxes and drafts are stored under it.
    key: str
    id: int
    # The match's own id, where `id` is the one that it had in a copy which has been replaced.
    movedTo: int | None
    url: str
    photosUrl: str
    pool: int
    slot: int
    board: int | None
    version: int
    # Orders two copies of one version, as before and after a warning.
    serial: int
    mark: str
    title: str
    # The teams' ids. A corrected bracket can put others in the match.
    teams: str
    names: BySide
    shortNames: BySide
    seats: list[str]
    seating: Seating
    format: dict[str, Any]
    needsWinner: bool
    rounds: list[RoundState]
    # Those that only undo or redo would bring back.
    spareRounds: list[RoundState]
    incidents: list[IncidentState]
    position: PositionState
    # The next to undo, or to redo, comes first.
    done: list[StepState]
    undone: list[StepState]
    # The player at this device has yet to confirm the result.
    toConfirm: bool
    # Which of "call" and "dispute" this device could withdraw.
    raised: list[str]
    shots: ShotsState
    # The version that each of the last commands left, by id. They tell a page which entries in
    # its outbox the server has after all.
    receipts: dict[str, int]


def match_state(
    history: History,
    people: Lineup,
    known_as: int,
    url: str,
    *,
    alerts_open: list[bool],
    own_side: Side | None,
    raised: list[str],
) -> MatchState:
    card, match = history.card, history.card.match
    may = allowed(history, people.names, own_side)
    spare = {}
    for _step, position in may.undo + may.redo:
        then = history.card_at(position)
        spare.update({r.pk: (r, round) for r, round in zip(then.rows, then.rounds, strict=True)})
    rounds = [line_state(line, card, people) for line in card.score.lines]
    for round in rounds:
        round["isFixed"] = round["id"] in may.fixed
        spare.pop(round["id"], None)
    receipts = history.receipts[-_RECEIPTS_SHOWN:]
    return {
        "key": f"{match.tournament.slug}:{known_as}",
        "id": known_as,
        "movedTo": None if known_as == match.pk else match.pk,
        "url": url,
        "photosUrl": reverse("referee:photos", args=[match.tournament.slug, match.pk]),
        "pool": match.pool_id,
        "slot": match.slot,
        "board": match.board,
        "version": match.version,
        "serial": receipts[-1].pk if receipts else 0,
        "mark": mark(match, people.names, alerts_open),
        "title": match_title(*people.names),
        "teams": f"{match.team_a_id}:{match.team_b_id}",
        "names": people.names._asdict(),
        "shortNames": name_lines(people.names)._asdict(),
        "seats": [people.name_at(seat) for seat in range(2 * card.team_size)],
        "seating": {
            "light_side": match.light_side,
            "swapped_a": match.seats_swapped_a,
            "swapped_b": match.seats_swapped_b,
            "first_seat": match.first_seat,
        },
        "format": asdict(match.match_format),
        "needsWinner": card.score.needs_winner,
        "rounds": rounds,
        "spareRounds": [_round_state(row, round, card, people) for row, round in spare.values()],
        "incidents": incident_states(history, is_player=bool(own_side)),
        "position": position_state(history, history.position),
        "done": step_states(history, may.undo),
        "undone": step_states(history, may.redo),
        "raised": raised,
        "toConfirm": match.awaiting == own_side,
        "shots": shots_state(card),
        "receipts": {receipt.command_id: receipt.version for receipt in receipts},
    }


def line_state(line: Line, card: Scorecard, people: Lineup) -> RoundState:
    state = _round_state(card.rows[line.number - 1], line.round, card, people)
    return {**state, "running": f"{line.running.a}–{line.running.b}"}


def _round_state(row: models.Round, round: Round, card: Scorecard, people: Lineup) -> RoundState:
    paid, totals = award(round, card.score.format), round.totals
    ahead, figures = leader(paid), totals or paid
    sum_text = f"{figures.a} – {figures.b}"
    if totals and card.score.format.pays_difference:
        sum_text = f"{max(totals)} − {min(totals)} = {max(paid)}"
    fields = round_fields(round)
    return {
        "id": row.pk,
        "number": row.number,
        "award": paid._asdict(),
        "starter": round.starter,
        "sum": sum_text,
        "ahead": people.names.of(ahead) if ahead else "",
        "colour": ahead and ("light" if ahead == card.match.light_side else "dark"),
        "running": "",
        "twenties": round.twenties._asdict(),
        "by": row.entered_by,
        "fields": {**fields, "photo": row.photo} if fields and row.photo else fields,
        "isFixed": False,
    }
