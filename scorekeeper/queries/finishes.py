"""How everyone ended a tournament, whether it was played here or only its places are known."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, Protocol

from ..models import Appearance, Match, Stage, Tournament
from ..standings.scales import Finish
from .event import load_event
from .event_state import Event
from .info import PlayerInfo
from .kept import Kept
from .loose_playoffs import loose_playoffs
from .places import places
from .plain_sql import fetch


class Versioned(Protocol):
    @property
    def pk(self) -> int: ...
    @property
    def stamp(self) -> int: ...
    @property
    def version(self) -> int: ...


class Finisher(NamedTuple):
    players: tuple[PlayerInfo, ...]
    finish: Finish


@dataclass(frozen=True)
class Finishes:
    """Best first. Empty until somebody has played, and provisional until `is_final`."""

    finishers: tuple[Finisher, ...] = ()
    is_final: bool = False

    @cached_property
    def by_player(self) -> dict[int, Finish]:
        return {p.id: each.finish for each in reversed(self.finishers) for p in each.players}

    def is_shared(self, place: int) -> bool:
        return self._counts[place] > 1

    @cached_property
    def _counts(self) -> Counter[int]:
        return Counter(each.finish.place for each in self.finishers)


_kept: Kept[Finishes] = Kept(most=5000)


def finishes_of(tournament: Versioned) -> Finishes:
    stamp = (tournament.stamp, tournament.version)
    return _kept.get(tournament.pk, stamp, lambda: _listed(tournament.pk) or _played(tournament.pk))


_LISTED = """
    SELECT t.id, t.final_place, t.final_tier, p.id, p.name, p.club FROM scorekeeper_team t
    JOIN scorekeeper_member m ON m.team_id = t.id JOIN scorekeeper_player p ON p.id = m.player_id
    WHERE t.tournament_id = %s AND t.is_current AND m.is_current AND t.final_place IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM scorekeeper_match WHERE tournament_id = %s AND is_current)
    ORDER BY t.final_place, t.seed, t.id, m."position"
"""


def _listed(pk: int) -> Finishes | None:
    teams: dict[tuple[int, Finish], tuple[PlayerInfo, ...]] = defaultdict(tuple)
    for team, place, tier, *player in fetch(_LISTED, pk, pk):
        teams[team, Finish(place, tier)] += (PlayerInfo._make(player),)
    finishers = tuple(Finisher(players, finish) for (_team, finish), players in teams.items())
    return Finishes(finishers, is_final=True) if finishers else None


def _played(pk: int) -> Finishes:
    try:
        event = load_event(pk)
    except Tournament.DoesNotExist:  # Deleted a moment ago.
        return Finishes()
    if not any(match.has_score for match in event.matches):
        return Finishes()
    tiers, per_game, came = _tiers(event), _points_per_game(event), _came(event)
    # Whoever was taken out of every table that they were in is as if they had never played.
    in_a_table = {row.team for pool in event.pools.values() for row in pool.rows}
    counted = in_a_table - _stayed_away(event)
    finishers = []
    for place in places(event):
        ids = [player.id for player in place.team.players]
        if ids and place.team.id in counted and not (place.team.is_gone and came.isdisjoint(ids)):
            finish = Finish(place.place, tiers.get(ids[0], ""), per_game.get(ids[0]))
            finishers.append(Finisher(place.team.players, finish))
    return Finishes(tuple(finishers), event.is_complete)


def _came(event: Event) -> set[int]:
    """Whoever was drawn, and left without playing, earns nothing."""
    if not any(team.is_gone for team in event.teams.values()):
        return set()
    played = Match.objects.current().filter(tournament=event.tournament.pk)
    played = played.filter(rounds_played__gt=0)
    return set(
        Appearance.objects.current().filter(match__in=played).values_list("player", flat=True)
    )


def _stayed_away(event: Event) -> set[int]:
    """Teams that missed every match, though nobody withdrew them."""
    missed: set[int] = set()
    others: set[int] = set()
    for match in event.matches:
        if match.is_finished and match.ending not in (Match.Ending.BYE, Match.Ending.ANNULLED):
            is_unplayed = match.ending in (Match.Ending.WALKOVER, Match.Ending.ABSENT)
            for team in match.everyone:
                is_away = is_unplayed and match.winner != match.side_of(team)
                (missed if is_away and not match.rounds_played else others).add(team)
        elif match.has_score and not match.is_finished:
            others.update(match.everyone)
    return missed - others


def _tiers(event: Event) -> dict[int, str]:
    """By player. A tier's playoff belongs to the pool that it came from."""
    played_on: set[int] = set()
    keeps_to_tiers = len(loose_playoffs(event).tiers) > 1
    for stage_state in reversed(event.drawn):
        is_within = keeps_to_tiers and not stage_state.is_tiered
        if is_within or stage_state.stage.grouping == Stage.Grouping.SAME_POOLS:
            continue
        if not stage_state.is_tiered or len(stage_state.pools) < 2:
            played_on.update(stage_state.teams)
            continue
        # A knockout of the best few is the top tier's playoff, unless it took in a lower tier.
        if not played_on.issubset(stage_state.pools[0].teams):
            break
        return {
            player.id: pool.name
            for pool in stage_state.pools
            for team in pool.teams
            for player in event.teams[team].players
        }
    return {}


def _points_per_game(event: Event) -> dict[int, Fraction]:
    """By player. Playoffs are left out where there were pools, since they pay on another scale."""
    playoffs = loose_playoffs(event).stages
    pooled = [each for each in event.drawn if not (each.stage.is_bracket or each in playoffs)]
    stages = pooled or event.drawn
    points: Counter[int] = Counter()
    games: Counter[int] = Counter()
    for pool in (pool for stage_state in stages for pool in stage_state.pools):
        begun = Counter(
            team
            for result in pool.results
            if any(result.points) and not result.finished
            for team in (result.a, result.b)
        )
        for row in pool.rows:
            for player in event.teams[row.team].players:
                points[player.id] += row.points
                games[player.id] += row.played + begun[row.team]
    return {player: Fraction(points[player], count) for player, count in games.items() if count}
