"""Who comes into a stage from the one before, and whether a correction has since changed that."""

import math
from dataclasses import dataclass
from itertools import accumulate

from django.utils.translation import gettext as _

from ..draws.grouping import even_tiers, tiers_of
from ..models import Stage
from ..standings.advancement import (
    Ranking,
    by_pool_rank,
    ranking,
    ties_across,
    without,
)
from ..standings.places import followed_by
from .event_state import Event, StageState, decided
from .stage_names import stage_name

Tie = tuple[int, ...]


@dataclass(frozen=True)
class Qualifiers:
    """`groups` has one list of teams, best first, or one for each tier or continuing pool."""

    groups: list[list[int]]
    ties: list[Tie]  # that must be decided before the draw

    def possible_groups(self) -> dict[int, set[int]]:
        """By team. Those that are level may each end up where any of them stands now."""
        groups = {team: {index} for index, group in enumerate(self.groups) for team in group}
        for tie in self.ties:
            shared = {index for team in tie for index in groups.get(team, ())}
            groups |= dict.fromkeys(groups.keys() & tie, shared)
        return groups


def stage_ranking(stage_state: StageState, cut_by: str = Stage.CutBy.PER_POOL) -> Ranking:
    """All the teams of a stage in one order."""
    pools = [pool.ranking for pool in stage_state.pools]
    if stage_state.is_tiered or len(pools) == 1:
        return [group for pool in pools for group in pool]
    if stage_state.stage.is_bracket:
        absent = {team for pool in stage_state.pools for team in pool.absent_finalists}
        return by_pool_rank(pools, [tuple(stage_state.teams)], absent)
    overall = followed_by(ranking(stage_state.overall_rows), [tuple(stage_state.teams)])
    merged = overall if cut_by == Stage.CutBy.OVERALL else by_pool_rank(pools, overall)
    return decided(merged, stage_state.decisions)


def pool_count(stage: Stage, teams: int) -> int:
    wanted = stage.pool_count or (math.ceil(teams / stage.pool_size) if stage.pool_size else 1)
    return max(min(len(stage.pool_sizes) or wanted, teams // stage.fewest_teams), 1)


def sizes_misfit(stage: Stage, teams: int) -> str:
    """Why the stage's pool sizes will not do for so many teams, if they will not."""
    if not stage.pool_sizes or sum(stage.pool_sizes) == teams:
        return ""
    return _(
        "The pool sizes of %(stage)s (%(sizes)s) add up to %(total)d, but its field is %(teams)d. "
        "Change them before the draw."
    ) % {
        "stage": stage_name(stage),
        "sizes": ", ".join(map(str, stage.pool_sizes)),
        "total": sum(stage.pool_sizes),
        "teams": teams,
    }


def qualifiers(event: Event, stage_state: StageState) -> Qualifiers:
    stage, before = stage_state.stage, event.before(stage_state)
    gone = _gone(event, stage_state)
    if before is None:
        field = [team for team in event.teams if team not in gone]
        return Qualifiers(_split(stage, field), [])

    def remaining(groups: Ranking) -> Ranking:
        return decided(without(groups, gone), before.decisions)

    pools = [remaining(pool.ranking) for pool in before.pools]
    if stage.grouping == Stage.Grouping.SAME_POOLS:
        cuts = list(
            zip(pools, (stage.for_pool(pool.name).cut for pool in before.pools), strict=True)
        )
        groups = [_flat(pool)[:cut] for pool, cut in cuts]
        ties = [tie for pool, cut in cuts if cut for tie in ties_across(pool, [cut])]
    elif stage.cut and stage.cut_by == Stage.CutBy.PER_POOL:
        groups, ties = _from_each_pool(stage, stage.cut, pools, _flat(stage_ranking(before)))
        if stage.pool_sizes and stage.grouping == Stage.Grouping.TIERS:
            left_out = set(before.teams) - set(groups[0])
            merged = remaining(without(stage_ranking(before), left_out))
            groups = tiers_of(_flat(merged), stage.pool_sizes)
            ties = ties or ties_across(merged, accumulate(map(len, groups)))
    else:
        merged = remaining(stage_ranking(before, stage.cut_by))
        groups = _split(stage, _flat(merged))
        ties = ties_across(merged, accumulate(map(len, groups)))
        if stage.cut:
            pools = [merged]  # teams cut in one table are seeded from it too
    if not stage_state.is_drawn and sizes_misfit(stage, sum(map(len, groups))):
        return Qualifiers(groups, [])  # Which ties matter is known only once the sizes are right.
    if not ties and is_seeded(stage, groups):
        through = {team for group in groups for team in group}
        ties = [tie for pool in pools for tie in pool if len(tie) > 1 and through.issuperset(tie)]
        ties = [tie for tie in ties if any(set(tie) <= set(group) for group in groups)]
    return Qualifiers(groups, ties)


def open_ties(event: Event, stage_state: StageState) -> list[Tie]:
    """The ties that hold up the next draw, then any others within a pool."""
    following = event.after(stage_state)
    blocking = qualifiers(event, following).ties if following else []
    alone = 2 if stage_state.stage.paired_up else 1
    within = [group for pool in stage_state.pools for group in pool.ranking if len(group) > alone]
    return [*blocking, *(group for group in within if group not in blocking)]


def is_seeded(stage: Stage, groups: list[list[int]]) -> bool:
    """Whether the order within a group decides who meets whom."""
    snaked = stage.grouping == Stage.Grouping.SNAKE
    return stage.is_bracket or (snaked and pool_count(stage, sum(map(len, groups))) > 1)


def is_selective(stage: Stage) -> bool:
    """Whether its settings say who is in it, or in which pool. A file's own stages seldom do."""
    return bool(stage.cut) or stage.grouping != Stage.Grouping.SNAKE


def _gone(event: Event, stage_state: StageState) -> set[int]:
    """Teams that have left, unless they left only after playing in this stage or a later one."""
    later = event.stages[event.stages.index(stage_state) :]
    played = {t for stage in later for m in stage.matches if m.has_score for t in m.everyone}
    return {team.id for team in event.teams.values() if team.is_gone} - played


def _flat(groups: Ranking) -> list[int]:
    return [team for group in groups for team in group]


def _split(stage: Stage, ranked: list[int]) -> list[list[int]]:
    if stage.grouping != Stage.Grouping.TIERS:
        through = ranked[: stage.cut]
        # With an odd number, the last has no partner for a doubles knockout.
        return [through[:-1] if stage.paired_up and len(through) % 2 else through]
    if stage.pool_sizes:
        return tiers_of(ranked[: stage.cut], stage.pool_sizes)
    if not stage.cut:
        return even_tiers(ranked, pool_count(stage, len(ranked))) if ranked else []
    starts = range(0, stage.cut * (stage.pool_count or 1), stage.cut)
    return [ranked[start : start + stage.cut] for start in starts]


def _from_each_pool(
    stage: Stage, cut: int, pools: list[Ranking], overall: list[int]
) -> tuple[list[list[int]], list[Tie]]:
    place = {team: index for pool in pools for index, team in enumerate(_flat(pool))}
    ordered = sorted((team for team in overall if team in place), key=place.__getitem__)
    tiers = 1
    if stage.grouping == Stage.Grouping.TIERS and not stage.pool_sizes:
        tiers = stage.pool_count or max(place.values(), default=0) // cut + 1
    groups = [[team for team in ordered if place[team] // cut == tier] for tier in range(tiers)]
    cuts = [cut * (tier + 1) for tier in range(tiers)]
    return groups, [tie for pool in pools for tie in ties_across(pool, cuts)]


def qualifier_changes(event: Event, stage_state: StageState) -> list[str]:
    """How the teams that qualify for a drawn stage now differ from those it was drawn with."""
    if (
        not stage_state.is_drawn
        or not stage_state.stage.intake
        or event.before(stage_state) is None
    ):
        return []
    groups = qualifiers(event, stage_state).groups
    if (
        _group_of(stage_state.stage.intake).keys()
        != _group_of(groups).keys()
        == {*stage_state.teams}
    ):
        return []  # It was filled with others than had qualified, and now they have.
    return changes_between(event, stage_state, stage_state.stage.intake, groups)


def changes_between(
    event: Event, stage_state: StageState, earlier: list[list[int]], groups: list[list[int]]
) -> list[str]:
    was, now = _group_of(earlier), _group_of(groups)
    changes = [
        _sentence(event, stage_state, team, was.get(team), now.get(team))
        for team in {**now, **was}
        if was.get(team) != now.get(team) and team in event.teams
    ]
    if not changes and groups != earlier and is_seeded(stage_state.stage, groups):
        return [_("The seeding of %(stage)s changes.") % {"stage": stage_name(stage_state.stage)}]
    return changes


def _group_of(groups: list[list[int]]) -> dict[int, int]:
    return {team: index for index, group in enumerate(groups) for team in group}


def _sentence(
    event: Event, stage_state: StageState, team: int, was: int | None, now: int | None
) -> str:
    words = {"team": event.teams[team].name, "stage": stage_name(stage_state.stage)}
    if was is None:
        return _("%(team)s now qualifies for %(stage)s.") % words
    if now is None:
        return _("%(team)s drops out of %(stage)s.") % words
    if now < was:
        return _("%(team)s now belongs in a higher pool of %(stage)s.") % words
    return _("%(team)s now belongs in a lower pool of %(stage)s.") % words
