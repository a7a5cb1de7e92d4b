"""What the referee's scripts are told of a match. static/js/referee/ reads these very keys."""

from dataclasses import asdict
from typing import Any, TypedDict

from ...models import Match
from ...queries.info import match_title
from ...queries.lineups import Lineup
from ...queries.scorecards import Scorecard
from ...rules.board import Point
from ...rules.score import Line
from ...rules.shots import Ruling, Table
from ...rules.sides import Side, leader
from .forms import round_fields
from .screen import mark

BySide = dict[str, Any]


class Seating(TypedDict):
    light_side: str
    swapped_a: bool
    swapped_b: bool
    first_seat: int


class RoundState(TypedDict):
    number: int
    award: BySide
    starter: int | None
    sum: str
    ahead: str
    colour: str | None
    running: str
    twenties: BySide
    by: str
    # What the entry form holds when the round is corrected. None for a whole game.
    fields: dict[str, Any] | None


class DiscState(TypedDict):
    id: int
    side: Side
    place: Point


class RulingState(TypedDict):
    sentence: str
    isFoul: bool
    ditched: int
    twenties: BySide


class ShotsState(TypedDict):
    taken: int
    starter: int
    mustHit: bool
    left: int
    discs: list[DiscState]
    twenties: BySide
    ruling: RulingState | None


class MatchState(TypedDict):
    # Outboxes and drafts are stored under it.
    key: str
    id: int
    # The match's own id, where `id` is the one that it had in a copy which has been replaced.
    movedTo: int | None
    url: str
    pool: int
    board: int | None
    version: int
    mark: str
    title: str
    names: BySide
    seats: list[str]
    seating: Seating
    format: dict[str, Any]
    needsWinner: bool
    rounds: list[RoundState]
    hornAfter: int | None
    # It ended otherwise than by its rounds, or cannot be played.
    closed: bool
    shots: ShotsState
    # They tell a reloaded page which entries in its outbox the server has after all.
    receipts: list[str]


def match_state(
    card: Scorecard,
    people: Lineup,
    known_as: int,
    url: str,
    *,
    open_alerts: int,
    receipts: list[str],
) -> MatchState:
    match = card.match
    return {
        "key": f"{match.tournament.slug}:{known_as}",
        "id": known_as,
        "movedTo": None if known_as == match.pk else match.pk,
        "url": url,
        "pool": match.pool_id,
        "board": match.board,
        "version": match.version,
        "mark": mark(match, people.names, open_alerts),
        "title": match_title(*people.names),
        "names": people.names._asdict(),
        "seats": [people.name_at(seat) for seat in range(2 * card.team_size)],
        "seating": {
            "light_side": match.light_side,
            "swapped_a": match.seats_swapped_a,
            "swapped_b": match.seats_swapped_b,
            "first_seat": match.first_seat,
        },
        "format": asdict(match.match_format),
        "needsWinner": card.score.needs_winner,
        "rounds": [round_state(line, card, people) for line in card.score.lines],
        "hornAfter": match.horn_after,
        "closed": match.state == Match.State.WAITING or match.ending not in ("", "played", "time"),
        "shots": shots_state(card),
        "receipts": receipts,
    }


def round_state(line: Line, card: Scorecard, people: Lineup) -> RoundState:
    ahead, totals = leader(line.award), line.round.totals
    figures = totals or line.award
    sum_text = f"{figures.a} – {figures.b}"
    if totals and card.score.format.pays_difference:
        sum_text = f"{max(totals)} − {min(totals)} = {max(line.award)}"
    return {
        "number": line.number,
        "award": line.award._asdict(),
        "starter": line.round.starter,
        "sum": sum_text,
        "ahead": people.names.of(ahead) if ahead else "",
        "colour": ahead and ("light" if ahead == card.match.light_side else "dark"),
        "running": f"{line.running.a}–{line.running.b}",
        "twenties": line.round.twenties._asdict(),
        "by": card.rows[line.number - 1].entered_by,
        "fields": round_fields(line.round),
    }


def shots_state(card: Scorecard) -> ShotsState:
    board = card.board
    # Just after a round's last shot, its ruling is still the news.
    last = board if board.rulings or not card.rounds else card.boards(len(card.rounds))[-1]
    ruling = last.rulings[-1] if last.rulings and (last is board or last.is_complete) else None
    return {
        "taken": len(board.rulings),
        "starter": board.starter,
        "mustHit": board.must_hit,
        "left": board.discs_left(board.shooter),
        "discs": _discs(board),
        "twenties": board.as_it_lies().twenties._asdict(),
        "ruling": _ruling(ruling) if ruling else None,
    }


def _ruling(ruling: Ruling) -> RulingState:
    return {
        "sentence": ruling.sentence,
        "isFoul": ruling.is_foul,
        "ditched": len(ruling.ditched),
        "twenties": ruling.twenties._asdict(),
    }


def _discs(board: Table) -> list[DiscState]:
    return [
        {"id": disc, "side": board.owner(disc), "place": place}
        for disc, place in board.on_board.items()
    ]
