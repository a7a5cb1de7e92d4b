"""How well the ratings predict real games, beside plain Elo.

    python -m benchmarks.ratings FILE

FILE is CSV with `date,side_a,side_b,points_a,points_b`, in singles. Each day's games are predicted
from earlier days only, and the error is in side a's share of the points.
"""

import argparse
import csv
import datetime
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from statistics import fmean

from scorekeeper.standings.ratings import START, Game, Ladder, expected_share

# The method's numbers were chosen on the years before this.
FIRST_TESTED = datetime.date(2018, 1, 1)
ELO_K = 48

Days = Mapping[datetime.date, list[Game]]
# Gives the ratings on the morning of each day.
Method = Callable[[Days], Iterator[Mapping[int, float]]]


def read_days(path: Path) -> Days:
    days = defaultdict(list)
    ids: dict[str, int] = {}
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            a, b = (ids.setdefault(row[side], len(ids)) for side in ("side_a", "side_b"))
            game = Game((a,), (b,), int(row["points_a"]), int(row["points_b"]))
            days[datetime.date.fromisoformat(row["date"])].append(game)
    return dict(sorted(days.items()))


def ours(days: Days) -> Iterator[Mapping[int, float]]:
    """In whole points, as they are printed."""
    ladder = Ladder[datetime.date]()
    for day, games in days.items():
        yield {player: round(rating.value) for player, rating in ladder.ratings.items()}
        ladder.add_day(day, games)


def elo(days: Days, *, after_each_game: bool) -> Iterator[Mapping[int, float]]:
    """Elo gives one side what it takes from the other, so its mean is always the starting value."""
    values: dict[int, float] = {}
    for games in days.values():
        morning = dict(values)
        yield morning
        for game in games:
            change = ELO_K * _surprise(game, values if after_each_game else morning, START)
            for player, own in ((game.side_a[0], change), (game.side_b[0], -change)):
                values[player] = values.get(player, START) + own


def squared_error(days: Days, method: Method, *, newcomers_at_the_mean: bool = False) -> float:
    errors = []
    for (day, games), values in zip(days.items(), method(days), strict=True):
        if day >= FIRST_TESTED:
            newcomer = fmean(values.values()) if newcomers_at_the_mean and values else START
            errors += [_surprise(game, values, newcomer) ** 2 for game in games]
    return fmean(errors)


def _surprise(game: Game, values: Mapping[int, float], newcomer: float) -> float:
    lead = values.get(game.side_a[0], newcomer) - values.get(game.side_b[0], newcomer)
    return game.points_a / (game.points_a + game.points_b) - expected_share(lead)


def compare(days: Days) -> dict[str, float]:
    return {
        "Ratings, newcomers at 1500": squared_error(days, ours),
        "Ratings, newcomers at the mean": squared_error(days, ours, newcomers_at_the_mean=True),
        "Elo, moved after each game": squared_error(days, partial(elo, after_each_game=True)),
        "Elo, moved after each day": squared_error(days, partial(elo, after_each_game=False)),
        "Always a half": squared_error(days, lambda days: ({} for _day in days)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Compares the ratings with plain Elo.")
    parser.add_argument("file", type=Path, help="CSV: date,side_a,side_b,points_a,points_b")
    days = read_days(parser.parse_args().file)
    tested = sum(len(games) for day, games in days.items() if day >= FIRST_TESTED)
    if not tested:
        parser.error(f"The file has no games from {FIRST_TESTED.year} on.")
    print(f"Mean squared error over {tested:,} games from {FIRST_TESTED.year} on")
    for name, error in compare(days).items():
        print(f"{error:.4f}  {name}")


if __name__ == "__main__":
    main()
