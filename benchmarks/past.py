"""Forty years of an organization's results, written straight to the database."""

from datetime import UTC, date, datetime, timedelta
from itertools import combinations
from random import Random

from scorekeeper.models import (
    Appearance,
    Match,
    Member,
    Organization,
    Player,
    Pool,
    PoolEntry,
    Round,
    Season,
    Stage,
    Team,
    Tournament,
)
from scorekeeper.rules.formats import parse_format
from scorekeeper.services.bulk import insert_rows
from scorekeeper.services.change import writing
from scorekeeper.services.seasons.joining import join
from scorekeeper.services.seasons.seasons import create_season
from scorekeeper.services.simulation import SIMULATOR

YEARS = 40
# Each year: 2,520 games and 760 places.
PLAYED, PLAYERS_IN_A_POOL = 24, 15
LISTED, PLAYERS_IN_A_LIST = 10, 40

_FORMAT = parse_format("tournament").spec


def write_the_past(organization: Organization) -> tuple[list[Season], Player]:
    """With a season for each year, and a veteran who was in every other tournament."""
    rng, seasons = Random(1), []
    own = {"organization": organization, "owner_id": organization.owner_id}
    veteran, *others = players = [Player(name=f"Player {n:04}", **own) for n in range(3000)]
    insert_rows(players)
    for year in range(YEARS):
        with writing():
            active, events = others[70 * year : 70 * year + 180], []
            for number in range(PLAYED + LISTED):
                day = date(1985 + year, 1, 1) + timedelta(days=10 * number)
                event = Tournament.objects.create(slug=f"on-{day}", name="Open", date=day, **own)
                field = rng.sample(
                    active, PLAYERS_IN_A_POOL if number < PLAYED else PLAYERS_IN_A_LIST
                )
                field[0] = veteran if number % 2 else field[0]
                teams = _enter(event, field, has_places=number >= PLAYED)
                if number < PLAYED:
                    _play(event, dict(zip(teams, field, strict=True)), rng)
                events.append(event)
            seasons.append(create_season(SIMULATOR, organization, f"Tour {1985 + year}", best=4))
            join(SIMULATOR, seasons[-1], events)
    return seasons, veteran


def _enter(event: Tournament, field: list[Player], *, has_places: bool) -> list[Team]:
    teams = [
        Team(tournament=event, name=player.name, seed=n, final_place=n if has_places else None)
        for n, player in enumerate(field, 1)
    ]
    insert_rows(teams)
    insert_rows([Member(team=t, player=p) for t, p in zip(teams, field, strict=True)])
    return teams


def _play(event: Tournament, player_of: dict[Team, Player], rng: Random) -> None:
    """A round robin, with a line for each game."""
    stage = Stage.objects.create(tournament=event, position=1, kind="round_robin", format=_FORMAT)
    pool = Pool.objects.create(stage=stage, position=1)
    insert_rows([PoolEntry(pool=pool, team=team, seed=team.seed) for team in player_of])
    matches = []
    for slot, (a, b) in enumerate(combinations(player_of, 2), 1):
        match = Match(tournament=event, pool=pool, slot=slot, format=_FORMAT, team_a=a, team_b=b)
        match.points_a = match.score_a = match.running_a = rng.randint(0, 8)
        match.points_b = match.score_b = match.running_b = 8 - match.score_a
        match.winner = "a" if match.score_a > 4 else "b" if match.score_a < 4 else ""
        match.state, match.ending, match.rounds_played = "finished", "played", 4
        matches.append(match)
    insert_rows(matches)
    noon = datetime(event.date.year, event.date.month, event.date.day, 12, tzinfo=UTC)
    rounds, seats = [], []
    for match in matches:
        line = Round(match=match, number=1, entered_at=noon + timedelta(seconds=match.slot))
        line.form_a = line.form_b = Round.Form.GAME
        line.points_a, line.points_b = match.points_a, match.points_b
        rounds.append(line)
        for side, team in (("a", match.team_a), ("b", match.team_b)):
            assert team is not None
            seats.append(Appearance(match=match, side=side, position=0, player=player_of[team]))
    insert_rows(rounds)
    insert_rows(seats)
