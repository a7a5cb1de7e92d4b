"""Finds the teams that a results file names, and lists those that must be entered."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from django.utils.translation import gettext as _

from ...queries.info import TeamInfo
from ...rules.names import same_name_key
from ...rules.refusals import Conflict
from ..change import Change
from ..draft import Draft
from ..entrants.entering import enter, new_teams
from ..entrants.written_names import entrants_named, split_pair
from .parsed_results import BadRows, FileEntry, FileStage, Problem

Teams = Mapping[str, int]  # ids by the same_name_key of each name in the file
NewTeams = Mapping[int, str]  # names by their ids in the draft


def find_teams(
    draft: Draft, known: Iterable[TeamInfo], stages: Sequence[FileStage]
) -> tuple[Teams, NewTeams]:
    """A team is known by the name that pages show, or by its players in either order."""
    tournament = draft.tournament
    entries: dict[str, FileEntry] = {}
    for pool in (pool for stage in stages for pool in stage.pools):
        entries |= {key: entry for key, entry in pool.entries.items() if key not in entries}
    by_name, by_players = {}, defaultdict(list)
    for team in known:
        by_name[same_name_key(team.name)] = team.id
        by_players[_lineup([player.name for player in team.players])].append(team)
    teams, problems = {}, []
    new: dict[int, str] = {}
    new_ids: dict[tuple[str, ...], int] = defaultdict(draft.new_id)
    for key, entry in entries.items():
        lineup = _lineup(split_pair(entry.name) if tournament.is_doubles else [entry.name])
        fits = by_players[lineup]
        if key in by_name or len(fits) == 1:
            teams[key] = by_name.get(key) or fits[0].id
        elif fits:
            cause = _("“%(name)s” could be any of: %(names)s. Write one of those.")
            words = {"name": entry.name, "names": ", ".join(team.name for team in fits)}
            problems.append(Problem(entry.row, cause % words))
        else:
            teams[key] = new_ids[lineup]
            new.setdefault(teams[key], entry.name)
    if problems:
        raise BadRows(problems)
    if new and tournament.pk:  # So that a preview refuses whatever entering them would.
        _check_all_new(new_teams(tournament, entrants_named(tournament, [*new.values()])), new)
    return teams, new


def enter_teams(change: Change, new: NewTeams) -> dict[int, int]:
    """Gives the real id for each id in the draft."""
    added = enter(change, entrants_named(change.tournament, [*new.values()])) if new else []
    _check_all_new(added, new)
    return {drafted: team.pk for drafted, team in zip(new, added, strict=True)}


def _check_all_new(teams: Sequence[object], new: NewTeams) -> None:
    if len(teams) < len(new):
        raise Conflict(_("The file names a player alone who is entered in a team."))


def _lineup(names: list[str]) -> tuple[str, ...]:
    return tuple(sorted(map(same_name_key, names)))
