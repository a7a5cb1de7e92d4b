"""Undo and redo. Rows are only ever set aside, so either one just says which are current."""

from django.utils.translation import gettext as _

from ... import models
from ...queries.history import PARTS, Ending, Step
from ...rules.refusals import Conflict
from .commands import MatchChange, Stale, scoring_command
from .rounds import figures

_MODELS = {"rounds": models.Round, "shots": models.Shot, "incidents": models.Incident}


@scoring_command
def undo(play: MatchChange, target: str | None = None) -> None:
    """Takes back the step whose id is `target`, which must be the last thing done.

    With none, it is the last entry: a declared result, a shot, the horn, or a round.
    """
    step = play.history.last_entry(play.history.position) if not target else _last(play, target)
    if step is None:
        raise Conflict(_("There is nothing to undo in this match."))
    _log_undoing(play, step)
    _carry_out(play, step.backwards())
    play.retrace("undid", step)


def _last(play: MatchChange, target: str) -> Step:
    for step, _position in play.history.done:
        if step.id == target:
            return step
        # Warnings have no version, so another device may have given one unseen.
        if step.changes_score:
            break
    raise Stale(_("That is no longer the last thing done in this match."))


@scoring_command
def redo(play: MatchChange, target: str) -> None:
    step = next((move.step for move in play.history.undone[:1] if move.step.id == target), None)
    if step is None:
        raise Stale(_("That can no longer be redone."))
    play.log("redone", step=step.kind, words=step.words)
    _carry_out(play, step)
    play.retrace("redid", step)


def _carry_out(play: MatchChange, step: Step) -> None:
    for part in PARTS:
        rows = _MODELS[part]._default_manager.filter(match=play.match)
        if ids := step.retired[part]:
            play.change.retire(rows.filter(pk__in=ids))
        if ids := step.added[part]:
            play.change.restore(rows.filter(pk__in=ids))
    play.change.set(play.match, **Ending(*step.now)._asdict())


def _log_undoing(play: MatchChange, step: Step) -> None:
    card = play.card
    if step.kind == "round":
        play.log("undone", number=len(card.rounds), figures=figures(card.rounds[-1]))
    elif step.kind == "shot":
        play.log("shot-undone", number=card.shots[-1].round_number, shot=card.shots[-1].number)
    elif step.kind == "horn":
        play.log("horn-undone")
    elif step.kind in models.Match.Declared:
        play.log("result-undone")
    else:
        play.log("step-undone", step=step.kind, words=step.words)
