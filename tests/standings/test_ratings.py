import random
from datetime import date, timedelta
from pathlib import Path

import pytest

from benchmarks.ratings import compare, read_days
from scorekeeper.standings.ratings import FEW_GAMES, START, Game, Ladder, expected_share, ranks

REAL = Path(__file__).parents[3] / "shared" / "data" / "season" / "games.csv"
FIRST = date(2017, 6, 1)


def club(seed, *, size=1, weeks=40):
    """Each player's true strength, and weekly nights of four-round games."""
    chance = random.Random(seed)
    strengths = [chance.gauss(0, 100) for _ in range(16)]

    def game():
        seated = chance.sample(range(16), 2 * size)
        a, b = tuple(seated[:size]), tuple(seated[size:])
        lead = (sum(strengths[p] for p in a) - sum(strengths[p] for p in b)) / size
        won = sum(chance.random() < expected_share(lead) for _ in range(4))
        return Game(a, b, 2 * won, 8 - 2 * won)

    return strengths, {FIRST + timedelta(7 * n): [game() for _ in range(40)] for n in range(weeks)}


def ladder_of(days):
    ladder = Ladder()
    for day, games in days.items():
        ladder.add_day(day, games)
    return ladder


def assert_beats_elo(errors):
    ours = [error for name, error in errors.items() if name.startswith("Ratings")]
    elo = [error for name, error in errors.items() if name.startswith("Elo")]
    assert max(ours) < min(elo)


@pytest.mark.skipif(not REAL.exists(), reason="The real games are not here")
def test_real_games_are_predicted_better_than_by_elo():
    assert_beats_elo(compare(read_days(REAL)))


def test_a_simulated_club_is_predicted_better_than_by_elo():
    assert_beats_elo(compare(club(1)[1]))


@pytest.mark.parametrize("size", [1, 2])
def test_a_lead_comes_to_mean_the_true_share_of_rounds(size):
    strengths, days = club(2, size=size)

    values = {player: rating.value for player, rating in ladder_of(days).ratings.items()}

    misses = [
        abs(expected_share(values[a] - values[b]) - expected_share(strengths[a] - strengths[b]))
        for a in values
        for b in range(a)
    ]
    assert sum(misses) / len(misses) < 0.05


@pytest.mark.parametrize("size", [1, 2])
def test_no_order_of_games_sides_or_players_matters(size):
    days = club(3, size=size, weeks=5)[1]

    def renamed(side):
        return tuple(99 - player for player in reversed(side))

    turned = {
        day: [Game(renamed(b), renamed(a), lost, won) for a, b, won, lost in reversed(games)]
        for day, games in days.items()
    }

    other = ladder_of(turned).ratings
    assert ladder_of(days).ratings == {99 - player: rating for player, rating in other.items()}


def test_going_back_leaves_what_the_earlier_days_gave():
    days = club(4, weeks=6)[1]
    days[max(days)].append(Game((0,), (77,), 8, 0))
    earlier = ladder_of(dict(list(days.items())[:3]))
    ladder = ladder_of(days)

    ladder.go_back_to(list(days)[3])

    assert ladder.ratings == earlier.ratings
    assert [day for day, _value in ladder.ratings[0].history] == list(days)[:3]


@pytest.mark.parametrize("sides", [((1,), (2,)), ((1, 3), (2, 4)), ((1,), (2, 4))])
@pytest.mark.parametrize("games", [1, 10, 2000])
def test_many_games_between_the_same_sides_do_not_overshoot(sides, games):
    found = ladder_of({FIRST: [Game(*sides, 6, 2)] * games}).ratings

    assert 0.5 < expected_share(found[1].value - found[2].value) < 0.85
    assert found[1].is_provisional == (games < FEW_GAMES)


def test_a_longer_game_counts_for_more_and_level_players_share_a_rank():
    games = [Game((1,), (2,), 6, 2), Game((3,), (4,), 6, 2), Game((5,), (6,), 18, 6)]

    found = ladder_of({FIRST: games}).ratings

    assert ranks(found) == {5: 1, 1: 2, 3: 2, 2: 4, 4: 4, 6: 6}
    assert found[2].value < START < found[1].value
