"""What every draw for a pool promises."""

from collections import Counter

import pytest

every_field = pytest.mark.parametrize("size", range(2, 66))


def field(size):
    """Ids that cannot be mistaken for places or seeds."""
    return [100 + 3 * index for index in range(size)]


def games_of(pairings):
    return Counter(team for pairing in pairings for team in (pairing.a, pairing.b))


def last_slot(pairings):
    return max(pairing.slot for pairing in pairings)


def assert_playable(pairings):
    assert len({pairing.teams for pairing in pairings}) == len(pairings), "a repeat"
    seats = [(pairing.slot, team) for pairing in pairings for team in (pairing.a, pairing.b)]
    assert len(set(seats)) == len(seats), "a team is twice in a slot"
    tables = {(pairing.slot, pairing.table) for pairing in pairings}
    assert len(tables) == len(pairings), "a table is used twice in a slot"


def assert_even_starts(pairings):
    starts = Counter(pairing.a for pairing in pairings)
    for team, games in games_of(pairings).items():
        assert abs(2 * starts[team] - games) <= 1
