"""Who entered a match's rounds and its result, which decides what a player may still change."""

from typing import NamedTuple

from ..models import Alert, Match
from ..rules.sides import SIDES, Pair, Side
from .history import STEP_VERBS, History, Ids, Note, Position, Step

OFFICIAL = ""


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
        side = note["side"]
        if note["verb"] == "confirmed":
            confirmers.add(side)
        elif note["verb"] in STEP_VERBS and (step := Step(**note["details"])).decides_result:
            if (step.found if note["verb"] == "undid" else step.left) != history.position.digest:
                break
            return PlayersResult(side, bool(confirmers)) if side and confirmers <= {side} else None
    # It came from an archive, or from a release that kept no notes.
    return PlayersResult("b" if match.awaiting == "a" else "a") if match.awaiting else None


def is_settled(history: History, side: Side) -> bool:
    """Whether all that this side can do about the result is to dispute it."""
    if not history.card.match.is_finished:
        return False
    result = players_result(history)
    return result is None or (result.is_confirmed_by_them and result.side != side)


def rows_of(history: History, author: str, team_names: Pair[str]) -> Ids:
    """The current rounds and the shots that a side entered, or else an OFFICIAL."""
    by_name: dict[str, str] = dict(zip(team_names, SIDES, strict=True))
    if history.card.match.has_partners:  # Each has a link in their own name.
        by_name = {name: side for whole, side in by_name.items() for name in whole.split(" / ")}
    authors = {row.pk: {by_name.get(row.entered_by, OFFICIAL)} for row in history.card.rows}
    shots: list[int] = []
    for note in history.notes:
        if note["verb"] in ("did", "vouched"):
            added = note["details"]["added"]
            for pk in authors.keys() & added["rounds"]:
                authors[pk] = {note["side"], *(authors[pk] if note["verb"] == "vouched" else ())}
            shots += added["shots"] if note["side"] == author else []
    return {"rounds": [pk for pk, sides in authors.items() if author in sides], "shots": shots}


def last_witnessed(history: History, side: Side) -> Position:
    """The match as it stood when anybody but this side last scored or confirmed."""
    position = history.position
    for note in reversed(history.notes):
        if note["verb"] not in STEP_VERBS:
            if note["side"] != side and note["verb"] in ("confirmed", "vouched"):
                break
        elif (step := Step(**note["details"])).decides_result:
            back = step if note["verb"] == "undid" else step.backwards()
            # An import or the log changes a score without a note.
            if note["side"] != side or back.found != position.digest:
                break
            position = back.after(position)
    return position


def last_to_touch(history: History, step: Step) -> str:
    """Who last did, undid or redid it."""
    notes = (note for note in reversed(history.notes) if note["details"].get("id") == step.id)
    return next((note["side"] for note in notes), OFFICIAL)


def first_ending(history: History) -> Note | None:
    """Of the first command by which a player ended the match, since an official last scored."""
    first = None
    for note in history.notes:
        if note["side"] == OFFICIAL and note["verb"] in STEP_VERBS:
            first = None if Step(**note["details"]).decides_result else first
        elif "ended" in note:
            first = first or note
    return first


def retires_any(step: Step, rows: Ids) -> bool:
    return any(pk in ids for part, ids in rows.items() for pk in step.retired[part])


def is_for_officials(history: History, step: Step, officials: Ids) -> bool:
    """Whether the step touches a declared result or an incident, or overrules an official."""
    kept = history.card.shots_of(step.words.get("number", 0))
    is_entry = step.kind in ("round", "correct", "swap")
    return bool(
        list(step.was[:2]) != list(step.now[:2])
        or step.added["incidents"]
        or step.retired["incidents"]
        or retires_any(step, officials)
        or (is_entry and any(shot.pk in officials["shots"] for shot in kept))
        or (step.was[2] not in (None, step.now[2]) and not _is_players_horn(history))
    )


def _is_players_horn(history: History) -> bool:
    steps = (note for note in reversed(history.notes) if note["verb"] in ("did", "redid"))
    return next((bool(n["side"]) for n in steps if n["details"]["kind"] == "horn"), False)


def is_own_dispute(alert: Alert, history: History, side: Side | None, name: str) -> bool:
    """A player's name may have been corrected since."""
    raised = (n for n in history.notes if n["verb"] == "disputed" and n["side"] == side)
    is_own = alert.raised_by == name or any(n["details"]["alert"] == alert.pk for n in raised)
    return alert.kind == Alert.Kind.DISPUTE and is_own
