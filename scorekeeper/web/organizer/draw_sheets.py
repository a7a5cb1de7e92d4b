"""A planned draw with names in place of ids, as the preview shows it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from ...draws.brackets import Source
from ...queries.event_state import Event
from ...queries.info import TeamInfo, joined_names
from ...queries.plans import Plan, PlannedPool, byes_so_far
from ..public.wording import source_label

# Past this, a preview shows only the first slot of each pool.
_MOST_MATCHES_SHOWN = 1500


class Meeting(NamedTuple):
    """`label` is a board; in a bracket, the key that later matches know this one by."""

    label: int | str | None
    a: str
    b: str
    is_rematch: bool = False


@dataclass(frozen=True)
class Sheet:
    name: str
    teams: list[TeamInfo]
    slots: list[tuple[int, list[Meeting]]]
    bye: TeamInfo | None
    rematches: list[Meeting]
    # The bye's holder has had one, or a walkover, before.
    is_second_bye: bool
    # How many of `teams` in a row make one seed: two in a doubles knockout.
    teams_in_a_seed: int

    @property
    def seeded(self) -> list[tuple[int, TeamInfo]]:
        return [(at // self.teams_in_a_seed + 1, team) for at, team in enumerate(self.teams)]


def sheets(event: Event, plan: Plan) -> list[Sheet]:
    return [_sheet(event, plan, pool) for pool in plan.pools]


def _sheet(event: Event, plan: Plan, pool: PlannedPool) -> Sheet:
    teams = [event.teams[team] for team in pool.teams]
    slots = defaultdict(list)

    def named(side: Sequence[int]) -> str:
        return joined_names(event.teams[team].name for team in side)

    drawn = [(p.slot, named([p.a]), named([p.b]), p in pool.rematches) for p in pool.pairings]
    drawn += [(f.slot, named(f.a), named(f.b), False) for f in pool.foursomes]
    for (slot, a, b, is_rematch), board in zip_longest(drawn, pool.boards):
        if slot == plan.slot or plan.match_count <= _MOST_MATCHES_SHOWN:
            slots[slot].append(Meeting(board, a, b, is_rematch))
    seeds = list(plan.stage_state.stage.seeded_sides(pool.teams).values())
    bracket = sorted((m for m in pool.bracket if m.role != "reset"), key=lambda match: match.slot)

    def side(source: Source) -> str:
        if source.kind == "seed":
            return named(seeds[int(source.ref) - 1])
        return source_label(str(source))

    for match in bracket:
        slots[match.slot].append(Meeting(match.key, side(match.a), side(match.b)))
    return Sheet(
        name=pool.name,
        teams=teams,
        teams_in_a_seed=2 if plan.stage_state.stage.paired_up else 1,
        slots=sorted(slots.items()),
        bye=None if pool.bye is None else event.teams[pool.bye],
        is_second_bye=any(pool.bye in byes_so_far(drawn) for drawn in plan.stage_state.pools),
        rematches=[meeting for slot in slots.values() for meeting in slot if meeting.is_rematch],
    )
