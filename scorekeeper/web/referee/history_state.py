"""A match's steps as the tablet needs them, to undo and redo without the server: see steps.js."""

from itertools import takewhile
from typing import NamedTuple, TypedDict

from ...models import Match
from ...queries.authorship import is_for_officials, is_settled, officials_rows
from ...queries.history import History, Move, Position
from ...queries.scorecards import is_only_recorded
from ...rules.sides import Pair


class PositionState(TypedDict):
    rounds: list[int]
    incidents: list[int]
    hornAfter: int | None
    # It ended otherwise than by its rounds, or cannot be played.
    closed: bool
    # Taken in the round being played.
    shots: int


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


def allowed(history: History, names: Pair[str], *, is_player: bool) -> Allowed:
    if not is_player:
        return Allowed(history.done, history.undone)
    if is_settled(history):
        return Allowed([], [], history.position.rounds)
    officials = officials_rows(history, names)
    done = (move for move in history.done if move.step.changes_score)
    return Allowed(
        list(takewhile(lambda move: not is_for_officials(move.step.backwards(), officials), done)),
        list(takewhile(lambda move: not is_for_officials(move.step, officials), history.undone)),
        frozenset(officials["rounds"]),
    )


def position_state(history: History, position: Position) -> PositionState:
    card, match = history.card_at(position), history.card.match
    is_given = match.ending not in ("", "played", "time") and not match.declared
    return {
        "rounds": [row.pk for row in card.rows],
        "incidents": sorted(position.incidents),
        "hornAfter": position.ending.horn_after,
        "closed": bool(position.ending.declared) or is_given or match.state == Match.State.WAITING,
        "shots": len(card.shots_of(card.next_round)),
    }


def step_states(history: History, moves: list[Move]) -> list[StepState]:
    return [
        {"id": step.id, "label": step.label, "to": position_state(history, position)}
        for step, position in moves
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
