from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.draws.pairing import Pairing
from scorekeeper.draws.starts import even_starts
from tests.draws.promises import assert_even_starts


@given(st.lists(st.lists(st.integers(1, 7), min_size=2, max_size=2, unique=True), max_size=25))
def test_any_schedule_gets_even_starts_and_is_then_left_alone(meetings):
    pairings = [Pairing(slot, a, b, 0) for slot, (a, b) in enumerate(meetings, start=1)]

    evened = even_starts(pairings)

    assert [(p.slot, p.teams) for p in evened] == [(p.slot, p.teams) for p in pairings]
    assert_even_starts(evened)
    assert even_starts(evened) == evened


def test_starts_already_taken_are_made_up_for():
    begun = [Pairing(1, 1, 2, 0), Pairing(2, 1, 3, 0)]

    assert even_starts([Pairing(3, 1, 4, 0)], begun) == [Pairing(3, 4, 1, 0)]
