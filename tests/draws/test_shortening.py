from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.draws.round_robin import round_robin
from scorekeeper.draws.shortening import shortened


@given(st.integers(4, 24), st.integers(0, 99), st.data())
def test_everyone_gets_the_games_asked_for_and_nobody_is_in_two_places(size, seed, data):
    games = data.draw(st.integers(1, size - 2))
    drawn = round_robin(range(size), seed)
    played = data.draw(st.integers(0, (games - 1) * (size // 2)))
    kept = shortened(drawn[:played], drawn[played:], games, seed)

    assert {p.teams for p in kept} <= {p.teams for p in drawn[played:]}
    day = [*drawn[:played], *kept]
    assert len({p.teams for p in day}) == len(day) == size * games // 2
    assert max(Counter(team for p in day for team in p.teams).values()) == games
    assert max(Counter((team, p.slot) for p in day for team in p.teams).values()) == 1


def test_nothing_stays_when_everyone_has_played_enough():
    drawn = round_robin(range(6), seed=1)
    assert shortened(drawn[:9], drawn[9:], games=2, seed=1) == []
