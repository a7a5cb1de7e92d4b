"""A match's steps as the tablet needs them, to undo and redo without the server: see steps.js."""

from itertools import takewhile
from typing import NamedTuple, TypedDict

from ...models import Match
from ...queries.authorship import OFFICIAL, is_for_officials, is_settled, last_to_touch, rows_of
from ...queries.history import History, Move, Position
from ...queries.scorecards import is_only_recorded
from ...rules.sides import Pair, Side
from .shots_state import ShotsState, shots_state

_LIES_SHOWN = 6


class PositionState(TypedDict):
    rounds: list[int]
    incidents: list[int]
    hornAfter: int | None
    # It ended otherwise than by its rounds, or cannot be played.
    closed: bool
    # The side that won by a walkover or a forfeit, if any.
    givenTo: str
    # Taken in the round being played.
    shots: int
    # The board after those, for the nearest few steps.
    lie: ShotsState | None


class StepState(TypedDict):
    id: str
    label: str
    to: PositionState


class IncidentState(TypedDict):
    id: int
    name: str
    text: str
    canBeRemoved: bool


class Allowed(NamedTuple):
    """What one scorer may do to a match."""

    undo: list[Move]
    redo: list[Move]
    # The ids of rounds that they may not change.
    fixed: frozenset[int] = frozenset()


def allowed(history: History, names: Pair[str], side: Side | None) -> Allowed:
    if side is None:
        return Allowed(history.done, history.undone)
    if is_settled(history, side):
        return Allowed([], [], history.position.rounds)
    officials = rows_of(history, OFFICIAL, names)

    def may_undo(move: Move) -> bool:
        return not is_for_officials(history, move.step.backwards(), officials)

    def may_redo(move: Move) -> bool:
        is_open = last_to_touch(history, move.step) != OFFICIAL
        return is_open and not is_for_officials(history, move.step, officials)

    done = (move for move in history.done if move.step.changes_score)
    return Allowed(
        list(takewhile(may_undo, done)),
        list(takewhile(may_redo, history.undone)),
        frozenset(officials["rounds"]),
    )


def position_state(
    history: History, position: Position, *, with_lie: bool = False
) -> PositionState:
    card, match = history.card_at(position), history.card.match
    shots = card.shots_of(card.next_round)
    is_given = match.ending not in ("", "played", "time") and not match.declared
    return {
        "rounds": [row.pk for row in card.rows],
        "incidents": sorted(position.incidents),
        "hornAfter": position.ending.horn_after,
        "closed": bool(position.ending.declared) or is_given or match.state == Match.State.WAITING,
        "givenTo": match.winner if is_given else position.ending.declared_winner,
        "shots": len(shots),
        "lie": shots_state(card) if shots and with_lie else None,
    }


def step_states(history: History, moves: list[Move]) -> list[StepState]:
    return [
        {
            "id": step.id,
            "label": step.label,
            "to": position_state(history, position, with_lie=index < _LIES_SHOWN),
        }
        for index, (step, position) in enumerate(moves)
    ]


def incident_states(history: History, *, is_player: bool) -> list[IncidentState]:
    return [
        {
            "id": incident.pk,
            "name": incident.player.name,
            "text": f"{incident.get_breach_display()}. {incident.get_penalty_display()}.",
            "canBeRemoved": not is_player and is_only_recorded(incident, history.card),
        }
        for incident in history.incidents.values()
    ]
