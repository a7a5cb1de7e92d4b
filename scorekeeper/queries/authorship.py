"""Who entered a match's rounds and its result, which decides what a player may still change."""

from typing import NamedTuple

from ..models import Match
from ..rules.sides import Pair
from .history import History, Ids, Step


class PlayersResult(NamedTuple):
    """A result that a player entered, and neither the opponent nor an official has confirmed."""

    side: str
    is_confirmed_by_them: bool = False


def players_result(history: History) -> PlayersResult | None:
    match = history.card.match
    if match.ending not in (Match.Ending.PLAYED, Match.Ending.TIME):
        return None
    confirmers = set()
    for note in reversed(history.notes):
        if note["verb"] == "confirmed":
            confirmers.add(note["side"])
        elif (step := Step(**note["step"])).changes_score:
            led_to = step.found if note["verb"] == "undid" else step.left
            if led_to != history.position.digest:
                break
            side = note["side"]
            return PlayersResult(side, bool(confirmers)) if side and confirmers <= {side} else None
    # It came from an archive, or from a release that kept no notes.
    return PlayersResult("b" if match.awaiting == "a" else "a") if match.awaiting else None


def is_settled(history: History) -> bool:
    """Whether all that a player can do about the result is to dispute it."""
    return history.card.match.is_finished and players_result(history) is None


def officials_rows(history: History, team_names: Pair[str]) -> Ids:
    """The current rounds and shots that no player entered."""
    made = [
        (note["side"], note["step"]["added"]) for note in history.notes if note["verb"] == "did"
    ]
    rounds = {pk: bool(side) for side, added in made for pk in added["rounds"]}
    return {
        "rounds": [
            row.pk
            for row in history.card.rows
            if not rounds.get(row.pk, row.entered_by in team_names)
        ],
        "shots": [pk for side, added in made if not side for pk in added["shots"]],
    }


def is_for_officials(step: Step, officials: Ids) -> bool:
    """Whether the step touches a declared result or an incident, or retires an official's rows."""
    return bool(
        list(step.was[:2]) != list(step.now[:2])
        or step.added["incidents"]
        or step.retired["incidents"]
        or any(pk in ids for part, ids in officials.items() for pk in step.retired[part])
    )
