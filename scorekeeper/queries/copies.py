"""Finds the same team or match in another copy of an event, where every id is different."""

from collections import defaultdict

from ..models import Match, Member, Round, Tournament
from .event import load_event
from .event_state import Event
from .info import MatchInfo


def same_teams(old: Tournament, new: Tournament) -> dict[int, int]:
    """By id: the team that has most of its players, counting those who were substituted."""
    teams_of = defaultdict(list)
    for team, player in _members(new):
        teams_of[player].append(team)
    candidates: dict[int, list[int]] = defaultdict(list)
    for team, player in _members(old):
        candidates[team] += teams_of[player]
    return {team: max(found, key=found.count) for team, found in candidates.items() if found}


def same_matches(old: Tournament, new: Tournament) -> list[tuple[MatchInfo, MatchInfo | None]]:
    """Each match of `old`, with the one in the same place and between the same sides, if any."""
    teams, before, after = same_teams(old, new), load_event(old.pk), load_event(new.pk)
    by_place = {(place, match.everyone): match for place, match in _placed(after)}
    return [
        (match, by_place.get((place, tuple(teams.get(team, 0) for team in match.everyone))))
        for place, match in _placed(before)
        if all(match.teams)
    ]


def successor(tournament: Tournament, match_id: int) -> int | None:
    """For a match of a copy that `tournament` replaced: its id now."""
    copies = Match.objects.filter(pk=match_id, tournament__replaced_by=tournament)
    for old in copies.select_related("tournament"):
        for match, same in same_matches(old.tournament, tournament):
            if match.id == match_id and same:
                return same.id
    return None


def left_behind(old: Tournament, new: Tournament) -> list[MatchInfo]:
    """The matches of `old` with a round or a result that `new` has never had.

    A round is known in both by the instant at which it was entered.
    """
    known = set(Round.objects.filter(match__tournament=new).values_list("entered_at", flat=True))
    rounds = Round.objects.current().filter(match__tournament=old)
    unknown = {match for match, at in rounds.values_list("match", "entered_at") if at not in known}
    return [
        match
        for match, same in same_matches(old, new)
        if match.id in unknown or (match.declared and not (same and same.is_finished))
    ]


def _members(tournament: Tournament) -> list[tuple[int, int]]:
    members = Member.objects.filter(team__tournament=tournament, team__is_current=True)
    return list(members.order_by("-is_current", "pk").values_list("team", "player"))


def _placed(event: Event) -> list[tuple[tuple[int, int, str], MatchInfo]]:
    return [
        ((index, match.slot, match.key), match)
        for index, stage in enumerate(event.stages)
        for match in stage.matches
    ]
