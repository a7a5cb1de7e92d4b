"""Finds the stages and pools that a results file names, and drafts those that are missing."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from ...models import Appearance, Match, Pool, PoolEntry, Stage
from ...queries.event_state import Event
from ...queries.plans import PlannedPool, drawn_pool
from ...queries.scorecards import Scorecard, scorecards
from ...rules.formats import parse_format
from ...rules.names import same_name_key
from ...rules.refusals import Conflict
from ..draft import Draft
from ..events.stages import SETTINGS, checked_stage, copy_of, stage_after
from ..schedule.drawing import planned_matches
from .parsed_results import BadRows, FilePool, FileStage, Problem, Report
from .result_teams import Teams


@dataclass(eq=False)
class DraftPool:
    """A pool as the import has left it so far. A card's rounds beyond its `rows` are new."""

    id: int
    name: str
    title: str
    statuses: dict[int, str]  # by team, in seed order
    cards: dict[int, Scorecard] = field(default_factory=dict)  # by match
    # Match ids: those that the import gives a result, and those that had one before.
    scored: set[int] = field(default_factory=set)
    with_appearances: set[int] = field(default_factory=set)
    new_entries: dict[int, PoolEntry] = field(default_factory=dict)  # by team

    @property
    def is_new(self) -> bool:
        return self.id < 0


@dataclass(eq=False)
class DraftStage:
    stage: Stage
    pools: list[DraftPool] = field(default_factory=list)


def stored_stages(event: Event) -> list[DraftStage]:
    """Read again, because the event's own rows are shared and must not be changed."""
    return [
        DraftStage(
            stage,
            [
                DraftPool(
                    pool.id,
                    pool.name,
                    pool.title if pool.name else pool.stage.name,
                    dict(pool.statuses),
                )
                for pool in event.state_of(stage.pk).pools
            ],
        )
        for stage in event.tournament.stages.current()
    ]


def distinct_names(event: Event) -> dict[int, str]:
    """By stage id. A file tells stages apart by name, so one that shares its name is numbered."""
    return _distinct_names(stage_state.stage for stage_state in event.stages)


def _distinct_names(stages: Iterable[Stage]) -> dict[int, str]:
    names: dict[int, str] = {}
    for number, stage in enumerate(stages, 1):
        is_shared = same_name_key(stage.name) in map(same_name_key, names.values())
        names[stage.pk] = f"{stage.name[:90]} ({number})" if is_shared else stage.name
    return names


def find_stage(
    draft: Draft, stages: list[DraftStage], given: FileStage, report: Report
) -> DraftStage:
    """Unnamed, it is the stage being played. A new one goes after those that have been drawn."""
    drawn = [each for each in stages if each.pools]
    waiting = [each for each in stages if not each.pools]
    names, key = _distinct_names(each.stage for each in stages), same_name_key(given.name)
    named = [each for each in stages if same_name_key(names[each.stage.pk]) == key]
    if not given.name:
        named = drawn[-1:] or waiting[:1]
    if named and named[0] in drawn:
        return named[0]
    if named and named[0] is not waiting[0]:
        raise Conflict(
            _("%(stage)s comes after %(earlier)s, which has not been drawn.")
            % {"stage": named[0].stage.name, "earlier": waiting[0].stage.name}
        )
    if named:
        _apply_settings(draft, named[0].stage, given)
        return named[0]
    if waiting and len(stages) == 1 and waiting[0].stage.pk > 0:
        note = _("%(stage)s takes the place of %(old)s, which had not been drawn.")
        report.notes.append(note % {"stage": given.name, "old": waiting[0].stage.name})
        draft.retire([waiting.pop().stage])
    settings: dict[str, Any] = {"kind": Stage.Kind.ROUND_ROBIN, "format": given.usual_format}
    stage = Stage(name=given.name, **settings | given.settings)
    stage = draft.add(
        stage_after([each.stage for each in drawn + waiting], stage, draft.tournament)
    )
    for position, later in enumerate(waiting, stage.position + 1):
        draft.set(later.stage, position=position)
    report.stages.append(stage.name)
    new = DraftStage(stage)
    stages[:] = [*drawn, new, *waiting]
    return new


def _apply_settings(draft: Draft, stage: Stage, given: FileStage) -> None:
    """An undrawn stage keeps its settings, apart from those that the file gives."""
    edited, settings = copy_of(stage), dict(given.settings)
    if stage.match_format.pays_difference and given.usual_format == "tournament":
        settings.setdefault("format", given.usual_format)
    if "format" in settings and stage.tiebreaks == list(stage.match_format.default_tiebreaks):
        settings.setdefault("tiebreaks", list(parse_format(settings["format"]).default_tiebreaks))
    for name, value in settings.items():
        setattr(edited, name, value)
    edited = checked_stage(edited, draft.tournament.team_size)
    draft.set(stage, **{name: getattr(edited, name) for name in SETTINGS})


def find_pools(
    draft: Draft, target: DraftStage, given: FileStage, teams: Teams
) -> dict[DraftPool, FilePool]:
    """The file's matches, by the pool that they go into."""
    stored = list(target.pools)
    home = {team: pool for pool in stored for team in pool.statuses}
    by_name = {same_name_key(name): pool for pool in stored for name in (pool.title, pool.name)}
    is_named = any(pool.name for pool in stored)
    found: dict[DraftPool, FilePool] = {}
    problems = []
    parts = _by_home(given.pools, home, teams) if is_named else given.pools
    if target.stage.grouping != Stage.Grouping.SNAKE and all(len(p.name) == 1 for p in parts):
        parts = sorted(parts, key=lambda part: part.name.upper())  # Tier A ranks above tier B.
    for part in parts:
        entries = sorted(part.entries.items(), key=lambda item: item[1].seed or len(teams) + 1)
        ids = list(dict.fromkeys(teams[key] for key, _entry in entries))
        pool = by_name.get(same_name_key(part.name))
        if pool is None and (not part.name or (stored and not is_named)):
            pool = next((home[team] for team in ids if team in home), None)
        strays = [entry for key, entry in entries if home.get(teams[key], pool) is not pool]
        if pool and target.stage.is_bracket:
            strays = [entry for key, entry in entries if home.get(teams[key]) is not pool]
        cause = _("%(name)s does not belong in this pool, by the draw or by an earlier row.")
        problems += [Problem(entry.row, cause % {"name": entry.name}) for entry in strays]
        if strays:
            continue
        pool = pool or _add_pool(draft, target, part.name, ids)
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
            keys = [same_name_key(name) for name in match.names if name]
            part = parts[next((home[teams[key]] for key in keys if teams[key] in home), None)]
            part.matches.append(match)
            part.entries |= {key: pool.entries[key] for key in keys}
    return [*(pool for pool in pools if pool.name), *parts.values()]


def _add_pool(draft: Draft, target: DraftStage, name: str, teams: list[int]) -> DraftPool:
    stage = target.stage
    row = draft.add(Pool(stage_id=stage.pk, position=len(target.pools), name=name))
    pool = DraftPool(row.pk, name, name or stage.name, {})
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
