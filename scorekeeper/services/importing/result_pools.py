"""Finds the pools that a results file names within a stage, and drafts those that are missing."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from ...models import Appearance, Match, Pool, PoolEntry, Stage
from ...queries.plans import PlannedPool, drawn_pool, pool_letters
from ...queries.pool_names import pool_label, tier_index
from ...queries.scorecards import Scorecard, scorecards
from ...rules.names import same_name_key
from ..draft import Draft
from ..schedule.drawing import planned_matches
from .parsed_results import BadRows, FilePool, FileStage, Problem
from .result_stages import DraftPool, DraftStage
from .result_teams import Teams


def find_pools(
    draft: Draft, stages: Sequence[DraftStage], target: DraftStage, given: FileStage, teams: Teams
) -> dict[DraftPool, FilePool]:
    """The file's matches, by the pool that they go into."""
    stored = list(target.pools)
    home = {team: pool for pool in stored for team in pool.statuses}
    by_name = {same_name_key(name): pool for pool in stored for name in (pool.title, pool.name)}
    is_named = any(pool.name for pool in stored)
    found: dict[DraftPool, FilePool] = {}
    problems = []
    parts = _by_home(given.pools, home, teams) if is_named else given.pools
    for part in parts:
        entries = sorted(part.entries.items(), key=lambda item: item[1].seed or len(teams) + 1)
        ids = list(dict.fromkeys(teams[key] for key, _entry in entries))
        name = _drawn_name(stages, target, part.name, given)
        pool = by_name.get(same_name_key(part.name)) or by_name.get(same_name_key(name))
        if pool is None and (not part.name or (stored and not is_named)):
            pool = next((home[team] for team in ids if team in home), None)
        strays = [entry for key, entry in entries if home.get(teams[key], pool) is not pool]
        if pool and target.stage.is_bracket:
            strays = [entry for key, entry in entries if home.get(teams[key]) is not pool]
        cause = _("%(name)s does not belong in this pool, by the draw or by an earlier row.")
        problems += [Problem(entry.row, cause % {"name": entry.name}) for entry in strays]
        if strays:
            continue
        pool = pool or _add_pool(draft, target, name, ids)
        if name:
            by_name[same_name_key(name)] = pool
        _add_entries(draft, pool, [team for team in ids if team not in home])
        _read_cards(pool, draft.tournament.team_size)
        home |= dict.fromkeys(ids, pool)
        merged = found.setdefault(pool, FilePool(part.name))
        merged.entries |= part.entries
        merged.matches += part.matches
    if problems:
        raise BadRows(problems, are_conflicts=bool(stored))
    return found


def _by_home(pools: list[FilePool], home: Mapping[int, DraftPool], teams: Teams) -> list[FilePool]:
    """Where the file names no pool, each match belongs to the pool that its teams were drawn in."""
    parts: dict[DraftPool | None, FilePool] = defaultdict(lambda: FilePool(""))
    for pool in (pool for pool in pools if not pool.name):
        for match in pool.matches:
            keys = [same_name_key(name) for side in match.entrants for name in side]
            part = parts[next((home[teams[key]] for key in keys if teams[key] in home), None)]
            part.matches.append(match)
            part.entries |= {key: pool.entries[key] for key in keys}
    return [*(pool for pool in pools if pool.name), *parts.values()]


def _drawn_name(
    stages: Sequence[DraftStage], target: DraftStage, name: str, given: FileStage
) -> str:
    """What a draw would call the pool, where a tier's playoff settings may go by that name."""
    index, label, tier = stages.index(target), pool_label(name), tier_index(name)
    if target.stage.pk < 0:  # The file's own stage keeps the file's names.
        return name
    letter = label if tier is None else pool_letters(tier)
    if index and target.stage.grouping == Stage.Grouping.SAME_POOLS:
        before = {pool_label(pool.name): pool.name for pool in stages[index - 1].pools}
        return before.get(label, before.get(letter, name))
    has_tiers = target.stage.grouping == Stage.Grouping.TIERS or any(
        each.stage.grouping == Stage.Grouping.SAME_POOLS for each in stages[index + 1 : index + 2]
    )
    if not (has_tiers and all(pool.name == pool_label(pool.name) for pool in target.pools)):
        return name
    # Under "Premier", "Division 1" is not the first tier.
    names = [pool.name for pool in target.pools]
    is_in_order = None not in map(tier_index, [*names, *(pool.name for pool in given.pools)])
    is_in_order &= not any(map(str.isdigit, names))
    return letter if is_in_order or letter in names else label


def _position(target: DraftStage, name: str) -> int:
    """Tiers rank by position, so B leaves room for an A that comes in a later row or file."""
    taken = {pool.position for pool in target.pools}
    tier = None if target.stage.grouping == Stage.Grouping.SNAKE else tier_index(name)
    return max(taken, default=-1) + 1 if tier is None or tier in taken else tier


def _add_pool(draft: Draft, target: DraftStage, name: str, teams: list[int]) -> DraftPool:
    stage = target.stage
    row = draft.add(Pool(stage_id=stage.pk, position=_position(target, name), name=name))
    pool = DraftPool(row.pk, row.position, name, name or stage.name, {})
    target.pools.append(pool)
    if stage.is_bracket:
        draft.set(stage, boards_float=True)
        bracket = drawn_pool(stage, PlannedPool(name, teams), 0)
        matches = draft.add_all(planned_matches(stage, pool.id, bracket, 1))
        # In the order that stored matches have, so that each comes after those that feed it.
        for match in sorted(matches, key=lambda match: match.slot):
            pool.cards[match.pk] = Scorecard(match, draft.tournament.team_size, [], [], [])
    return pool


def _add_entries(draft: Draft, pool: DraftPool, teams: list[int]) -> None:
    for seed, team in enumerate(teams, len(pool.statuses) + 1):
        pool.new_entries[team] = draft.add(PoolEntry(pool_id=pool.id, team_id=team, seed=seed))
        pool.statuses[team] = PoolEntry.Status.PLAYING


def _read_cards(pool: DraftPool, team_size: int) -> None:
    if not (pool.is_new or pool.cards):
        matches = Match.objects.current().filter(pool=pool.id)
        pool.cards = {card.match.pk: card for card in scorecards(matches, team_size)}
        appearances = Appearance.objects.current().filter(match__pool=pool.id)
        pool.with_appearances = set(appearances.values_list("match_id", flat=True))
