from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.draws.sharing import Need, share_boards


def need(start, boards, keeps=None):
    """Two hours with all its boards, and longer in proportion with fewer."""
    return Need(start, boards, lambda given: 120 * boards / given, keeps)


@given(st.lists(st.tuples(st.integers(0, 900), st.integers(1, 30)), max_size=6), st.integers(6, 60))
def test_divisions_that_overlap_share_no_board(wishes, hall):
    needs = [need(*wish) for wish in wishes]
    runs = share_boards(needs, hall)

    assert all(1 <= run[0] <= run[-1] <= hall for run in runs)
    assert all(len(run) <= each.boards for each, run in zip(needs, runs, strict=True))
    for (a, run_a), (b, run_b) in combinations(zip(needs, runs, strict=True), 2):
        if a.start < b.start + b.length(len(run_b)) and b.start < a.start + a.length(len(run_a)):
            assert not set(run_a) & set(run_b)
    if sum(each.boards for each in needs) <= hall:
        assert [len(run) for run in runs] == [each.boards for each in needs]


def test_short_boards_are_given_up_in_proportion():
    assert share_boards([need(0, 20), need(0, 10)], 15) == [range(1, 11), range(11, 16)]


def test_a_division_in_play_keeps_its_boards_and_the_rest_go_round_it():
    needs = [need(0, 2), need(0, 3, keeps=range(3, 6)), need(0, 4)]
    assert share_boards(needs, 20) == [range(1, 3), range(3, 6), range(6, 10)]


def test_three_at_once_do_not_fit_on_two_boards():
    assert share_boards([need(0, 4)] * 3, 2) is None
