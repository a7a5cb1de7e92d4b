"""A whole tournament at one moment: its stages, their pools, and each pool's table."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from ..models import PoolEntry, Stage, Tournament
from ..standings.advancement import Ranking, ranking
from ..standings.places import (
    Knockout,
    bracket_ranking,
    followed_by,
    is_unwon,
    numbered,
    with_partners,
)
from ..standings.results import Result
from ..standings.table import Decision, Row, table
from .info import MatchInfo, TeamInfo
from .stage_names import stage_name


@dataclass(frozen=True, eq=False)
class PoolState:
    id: int
    name: str
    stage: Stage
    # Differs whenever anything shown of this pool may have.
    stamp: tuple[int, int]
    statuses: Mapping[int, str]  # PoolEntry.Status by team id, in seed order
    matches: tuple[MatchInfo, ...]  # by slot, then board; unlisted ones too
    decisions: tuple[Decision, ...]

    @property
    def teams(self) -> list[int]:
        return list(self.statuses)

    @property
    def playing(self) -> list[int]:
        return [team for team, status in self.statuses.items() if status == "playing"]

    @property
    def title(self) -> str:
        if not self.name:
            return stage_name(self.stage)
        if len(self.name) > 2:
            return self.name
        label = _("Bracket %(name)s") if self.stage.is_bracket else _("Pool %(name)s")
        return label % {"name": self.name}

    @cached_property
    def listed(self) -> list[MatchInfo]:
        return [match for match in self.matches if match.is_listed]

    @cached_property
    def by_board(self) -> dict[int, list[MatchInfo]]:
        boards: dict[int, list[MatchInfo]] = {}
        for match in self.listed:
            if match.board:
                boards.setdefault(match.board, []).append(match)
        return boards

    @cached_property
    def counted(self) -> list[tuple[MatchInfo, Result]]:
        """The matches that count in the standings, and what each counts as."""
        return [(match, result) for match in self.matches for result in match.as_results()]

    @cached_property
    def results(self) -> list[Result]:
        return [result for _match, result in self.counted]

    @cached_property
    def is_played_out(self) -> bool:
        return all(match.state == "finished" for match in self.matches)

    @cached_property
    def rows(self) -> list[Row]:
        """The standings. In a bracket the rank is how far a team got. Annulled teams have none."""
        counted = [t for t, status in self.statuses.items() if status != PoolEntry.Status.ANNULLED]
        if not self.stage.is_bracket:
            return table(counted, self.results, self.stage.tiebreaks, self.decisions)
        rows = {row.team: row for row in table(self.teams, self.results, ())}
        return [
            rows[team]._replace(rank=place, tied=shared, per_game=False, reasons=())
            for team, place, shared in numbered(self.ranking, self.absent_finalists)
        ]

    @cached_property
    def ranking(self) -> Ranking:
        """Every team of the pool, the annulled ones last."""
        if self.stage.is_bracket:
            ruled = decided(self._how_far, self.decisions)
            sides = self.stage.seeded_sides(self.teams).values()
            return with_partners(ruled, sides) if self.stage.paired_up else ruled
        if len(self.rows) == len(self.statuses):
            return ranking(self.rows)
        return followed_by(ranking(self.rows), [tuple(self.teams)])

    @cached_property
    def absent_finalists(self) -> frozenset[int]:
        """Those who got furthest in a bracket that nobody won, unless a ruling has parted them."""
        if not (self.stage.is_bracket and is_unwon(self._knockouts)):
            return frozenset()
        furthest = self._how_far[0]
        return frozenset(furthest if furthest == self.ranking[0] else ())

    @cached_property
    def _how_far(self) -> Ranking:
        """In a bracket. Partners share a place."""
        sides = self.stage.seeded_sides(self.teams)
        groups = bracket_ranking(list(sides), self._knockouts)
        whole = [tuple(team for first in group for team in sides[first]) for group in groups]
        return followed_by(whole, [tuple(self.teams)])

    @cached_property
    def _knockouts(self) -> list[Knockout]:
        return [_knockout(match) for match in self.matches if match.ending != "unneeded"]


def _knockout(match: MatchInfo) -> Knockout:
    winner = {"a": match.team_a_id, "b": match.team_b_id}.get(match.winner)
    teams = tuple(team for team in match.teams if team is not None)
    return Knockout(match.section, match.step, match.role, teams, winner, match.is_finished)


def decided(groups: Ranking, decisions: tuple[Decision, ...]) -> Ranking:
    """Split each level group by the decision that names exactly its teams, if there is one."""
    if not decisions:
        return list(groups)
    orders = {frozenset(decision.order): decision.order for decision in decisions}
    split: Ranking = []
    for group in groups:
        order = orders.get(frozenset(group))
        split += [(team,) for team in order] if order else [group]
    return split


@dataclass(frozen=True, eq=False)
class StageState:
    stage: Stage
    pools: tuple[PoolState, ...]
    decisions: tuple[Decision, ...]
    # Every team of one pool ranks above every team of the next, as in A and B groups.
    is_tiered: bool

    @property
    def is_drawn(self) -> bool:
        return bool(self.pools)

    @cached_property
    def teams(self) -> list[int]:
        return [team for pool in self.pools for team in pool.teams]

    @cached_property
    def matches(self) -> list[MatchInfo]:
        """The matches that are listed, by slot and then board."""
        return sorted((match for pool in self.pools for match in pool.listed), key=playing_order)

    @property
    def slots_drawn(self) -> int:
        return max((pool.matches[-1].slot for pool in self.pools if pool.matches), default=0)

    @property
    def swiss_slots_to_come(self) -> int:
        if self.stage.kind != Stage.Kind.SWISS or all(len(p.playing) < 2 for p in self.pools):
            return 0
        largest = max(len(pool.teams) for pool in self.pools)
        return max(swiss_length(self.stage, largest) - self.slots_drawn, 0)

    @property
    def is_played_out(self) -> bool:
        """Every match drawn so far has ended."""
        return all(pool.is_played_out for pool in self.pools)

    @property
    def is_complete(self) -> bool:
        return self.is_drawn and self.is_played_out and not self.swiss_slots_to_come

    @cached_property
    def overall_rows(self) -> list[Row]:
        """All pools in one table, compared per game where they are unequal."""
        teams = [row.team for pool in self.pools for row in pool.rows]
        results = [result for pool in self.pools for result in pool.results]
        return table(teams, results, self.stage.tiebreaks, self.decisions)


def swiss_length(stage: Stage, teams: int) -> int:
    """Unless it is set, enough slots to leave one team unbeaten."""
    return stage.slots or max(math.ceil(math.log2(max(teams, 1))), 1)


def playing_order(match: MatchInfo) -> tuple[int, bool, int, int]:
    return match.slot, match.board is None, match.board or 0, match.id


@dataclass(frozen=True, eq=False)
class Event:
    tournament: Tournament
    teams: Mapping[int, TeamInfo]  # in seed order
    stages: tuple[StageState, ...]

    @property
    def drawn(self) -> list[StageState]:
        return [stage for stage in self.stages if stage.is_drawn]

    @property
    def has_drawn_bracket(self) -> bool:
        return any(each.stage.is_bracket for each in self.drawn)

    @property
    def current(self) -> StageState | None:
        """The last stage that has been drawn."""
        return self.drawn[-1] if self.drawn else None

    @cached_property
    def has_only_places(self) -> bool:
        """It came from a places file, and has no games."""
        return not self.drawn and any(team.final_place for team in self.teams.values())

    @property
    def is_complete(self) -> bool:
        if self.has_only_places:
            return True
        return bool(self.stages) and all(stage.is_complete for stage in self.stages)

    @property
    def pools(self) -> dict[int, PoolState]:
        return {pool.id: pool for stage in self.stages for pool in stage.pools}

    @property
    def matches(self) -> list[MatchInfo]:
        """The matches that are listed, by stage, slot and board."""
        return [match for stage in self.stages for match in stage.matches]

    def state_of(self, stage_id: int) -> StageState:
        return {stage_state.stage.pk: stage_state for stage_state in self.stages}[stage_id]

    def before(self, stage_state: StageState) -> StageState | None:
        index = self.stages.index(stage_state)
        return self.stages[index - 1] if index else None

    def after(self, stage_state: StageState) -> StageState | None:
        return next(iter(self.stages[self.stages.index(stage_state) + 1 :]), None)

    def names(self, teams: tuple[int, ...] | list[int]) -> str:
        return ", ".join(self.teams[team].name for team in teams)
