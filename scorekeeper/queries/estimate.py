"""How many matches an event will have and how long it is likely to take, before any is drawn."""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from ..draws.brackets import double_elimination, single_elimination
from ..draws.grouping import even_tiers, tiers_of
from ..draws.rotating import full_night, tables_of
from ..models import Stage
from ..rules.formats import Format, parse_format
from .event_state import Event, swiss_length
from .plans import DEFAULT_GAMES, pool_letters
from .qualifiers import pool_count, sizes_misfit

MINUTES_TO_MOVE = 2
# Four rounds of eight discs a side fill the usual eight minutes.
_MINUTES_A_DISC = 0.25
# Guesses at how far a round takes the eventual winner towards the target.
_CLASSIC_PACE, _RACE_PACE = 18, 1.25


class PoolSize(NamedTuple):
    name: str
    size: int


@dataclass(frozen=True)
class StageEstimate:
    stage: Stage
    pools: list[PoolSize]
    matches: int
    minutes: int
    misfit: str  # why it could not be drawn with its pool sizes, if it could not

    @property
    def pool_sizes(self) -> list[int]:
        return [pool.size for pool in self.pools]


@dataclass(frozen=True)
class Estimate:
    teams: int
    stages: list[StageEstimate]

    @property
    def matches(self) -> int:
        return sum(stage.matches for stage in self.stages)

    @property
    def hours_and_minutes(self) -> tuple[int, int]:
        """Rounded up to five minutes, with no breaks."""
        return divmod(5 * math.ceil(sum(stage.minutes for stage in self.stages) / 5), 60)


def estimate(event: Event, boards: int | None = None) -> Estimate:
    """For everyone who is not marked absent, with lone doubles players taken as paired."""
    players = sum(len(team.players) for team in event.teams.values() if not team.is_gone)
    teams = players // event.tournament.team_size
    boards = boards or event.tournament.board_count or max(teams, 1)
    going_on, stages = [PoolSize("", teams)], []
    for stage_state in event.stages:
        stage = stage_state.stage
        if stage_state.is_drawn:
            pools, misfit = [PoolSize(p.name, len(p.teams)) for p in stage_state.pools], ""
            going_on = [
                PoolSize(pool.name, sum(not event.teams[team].is_gone for team in pool.teams))
                for pool in stage_state.pools
            ]
        else:
            going_on = pools = _pools_after(going_on, stage)
            misfit = sizes_misfit(stage, sum(pool.size for pool in pools)) if teams else ""
        measure = _brackets if stage.is_bracket else _pools
        matches, minutes = measure(stage, pools, boards)
        stages.append(StageEstimate(stage, pools, matches, math.ceil(minutes), misfit))
    return Estimate(teams, stages)


def _pools_after(before: list[PoolSize], stage: Stage) -> list[PoolSize]:
    if stage.grouping != Stage.Grouping.SAME_POOLS:
        sizes = _regrouped(stage, [pool.size for pool in before])
        return [PoolSize(pool_letters(index), size) for index, size in enumerate(sizes)]
    through = (
        PoolSize(name, len(range(size)[: stage.for_pool(name).cut])) for name, size in before
    )
    return [pool for pool in through if pool.size]


def _regrouped(stage: Stage, before: list[int]) -> list[int]:
    cut = stage.cut
    per_pool = stage.cut_by == Stage.CutBy.PER_POOL
    sources = before if per_pool else [sum(before)]
    through = sum(min(size, cut or size) for size in sources)
    if stage.pool_sizes:
        return [len(pool) for pool in tiers_of(range(through), stage.pool_sizes)]
    if cut and stage.grouping == Stage.Grouping.TIERS:
        tiers = stage.pool_count or (math.ceil(max(before, default=0) / cut) if per_pool else 1)
        sizes = [
            sum(min(max(size - tier * cut, 0), cut) for size in sources) for tier in range(tiers)
        ]
        return [size for size in sizes if size]
    return [len(pool) for pool in even_tiers(range(through), pool_count(stage, through))]


def _pools(stage: Stage, pools: list[PoolSize], boards: int) -> tuple[int, float]:
    sizes = [pool.size for pool in pools]
    if stage.is_rotating:
        return _rotating(stage, sizes, boards)
    counts = {size: pool_matches(stage, size) for size in sizes if size > 1}
    matches = sum(counts.get(size, 0) for size in sizes)
    slots = max((math.ceil(count / (size // 2)) for size, count in counts.items()), default=0)
    if stage.kind == Stage.Kind.SWISS and slots:
        sittings = slots * math.ceil(matches / slots / boards)
    else:
        sittings = max(slots, math.ceil(matches / boards))
    return matches, sittings * _match_minutes(stage, stage.match_format)


def _rotating(stage: Stage, sizes: list[int], boards: int) -> tuple[int, float]:
    matches = slots = 0
    for size, width in zip(sizes, tables_of(sizes, boards), strict=True):
        if width:
            count = stage.slots * width if stage.slots else full_night(size)
            matches, slots = matches + count, max(slots, math.ceil(count / width))
    sittings = max(slots, math.ceil(matches / boards))
    return matches, sittings * _match_minutes(stage, stage.match_format)


def pool_matches(stage: Stage, size: int) -> int:
    if stage.kind == Stage.Kind.SWISS:
        return swiss_length(stage, size) * (size // 2)
    games = (stage.slots or DEFAULT_GAMES) if stage.kind == Stage.Kind.FIXED_GAMES else size
    return size * min(games, size - 1) // 2


def _brackets(stage: Stage, pools: list[PoolSize], boards: int) -> tuple[int, float]:
    is_double = stage.kind == Stage.Kind.DOUBLE_ELIMINATION
    slots = defaultdict(list)
    for name, teams in pools:
        own, size = stage.for_pool(name), teams // stage.side_size(1)
        drawn = double_elimination(size) if is_double else single_elimination(size, own.third_place)
        for match in drawn:
            if match.role != "reset":
                format = parse_format(own.format_for(match.role))
                slots[match.slot].append(_match_minutes(stage, format))
    minutes = sum(math.ceil(len(lengths) / boards) * max(lengths) for lengths in slots.values())
    return sum(map(len, slots.values())), minutes


def _match_minutes(stage: Stage, format: Format) -> float:
    pace = _CLASSIC_PACE if format.pays_difference else _RACE_PACE
    games = (format.games_to_win + format.games) / 2
    rounds = format.rounds or games * format.target / pace
    return MINUTES_TO_MOVE + (stage.minutes or rounds * format.discs * _MINUTES_A_DISC)
