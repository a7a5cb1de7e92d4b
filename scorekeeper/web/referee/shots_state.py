"""A round kept shot by shot, as the referee's scripts are told of it."""

from typing import TypedDict

from ...queries.scorecards import Scorecard
from ...rules.board import Point
from ...rules.shots import Ruling, Table
from ...rules.sides import Side


class DiscState(TypedDict):
    id: int
    side: Side
    place: Point


class RulingState(TypedDict):
    sentence: str
    isFoul: bool
    ditched: int
    twenties: dict[str, int]


class ShotsState(TypedDict):
    taken: int
    starter: int
    mustHit: bool
    left: int
    discs: list[DiscState]
    twenties: dict[str, int | None]
    ruling: RulingState | None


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
