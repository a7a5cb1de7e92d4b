"""A tournament's pools and playoff matches, under the archive's names and in its order."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ...models import Stage
from ...models.stage import tier_name
from ...queries.event_state import Event, PoolState, StageState
from ...queries.info import MatchInfo
from ...standings.places import SECTIONS

POWER_POOL = "Power Pool"
_PRELIM = "Prelim"
_BY_FIELD = {2: "Final", 4: "Semi", 8: "Quarter"}
_OWN_WORDS = {word.casefold(): word for word in (_PRELIM, POWER_POOL, "R16", *_BY_FIELD.values())}
_SIDES_OF_A_BRACKET = {"winners": "Unbeaten", "losers": "One loss"}


@dataclass(frozen=True)
class Group:
    """What has one Stage and Pool in the workbook: a pool, or one match of a bracket."""

    stage: str
    pool: str
    source: PoolState
    matches: list[MatchInfo]
    remark: str = ""


def groups(event: Event) -> Iterator[Group]:
    used: Counter[str] = Counter()
    for stage_state in event.drawn:
        own = list(_groups_of(event, stage_state))
        used.update({group.stage for group in own})
        for group in own:
            # Two stages under one name would read as one.
            name = group.stage if used[group.stage] == 1 else f"{group.stage} {used[group.stage]}"
            yield Group(name, group.pool, group.source, group.matches, group.remark)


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
