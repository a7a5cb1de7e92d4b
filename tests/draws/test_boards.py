from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.draws.boards import next_boards, plan_boards
from scorekeeper.draws.grouping import snake
from scorekeeper.draws.pairing import Pairing
from scorekeeper.draws.round_robin import round_robin
from tests.draws.promises import every_field, field

POOLS = [round_robin([1, 2, 3, 4], seed=1), round_robin([5, 6, 7, 8, 9], seed=1)]


def placed(pools, plan):
    return [pair for both in zip(pools, plan, strict=True) for pair in zip(*both, strict=True)]


def test_each_pool_keeps_its_own_run_of_boards():
    plan = plan_boards(POOLS, [11, 12, 13, 14, 15], pins={})

    assert plan == [[11 + p.table for p in POOLS[0]], [13 + p.table for p in POOLS[1]]]


def test_a_pinned_player_stays_at_one_board_and_the_other_pool_is_not_disturbed():
    plan = plan_boards(POOLS, [1, 2, 3, 4], pins={7: 4})

    assert {board for pairing, board in placed(POOLS, plan) if 7 in pairing.teams} == {4}
    assert [set(boards) for boards in plan] == [{1, 2}, {3, 4}]


def test_two_pinned_players_use_the_lower_number():
    assert plan_boards([[Pairing(1, 1, 2, 0)]], [1, 2, 3], pins={1: 3, 2: 2}) == [[2]]
    assert next_boards([(10, 1, 2)], [1, 2, 3], set(), pins={1: 3, 2: 2}) == {10: 2}


def test_there_is_no_plan_with_too_few_boards_or_pins_that_cannot_hold():
    assert plan_boards(POOLS, [1, 2, 3], pins={}) is None
    assert plan_boards(POOLS, [1, 2, 3, 4], pins={1: 2, 5: 2}) is None
    assert plan_boards(POOLS, [1, 2, 3, 4], pins={1: 9}) is None


def test_pools_that_are_busy_at_different_times_share_boards():
    pools = [[Pairing(1, 1, 2, 0)], [Pairing(2, 3, 4, 0)]]

    assert plan_boards(pools, [5], pins={}) == [[5], [5]]


@every_field
def test_no_board_is_used_twice_in_a_slot_and_every_pin_holds(size):
    teams, boards = field(size), range(5, 5 + size // 2)
    pools = [round_robin(pool, seed=1) for pool in snake(teams, 1 + size // 12)]
    pins = dict(zip(teams[::7], reversed(boards), strict=False))

    plan = placed(pools, plan_boards(pools, boards, pins))

    assert len({(pairing.slot, board) for pairing, board in plan}) == len(plan)
    for pairing, board in plan:
        assert board in boards
        assert board == min((pins[team] for team in pairing.teams if team in pins), default=board)


def test_of_six_matches_on_four_boards_two_wait_for_the_next_free_board():
    queue = [(match, 2 * match, 2 * match + 1) for match in range(1, 7)]

    assert next_boards(queue, [1, 2, 3, 4], set(), pins={}) == {1: 1, 2: 2, 3: 3, 4: 4}
    assert next_boards(queue[4:], [3], {2, 3, 4, 5, 8, 9}, pins={}) == {5: 3}


def test_nobody_is_on_two_boards():
    queue = [(10, 1, 2), (11, 3, 4), (12, 4, 5), (13, 5, 6)]

    assert next_boards(queue, [1, 2, 3, 4], busy={1}, pins={}) == {11: 1, 13: 2}


def test_a_pinned_player_waits_for_their_board_while_others_go_ahead():
    assert next_boards([(10, 1, 2), (11, 3, 4)], [2, 3], busy={8, 9}, pins={1: 1}) == {11: 2}


def test_others_take_a_pinned_board_only_when_no_other_is_free():
    assert next_boards([(10, 3, 4), (11, 5, 6)], [1, 2], set(), pins={1: 1}) == {10: 2, 11: 1}


def test_a_pin_to_a_board_that_is_gone_does_not_stop_the_event():
    assert next_boards([(10, 1, 2)], [1, 2], set(), pins={1: 9}) == {10: 1}


@given(
    st.integers(2, 9),
    st.integers(1, 4),
    st.dictionaries(st.integers(0, 8), st.integers(1, 4)),
    st.randoms(use_true_random=False),
)
def test_every_match_gets_a_board_in_the_end(size, boards, pins, lot):
    queue = {match: (p.a, p.b) for match, p in enumerate(round_robin(range(size), seed=1))}
    playing = {}
    while queue:
        free = [board for board in range(1, boards + 1) if board not in playing]
        busy = {team for teams in playing.values() for team in teams}
        waiting = [(match, *teams) for match, teams in queue.items()]
        for match, board in next_boards(waiting, free, busy, pins).items():
            teams = playing[board] = queue.pop(match)
            pin = min((pins[team] for team in teams if team in pins), default=board)
            assert board == pin or pin > boards
            assert busy.isdisjoint(teams)
            free.remove(board)
            busy.update(teams)
        assert playing
        del playing[lot.choice(list(playing))]
