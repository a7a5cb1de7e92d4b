"""The score that a tablet works out while it cannot ask the server."""

from dataclasses import replace
from random import Random

import pytest

from scorekeeper.rules.formats import parse_format
from scorekeeper.rules.score import Score, fold
from tests.events import totals

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_provisional_score_is_the_servers_in_every_format(tablet_at, classic):
    rng = Random(4)
    formats = [
        "classic",
        "tournament",
        "race-3",
        "race-3 even",
        "best-of-3 target=3 even",
        "best-of-5 target=2",
    ]
    cases, expected = [], []
    for _case in range(1500):
        format, team_size = parse_format(rng.choice(formats)), rng.choice([1, 2])
        start = Score(format, team_size, rng.random() < 0.5, rng.randrange(2 * team_size))
        pairs = [rng.choices([0, 20, 60], k=2) for _ in range(rng.randrange(14))]
        starters = [rng.choice([None] * 5 + [0, 1]) for _ in pairs]
        rounds = [
            replace(totals(*pair), starter=s) for pair, s in zip(pairs, starters, strict=True)
        ]
        horn = rng.choice([None, rng.randint(0, len(rounds))])
        score = fold(start, rounds, horn)
        terms = {"format": vars(format), "needsWinner": start.needs_winner}
        cases.append(
            [{**terms, "firstSeat": start.starter, "seats": 2 * team_size}, pairs, starters, horn]
        )
        expected.append(
            [*score.running, *score.games_won, score.starter, score.finished, score.winner]
        )

    answers = tablet_at(classic).page.evaluate(
        """async (cases) => {
            const main = document.querySelector("script[src*='referee/main']").src;
            const { award, fold } = await import(new URL("provisional.js", main));
            return cases.map(([terms, pairs, starters, horn]) => {
                const rounds = pairs.map(([a, b], n) => (
                    { award: award({ a, b }, terms.format), starter: starters[n] }
                ));
                const { running, games, starter, finished, winner } = fold(terms, rounds, horn);
                return [running.a, running.b, games.a, games.b, starter, finished, winner];
            });
        }""",
        cases,
    )
    assert answers == expected
