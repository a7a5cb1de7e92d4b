"""How many matches an event will have and how long it is likely to take, before any is drawn."""

import math
from collections import defaultdict
from dataclasses import dataclass

from ..draws.brackets import double_elimination, single_elimination
from ..draws.grouping import even_tiers
from ..models import Stage
from ..rules.formats import Format, parse_format
from .event_state import Event, swiss_length
from .plans import DEFAULT_GAMES
from .qualifiers import pool_count

MINUTES_TO_MOVE = 2
# Four rounds of eight discs a side fill the usual eight minutes.
_MINUTES_A_DISC = 0.25
# Guesses at how far a round takes the eventual winner towards the target.
_CLASSIC_PACE, _RACE_PACE = 18, 1.25


@dataclass(frozen=True)
class StageEstimate:
    stage: Stage
    pool_sizes: list[int]
    matches: int
    minutes: int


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


def estimate(event: Event) -> Estimate:
    """For everyone who is not marked absent, with lone doubles players taken as paired."""
    players = sum(len(team.players) for team in event.teams.values() if not team.is_gone)
    teams = players // event.tournament.team_size
    sizes, stages = [teams], []
    for stage_state in event.stages:
        stage = stage_state.stage
        sizes = [len(pool.teams) for pool in stage_state.pools] or _pool_sizes(stage, sizes)
        measure = _brackets if stage.is_bracket else _pools
        matches, minutes = measure(stage, sizes, event.tournament.board_count or max(teams, 1))
        stages.append(StageEstimate(stage, sizes, matches, math.ceil(minutes)))
    return Estimate(teams, stages)


def _pool_sizes(stage: Stage, before: list[int]) -> list[int]:
    cut = stage.cut
    if stage.grouping == Stage.Grouping.SAME_POOLS:
        return [min(size, cut or size) for size in before]
    per_pool = stage.cut_by == Stage.CutBy.PER_POOL
    sources = before if per_pool else [sum(before)]
    if cut and stage.grouping == Stage.Grouping.TIERS:
        tiers = stage.pool_count or (math.ceil(max(before, default=0) / cut) if per_pool else 1)
        sizes = [
            sum(min(max(size - tier * cut, 0), cut) for size in sources) for tier in range(tiers)
        ]
        return [size for size in sizes if size]
    through = sum(min(size, cut or size) for size in sources)
    return [len(pool) for pool in even_tiers(range(through), pool_count(stage, through))]


def _pools(stage: Stage, sizes: list[int], boards: int) -> tuple[int, float]:
    counts = {size: _pool_matches(stage, size) for size in sizes if size > 1}
    matches = sum(counts.get(size, 0) for size in sizes)
    slots = max((math.ceil(count / (size // 2)) for size, count in counts.items()), default=0)
    if stage.kind == Stage.Kind.SWISS and slots:
        sittings = slots * math.ceil(matches / slots / boards)
    else:
        sittings = max(slots, math.ceil(matches / boards))
    return matches, sittings * _match_minutes(stage, stage.match_format)


def _pool_matches(stage: Stage, size: int) -> int:
    if stage.kind == Stage.Kind.SWISS:
        return swiss_length(stage, size) * (size // 2)
    games = (stage.slots or DEFAULT_GAMES) if stage.kind == Stage.Kind.FIXED_GAMES else size
    return size * min(games, size - 1) // 2


def _brackets(stage: Stage, sizes: list[int], boards: int) -> tuple[int, float]:
    is_double = stage.kind == Stage.Kind.DOUBLE_ELIMINATION
    slots = defaultdict(list)
    for size in (size for size in sizes if size > 1):
        drawn = (
            double_elimination(size) if is_double else single_elimination(size, stage.third_place)
        )
        for match in drawn:
            if match.role != "reset":
                format = parse_format(stage.format_for(match.role))
                slots[match.slot].append(_match_minutes(stage, format))
    minutes = sum(math.ceil(len(lengths) / boards) * max(lengths) for lengths in slots.values())
    return sum(map(len, slots.values())), minutes


def _match_minutes(stage: Stage, format: Format) -> float:
    pace = _CLASSIC_PACE if format.pays_difference else _RACE_PACE
    games = (format.games_to_win + format.games) / 2
    rounds = format.rounds or games * format.target / pace
    return MINUTES_TO_MOVE + (stage.minutes or rounds * format.discs * _MINUTES_A_DISC)
