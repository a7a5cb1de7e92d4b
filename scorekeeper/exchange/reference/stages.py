"""A tournament's pools and playoff matches, under the archive's names and in its order."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...models import Stage
from ...models.stage import tier_name
from ...queries.event_state import Event, PoolState, StageState
from ...queries.info import MatchInfo
from ...queries.loose_playoffs import LoosePlayoffs, loose_playoffs
from ...queries.qualifiers import stage_ranking
from ...standings.places import SECTIONS, numbered
from ...standings.playoffs import matches_to_go

POWER_POOL = "Power Pool"
_PRELIM = "Prelim"
_BY_FIELD = {2: "Final", 4: "Semi", 8: "Quarter"}
_OWN_WORDS = {word.casefold(): word for word in (_PRELIM, POWER_POOL, "R16", *_BY_FIELD.values())}
_SIDES_OF_A_BRACKET = {"winners": "Unbeaten", "losers": "One loss"}


@dataclass(frozen=True)
class Group:
    """What has one Stage and Pool in the workbook: a pool, or one pairing of a playoff."""

    stage: str
    pool: str
    source: PoolState
    matches: list[MatchInfo]
    remark: str = ""
    # In an imported playoff, whose games of a best-of are a match each.
    winner: int | None = None

    @property
    def is_playoff(self) -> bool:
        return self.source.stage.is_bracket or self.winner is not None


def groups(event: Event) -> Iterator[Group]:
    used: Counter[str] = Counter()
    playoffs = loose_playoffs(event)
    stages = [_groups_of(event, each) for each in event.drawn if each not in playoffs.stages]
    for own in map(list, [*stages, _loose_groups(event, playoffs)]):
        used.update({group.stage for group in own})
        for group in own:
            # Two stages under one name would read as one.
            name = group.stage if used[group.stage] == 1 else f"{group.stage} {used[group.stage]}"
            yield replace(group, stage=name)


def _groups_of(event: Event, stage_state: StageState) -> Iterator[Group]:
    for pool in stage_state.pools:
        if stage_state.stage.is_bracket:
            yield from _playoff_groups(pool)
        else:
            yield Group(_pool_stage(event, stage_state), tier_name(pool.name), pool, pool.listed)


def _pool_stage(event: Event, stage_state: StageState) -> str:
    """Tiers are read from the Power Pool, so it is the last stage that sorts people into them."""
    if own := _OWN_WORDS.get(stage_state.stage.name.casefold()):
        return own
    if stage_state is event.drawn[0] and len(stage_state.pools) == 1:
        return _PRELIM
    sorting = [each for each in event.drawn if each.stage.grouping == Stage.Grouping.TIERS]
    if stage_state in sorting[-1:]:
        return POWER_POOL
    is_cut = len(stage_state.teams) < len(event.drawn[0].teams) and stage_state.stage.cut
    return _for_a_field_of(len(stage_state.teams)) if is_cut else _PRELIM


def _for_a_field_of(teams: int) -> str:
    """
    >>> [_for_a_field_of(teams) for teams in (2, 3, 8, 12, 32)]
    ['Final', 'Semi', 'Quarter', 'R16', 'R32']
    """
    places = max(2 ** (teams - 1).bit_length(), 2)
    return _BY_FIELD.get(places, f"R{places}")


def _playoff_groups(pool: PoolState) -> Iterator[Group]:
    seeds = {team: seed for seed, team in enumerate(pool.stage.seeded_sides(pool.teams), 1)}
    tier, fields = tier_name(pool.name), _fields(pool)
    is_double = pool.stage.kind == Stage.Kind.DOUBLE_ELIMINATION
    for match in sorted(pool.listed, key=_bracket_order):
        if match.role == "final":
            yield Group("Final", tier, pool, [match])
        elif match.role == "reset":
            yield Group("Final", f"{tier} reset", pool, [match], "Second final")
        elif match.role == "third_place":
            yield Group("Final", f"{tier} 3rd", pool, [match], "Third place")
        else:
            stage = _for_a_field_of(fields[match.section, match.step])
            pairing = "v".join(map(str, sorted(seeds[team] for team in match.teams if team)))
            if is_double:  # Two teams can meet twice, so the step tells the matches apart.
                step, remark = match.key.partition("-")[0], _SIDES_OF_A_BRACKET[match.section]
                yield Group(stage, f"{tier} {step} {pairing}", pool, [match], remark)
            else:
                yield Group(stage, f"{tier} {pairing}", pool, [match])


def _loose_groups(event: Event, playoffs: LoosePlayoffs) -> Iterator[Group]:
    """Named as a drawn bracket's are, with seeds by the stage before."""
    if not playoffs.stages:
        return
    before = event.before(playoffs.stages[0])
    order = [team for level in (stage_ranking(before) if before else ()) for team in level]
    matches = [match for stage_state in playoffs.stages for match in stage_state.matches]
    for tier in playoffs.tiers:
        place = {team: place for team, place, _shared in numbered(tier.ranking)}
        seeds = [team for team in dict.fromkeys([*order, *event.teams]) if team in place]
        for (winner, loser, _named), to_go in zip(
            tier.bouts, matches_to_go(tier.bouts), strict=True
        ):
            games = [match for match in matches if set(match.everyone) == {winner, loser}]
            pairing = "v".join(map(str, sorted(seeds.index(team) + 1 for team in (winner, loser))))
            pool, remark = f"{tier_name(tier.name)} {pairing}", ""
            if not to_go and place[winner] == 1:
                pool = tier_name(tier.name)
            elif not to_go and place[winner] == 3:
                pool, remark = f"{tier_name(tier.name)} 3rd", "Third place"
            elif not to_go:
                remark = f"For place {place[winner]}"
            source = event.pools[games[0].pool_id]
            yield Group(_for_a_field_of(2 ** (to_go + 1)), pool, source, games, remark, winner)


def _bracket_order(match: MatchInfo) -> tuple[int, int, int]:
    return SECTIONS.index(match.section), match.step, match.position


def _fields(pool: PoolState) -> dict[tuple[str, int], int]:
    """By section and step, how many are left there. Only the final counts as a field of two."""
    sizes = Counter((match.section, match.step) for match in pool.matches)
    last = max((step for section, step in sizes if section == "winners"), default=0)
    fields = {("winners", step): max(2 ** (last - step + 1), 4) for step in range(1, last + 1)}
    left = 2
    for key in sorted((key for key in sizes if key[0] == "losers"), reverse=True):
        fields[key] = left = left + sizes[key]  # Each of these matches puts one team out.
    return fields
