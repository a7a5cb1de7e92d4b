"""Finds the teams that a results file names, and lists those that must be entered."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from django.utils.translation import gettext as _

from ...models import Tournament
from ...queries.info import PlayerInfo, TeamInfo
from ...queries.roster import Entrant
from ...rules.names import same_name_key
from ...rules.refusals import Conflict
from ..change import Change
from ..draft import Draft
from ..entrants.teams import enter, new_teams
from ..entrants.written_names import entrants_named, lineup_key, split_pair
from .parsed_results import BadRows, FileEntry, FileStage, Problem

Teams = Mapping[str, int]  # ids by the same_name_key of each name in the file
NewTeams = Mapping[int, TeamInfo]  # with the draft's ids, also for their players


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
        by_players[lineup_key([player.name for player in team.players])].append(team)
    teams, problems = {}, []
    new: dict[int, TeamInfo] = {}
    new_ids: dict[tuple[str, ...], int] = defaultdict(draft.new_id)
    for key, entry in entries.items():
        names = split_pair(entry.name) if tournament.is_doubles else [entry.name]
        lineup = lineup_key(names)
        fits = by_players[lineup]
        if key in by_name or len(fits) == 1:
            teams[key] = by_name.get(key) or fits[0].id
        elif fits:
            cause = _("“%(name)s” could be any of: %(names)s. Write one of those.")
            words = {"name": entry.name, "names": ", ".join(team.name for team in fits)}
            problems.append(Problem(entry.row, cause % words))
        else:
            pk = teams[key] = new_ids[lineup]
            players = tuple(PlayerInfo(draft.new_id(), name, "") for name in names)
            new.setdefault(pk, TeamInfo(pk, entry.name, 0, "", None, players))
    if problems:
        raise BadRows(problems)
    if new and tournament.pk:  # So that a preview refuses whatever entering them would.
        _check_all_new(new_teams(tournament, _entrants(tournament, new)), new)
    return teams, new


def enter_teams(change: Change, new: NewTeams) -> dict[int, int]:
    """Gives the real id for the draft's id of each team and player."""
    if not new:
        return {}
    added = enter(change, _entrants(change.tournament, new))
    _check_all_new(added, new)
    stored = change.setup().teams
    ids: dict[int, int] = {}
    for drafted, team in zip(new.values(), added, strict=True):
        players = zip(drafted.players, stored[team.pk].players, strict=True)
        ids |= {drafted.id: team.pk, **{player.id: real.id for player, real in players}}
    return ids


def _entrants(tournament: Tournament, new: NewTeams) -> list[Entrant]:
    return entrants_named(tournament, [team.name for team in new.values()])


def _check_all_new(teams: Sequence[object], new: NewTeams) -> None:
    if len(teams) < len(new):
        raise Conflict(_("The file names a player alone who is entered in a team."))
