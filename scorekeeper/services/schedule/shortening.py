"""Cuts the stage being played down to a fixed number of games each, when time runs short."""

from collections import Counter
from itertools import groupby

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...draws.shortening import shortened
from ...models import Stage, Tournament
from ...queries.consistent import consistent_read
from ...queries.event import load_event
from ...queries.event_state import StageState
from ...queries.info import MatchInfo
from ...rules.refusals import Conflict
from ..change import organizing
from ..draft import attempts
from ..events.stages import MOST_SLOTS
from ..validation import check_range
from .rescheduling import ScheduleDraft, schedule_of


def can_be_shortened(stage_state: StageState | None) -> bool:
    kinds = (Stage.Kind.ROUND_ROBIN, Stage.Kind.FIXED_GAMES, Stage.Kind.ROTATING_PARTNERS)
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
        stage = draft.stage
        if not (_end_sooner if stage.is_rotating else _thin_out)(draft, stage_state, games):
            raise Conflict(_("That would drop no match. Try fewer games."))
        draft.find_boards()
        with organizing(actor, tournament.pk) as change:
            if draft.still_holds(change):
                draft.write(change)
                change.log("shortened", stage=stage.name, games=games)
                return


def _thin_out(draft: ScheduleDraft, stage_state: StageState, games: int) -> list[MatchInfo]:
    """Gives the matches that are dropped."""
    dropped = []
    for pool in stage_state.pools:
        begun, unplayed = schedule_of(pool, with_walkovers=True)
        wanted = shortened(begun, list(unplayed), games, draft.stage.draw_seed or 0)
        dropped += draft.reschedule(pool, unplayed, wanted)
    draft.set(draft.stage, kind=Stage.Kind.FIXED_GAMES.value, slots=games)
    return dropped


def _end_sooner(draft: ScheduleDraft, stage_state: StageState, games: int) -> list[MatchInfo]:
    """Rotating partners is even after every slot, so it stops before anybody has too many."""
    played: Counter[int] = Counter()
    last = max((match.slot for match in stage_state.matches if match.has_score), default=1)
    for slot, matches in groupby(stage_state.matches, key=lambda match: match.slot):
        played.update(team for match in matches for team in match.everyone)
        if max(played.values()) <= games:
            last = max(last, slot)
    dropped = [match for match in stage_state.matches if match.slot > last]
    draft.drop(dropped)
    check_range(last, 1, MOST_SLOTS, _("The number of games or slots"))
    draft.set(draft.stage, slots=last)
    return dropped
