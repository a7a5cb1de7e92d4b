"""Draws the rest of a night of rotating partners again, when somebody comes or goes."""

from collections.abc import Sequence

from ...draws.rotating import Foursome, on_freed_boards, rotating_partners, tables_of
from ...models.match import side_columns
from ...queries.event_state import Event, PoolState
from ...queries.info import MatchInfo
from ...queries.plans import check_can_rotate
from ..change import Change
from .drawing import new_match
from .rescheduling import ScheduleDraft


def redraw(
    draft: ScheduleDraft, event: Event, pool: PoolState, playing: Sequence[int]
) -> list[Foursome]:
    """For those now `playing`. It gives the new matches.

    A slot that has begun stays, but for matches that lack somebody. Before the slot on the clock
    those stay too: they were played, and only their cards are still to come.
    """
    check_can_rotate(len(playing))
    stage, clocked = pool.stage, _slot_on_the_clock(event, pool)
    begun = max([clocked, *(match.slot for match in pool.matches if match.has_score)])
    kept = [
        match
        for match in pool.matches
        if match.has_score
        or match.slot < clocked
        or (match.slot <= begun and set(playing).issuperset(match.everyone))
    ]
    pools = event.state_of(stage.pk).pools
    sizes = [len(playing if each is pool else each.playing) for each in pools]
    # The same each time, so that the consequences agreed to are the ones that then follow.
    seed, past = stage.draw_seed or 0, list(map(_foursome, kept))
    freed = sum(m.slot == begun for m in pool.matches) - sum(m.slot == begun for m in kept)
    wanted = on_freed_boards(playing, seed, slot=begun, boards=freed, begun=past)
    wanted += rotating_partners(
        playing,
        seed,
        slots=stage.slots,
        boards=tables_of(sizes, event.tournament.board_count)[pools.index(pool)],
        strong_with_weak=stage.strong_with_weak,
        begun=past + wanted,
    )
    staying = {match.id for match in kept}
    draft.drop([match for match in pool.matches if match.id not in staying])
    for each in wanted:
        sides = side_columns(each.a, each.b)
        draft.add_match(pool, new_match(stage, pool.id, each.slot, **sides))
    return wanted


def redraw_after_status(change: Change, pool_id: int, *, is_back: bool) -> None:
    """Somebody has withdrawn, or is back. Going home after the last match alters nothing."""
    event = change.event()
    pool = event.pools[pool_id]
    stage_state = event.state_of(pool.stage.pk)
    were_too_few = is_back and len(pool.playing) == pool.stage.fewest_teams
    if were_too_few or not pool.is_played_out:
        draft = ScheduleDraft(event, stage_state)
        redraw(draft, event, pool, pool.playing)
        draft.find_boards()
        draft.write(change)


def _slot_on_the_clock(event: Event, pool: PoolState) -> int:
    """With paper cards, only the clock may tell how far the night has got."""
    slot = event.tournament.clock_slot or 0
    return slot if slot <= event.state_of(pool.stage.pk).slots_drawn else 0


def _foursome(match: MatchInfo) -> Foursome:
    (a, b), (c, d) = match.sides if match.starter == "a" else match.sides.swapped()
    return Foursome(match.slot, (a, b), (c, d), 0)
