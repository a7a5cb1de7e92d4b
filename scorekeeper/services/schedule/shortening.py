"""Cuts the stage being played down to a fixed number of games each, when time runs short."""

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...draws.shortening import shortened
from ...models import Stage, Tournament
from ...queries.consistent import consistent_read
from ...queries.event import load_event
from ...queries.event_state import StageState
from ...rules.refusals import Conflict
from ..change import organizing
from ..draft import attempts
from ..events.stages import MOST_SLOTS
from ..validation import check_range
from .rescheduling import ScheduleDraft, schedule_of


def can_be_shortened(stage_state: StageState | None) -> bool:
    kinds = (Stage.Kind.ROUND_ROBIN, Stage.Kind.FIXED_GAMES)
    return (
        stage_state is not None
        and stage_state.stage.kind in kinds
        and not stage_state.is_played_out
    )


def shorten_stage(actor: Actor, tournament: Tournament, games: int) -> None:
    check_range(games, 1, MOST_SLOTS, _("The number of games or slots"))
    for _attempt in attempts():
        with consistent_read():
            event = load_event(tournament.pk)
            actor.check_organizes(event.tournament)
            stage_state = event.current
            if stage_state is None or not can_be_shortened(stage_state):
                raise Conflict(_("Only a round robin that is being played can be shortened."))
            draft = ScheduleDraft(event, stage_state)
        stage, dropped = draft.stage, []
        for pool in stage_state.pools:
            begun, unplayed = schedule_of(pool, with_walkovers=True)
            wanted = shortened(begun, list(unplayed), games, stage.draw_seed or 0)
            dropped += draft.reschedule(pool, unplayed, wanted)
        if not dropped:
            raise Conflict(_("That would drop no match. Try fewer games."))
        draft.set(stage, kind=Stage.Kind.FIXED_GAMES.value, slots=games)
        draft.find_boards()
        with organizing(actor, tournament.pk) as change:
            if draft.still_holds(change):
                draft.write(change)
                change.log("shortened", stage=stage.name, games=games)
                return
