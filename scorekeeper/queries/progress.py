"""Where an event has got to, and what stands between it and the next draw."""

from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from .event_state import Event, StageState
from .info import TeamInfo
from .qualifiers import Tie, qualifiers
from .stage_names import stage_name

Kind = Literal["stages", "entrants", "partners", "play", "confirm", "decide", "draw", "done"]


@dataclass(frozen=True)
class NextStep:
    """`stage` is the one to be drawn; for "decide", the one in which the teams are level."""

    kind: Kind
    sentence: str
    stage: StageState | None = None
    ties: tuple[Tie, ...] = ()


def next_step(event: Event) -> NextStep:
    if event.has_only_places and not event.stages:
        return NextStep("done", _("Only the final places of this tournament are known."))
    if not event.stages:
        return NextStep("stages", _("Add a stage."))
    current = event.current
    if current is None:
        return _first_step(event)
    if unfinished := sum(not match.is_finished for match in event.matches):
        sentence = ngettext(
            "%(count)d match has no result yet.",
            "%(count)d matches have no result yet.",
            unfinished,
        )
        return NextStep("play", sentence % {"count": unfinished})
    if waiting := next((match for match in event.matches if match.awaiting), None):
        sentence = _("The result of %(match)s has not been confirmed.")
        return NextStep("confirm", sentence % {"match": waiting.title})
    if current.swiss_slots_to_come:
        words = {"slot": current.slots_drawn + 1, "stage": stage_name(current.stage)}
        return NextStep("draw", _("Draw slot %(slot)d of %(stage)s.") % words, current)
    following = event.after(current)
    if following is None:
        return NextStep("done", _("Every stage has been played."))
    if ties := qualifiers(event, following).ties:
        sentence = _("%(teams)s are level. Record a shoot-out or a ruling.")
        return NextStep("decide", sentence % {"teams": event.names(ties[0])}, current, tuple(ties))
    return _draw(following)


def _first_step(event: Event) -> NextStep:
    field = [team for team in event.teams.values() if not team.is_gone]
    if alone := [team.id for team in field if len(team.players) < event.tournament.team_size]:
        sentence = _("Without a partner: %(players)s.") % {"players": event.names(alone)}
        return NextStep("partners", sentence)
    if len(field) < 4 and event.stages[0].stage.has_partners:
        return NextStep("entrants", _("Doubles needs at least four players."))
    if len(field) < 2:
        return NextStep("entrants", _("A draw needs at least two entrants."))
    return _draw(event.stages[0])


def _draw(stage_state: StageState) -> NextStep:
    return NextStep(
        "draw", _("Draw %(stage)s.") % {"stage": stage_name(stage_state.stage)}, stage_state
    )


def latecomers(event: Event) -> list[TeamInfo]:
    """Teams that are here, but came too late for the draw of the stage being played."""
    if len(event.drawn) != 1 or (first := event.stages[0]).stage.cut:
        return []
    # A night that ended for want of a fourth goes on when one comes.
    is_short = any(len(pool.playing) < first.stage.fewest_teams for pool in first.pools)
    if event.is_complete and not (first.stage.is_rotating and is_short):
        return []
    drawn = set(first.teams)
    return [team for team in event.teams.values() if not team.is_gone and team.id not in drawn]
