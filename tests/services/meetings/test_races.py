"""Two doors, a desk and the referees, all at once."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from django.db import connection

from scorekeeper.services.events import clock
from scorekeeper.services.meetings.check_in import check_in_person
from scorekeeper.services.schedule.drawing import draw
from tests.events import play, points
from tests.meetings import field, make_division, make_meeting, player


def test_partners_at_two_doors_are_both_counted_while_clocks_and_scores_go_on(
    transactional_db, actor
):
    meeting = make_meeting(actor)
    pairs = [f"A{n}/B{n}" for n in range(6)]
    doubles = make_division(actor, meeting, "Doubles", pairs, hour=13)
    playing = [
        make_division(actor, meeting, name, 4, hour=9, shares_clock=True, first_board=board)
        for name, board in (("Left", 1), ("Right", 3))
    ]
    acts = []
    for division in playing:
        draw(actor, division)
        acts += [partial(play, actor, match, points(2, 0)) for match in division.matches.all()]
        acts += [partial(clock.start, actor.agreeing(), division, 8, 1)] * 3
    people = [player(name) for pair in pairs for name in pair.split("/")]
    acts += [partial(check_in_person, actor, meeting, person) for person in people]

    def carry_out(act):
        try:
            act()
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(carry_out, acts[::3] + acts[1::3] + acts[2::3]))

    assert set(field(doubles).values()) == {"here"}
    assert [division.matches.filter(rounds_played=1).count() for division in playing] == [6, 6]
    assert len({each.clock_ends_at for each in meeting.divisions.filter(shares_clock=True)}) == 1
