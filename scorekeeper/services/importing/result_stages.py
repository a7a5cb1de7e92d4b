"""Finds or makes the teams, stages and pools that a results file names."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from ...models import PoolEntry, Stage
from ...queries.event_state import Event
from ...queries.plans import PlannedPool, drawn_pool
from ...rules.formats import parse_format
from ...rules.names import same_name_key
from ...rules.refusals import Conflict
from ..change import Change
from ..entrants.entering import enter
from ..entrants.written_names import entrants_named, split_pair
from ..events.stages import SETTINGS, append_stage, checked_stage, copy_of
from ..schedule.drawing import add_pools, planned_matches
from .parsed_results import BadRows, FileEntry, FilePool, FileStage, Problem, Report

Teams = Mapping[str, int]  # ids by the same_name_key of each name in the file


def find_teams(change: Change, stages: Sequence[FileStage], report: Report) -> Teams:
    """A team is known by the name that pages show, or by its players in either order."""
    entries: dict[str, FileEntry] = {}
    for pool in (pool for stage in stages for pool in stage.pools):
        entries |= {key: entry for key, entry in pool.entries.items() if key not in entries}
    known = change.event().teams.values()
    by_name = {same_name_key(team.name): team.id for team in known}
    by_players = defaultdict(list)
    for team in known:
        by_players[_lineup([player.name for player in team.players])].append(team)
    teams, problems = {}, []
    new: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for key, entry in entries.items():
        lineup = _lineup(split_pair(entry.name) if change.tournament.is_doubles else [entry.name])
        fits = by_players[lineup]
        if key in by_name or len(fits) == 1:
            teams[key] = by_name.get(key) or fits[0].id
        elif fits:
            cause = _("“%(name)s” could be any of: %(names)s. Write one of those.")
            words = {"name": entry.name, "names": ", ".join(team.name for team in fits)}
            problems.append(Problem(entry.row, cause % words))
        else:
            new[lineup].append(key)
    if problems:
        raise BadRows(problems)
    if new:
        report.teams = [entries[keys[0]].name for keys in new.values()]
        added = enter(change, entrants_named(change.tournament, report.teams))
        if len(added) < len(new):
            raise Conflict(_("The file names a player alone who is entered in a team."))
        teams |= {key: t.pk for t, keys in zip(added, new.values(), strict=True) for key in keys}
    return teams


def _lineup(names: list[str]) -> tuple[str, ...]:
    return tuple(sorted(map(same_name_key, names)))


def distinct_names(event: Event) -> dict[int, str]:
    """By stage id. A file tells stages apart by name, so one that shares its name is numbered."""
    names: dict[int, str] = {}
    for number, stage_state in enumerate(event.stages, 1):
        name = stage_state.stage.name
        is_shared = same_name_key(name) in map(same_name_key, names.values())
        names[stage_state.stage.pk] = f"{name[:90]} ({number})" if is_shared else name
    return names


def find_stage(change: Change, given: FileStage, report: Report) -> Stage:
    """Unnamed, it is the stage being played. A new one goes after those that have been drawn."""
    event = change.event()
    waiting = [stage_state.stage for stage_state in event.stages if not stage_state.is_drawn]
    key = same_name_key(given.name)
    named = [
        event.state_of(pk).stage
        for pk, name in distinct_names(event).items()
        if same_name_key(name) == key
    ]
    if not given.name:
        named = [event.current.stage] if event.current else waiting[:1]
    if named and named[0] not in waiting:
        return Stage.objects.get(pk=named[0].pk)
    if named and named[0] != waiting[0]:
        raise Conflict(
            _("%(stage)s comes after %(earlier)s, which has not been drawn.")
            % {"stage": named[0].name, "earlier": waiting[0].name}
        )
    if named:
        return _take_up(change, Stage.objects.get(pk=named[0].pk), given)
    if waiting and len(event.stages) == 1:
        note = _("%(stage)s takes the place of %(old)s, which had not been drawn.")
        report.notes.append(note % {"stage": given.name, "old": waiting[0].name})
        change.retire(waiting)
        waiting = []
    settings: dict[str, Any] = {"kind": Stage.Kind.ROUND_ROBIN, "format": given.usual_format}
    stage = append_stage(change, Stage(name=given.name, **settings | given.settings))
    last = stage.position
    for offset, later in enumerate(waiting, 1):
        change.set(Stage.objects.get(pk=later.pk), position=last + offset)
    report.stages.append(stage.name)
    return stage


def _take_up(change: Change, stage: Stage, given: FileStage) -> Stage:
    """A stage that was planned keeps its settings, apart from those that the file gives."""
    edited, settings = copy_of(stage), dict(given.settings)
    if stage.match_format.pays_difference and given.usual_format == "tournament":
        settings.setdefault("format", given.usual_format)
    if "format" in settings and stage.tiebreaks == list(stage.match_format.default_tiebreaks):
        settings.setdefault("tiebreaks", list(parse_format(settings["format"]).default_tiebreaks))
    for name, value in settings.items():
        setattr(edited, name, value)
    edited = checked_stage(edited, change.tournament.team_size)
    change.set(stage, **{name: getattr(edited, name) for name in SETTINGS})
    return stage


def find_pools(
    change: Change, stage: Stage, given: FileStage, teams: Teams
) -> tuple[dict[int, FilePool], set[int]]:
    """The file's matches by stored pool, and which of those pools are new."""
    stored = change.event().state_of(stage.pk).pools
    home = {team: pool.id for pool in stored for team in pool.teams}
    by_name = {same_name_key(name): pool.id for pool in stored for name in (pool.title, pool.name)}
    is_named = any(pool.name for pool in stored)
    found: dict[int, FilePool] = {}
    new, problems = set(), []
    for pool in _by_home(given.pools, home, teams) if is_named else given.pools:
        entries = sorted(pool.entries.items(), key=lambda item: item[1].seed or len(teams) + 1)
        ids = list(dict.fromkeys(teams[key] for key, _entry in entries))
        pool_id = by_name.get(same_name_key(pool.name))
        if pool_id is None and (not pool.name or (stored and not is_named)):
            pool_id = next((home[team] for team in ids if team in home), None)
        strays = [entry for key, entry in entries if home.get(teams[key], pool_id) != pool_id]
        if pool_id is not None and stage.is_bracket:
            strays = [entry for key, entry in entries if home.get(teams[key]) != pool_id]
        cause = _("%(name)s does not belong in this pool, by the draw or by an earlier row.")
        problems += [Problem(entry.row, cause % {"name": entry.name}) for entry in strays]
        if strays:
            continue
        if pool_id is None:
            pool_id = _add_pool(change, stage, pool.name, ids)
            new.add(pool_id)
        else:
            _add_entries(change, pool_id, [team for team in ids if team not in home])
        home |= dict.fromkeys(ids, pool_id)
        merged = found.setdefault(pool_id, FilePool(pool.name))
        merged.entries |= pool.entries
        merged.matches += pool.matches
    if problems:
        raise BadRows(problems, are_conflicts=bool(stored))
    return found, new


def _by_home(pools: list[FilePool], home: Mapping[int, int], teams: Teams) -> list[FilePool]:
    """Where the file names no pool, each match belongs to the pool that its teams were drawn in."""
    parts: dict[int | None, FilePool] = defaultdict(lambda: FilePool(""))
    for pool in (pool for pool in pools if not pool.name):
        for match in pool.matches:
            keys = [same_name_key(name) for name in match.names if name]
            part = parts[next((home[teams[key]] for key in keys if teams[key] in home), None)]
            part.matches.append(match)
            part.entries |= {key: pool.entries[key] for key in keys}
    return [*(pool for pool in pools if pool.name), *parts.values()]


def _add_pool(change: Change, stage: Stage, name: str, teams: list[int]) -> int:
    (pool_id,) = add_pools(change, stage, [(name, teams)])
    if stage.is_bracket:
        change.set(stage, boards_float=True)
        change.add_all(
            planned_matches(stage, pool_id, drawn_pool(stage, PlannedPool(name, teams), 0), 1)
        )
    return pool_id


def _add_entries(change: Change, pool_id: int, teams: list[int]) -> None:
    first = PoolEntry.objects.current().filter(pool=pool_id).count() + 1
    change.add_all(
        [PoolEntry(pool_id=pool_id, team_id=team, seed=n) for n, team in enumerate(teams, first)]
    )
