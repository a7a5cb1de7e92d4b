"""A night of rotating partners, from the draw to the final places."""

from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scorekeeper.access.actors import as_link
from scorekeeper.models import Appearance, Match
from scorekeeper.queries.estimate import estimate
from scorekeeper.queries.event import load_event
from scorekeeper.queries.lineups import lineup
from scorekeeper.queries.meetings.timetable import boards_needed, boards_wanted
from scorekeeper.queries.movement import movement
from scorekeeper.queries.outlook import prospects
from scorekeeper.queries.places import places, twenties_race
from scorekeeper.queries.scorecards import scorecard
from scorekeeper.queries.upcoming import next_matches
from scorekeeper.rules.refusals import Conflict, Invalid, NotAllowed, TooLarge
from scorekeeper.services.accounts.links import player_links
from scorekeeper.services.entrants.entering import pin
from scorekeeper.services.entrants.withdrawals import withdraw
from scorekeeper.services.events.repeating import repeat_tournament
from scorekeeper.services.events.stages import add_top_four
from scorekeeper.services.events.tournaments import edit_tournament
from scorekeeper.services.matches import scoring
from scorekeeper.services.schedule.drawing import decide_tie, draw
from scorekeeper.services.schedule.shortening import shorten_stage
from scorekeeper.web.public.tables import Tabler
from tests.events import command, make_event, play, points, stage, table, team, totals
from tests.rotating import (
    draw_knockout,
    first_match,
    games,
    make_night,
    matches,
    play_night,
    played_night,
    rotating,
)


def test_each_player_gets_their_sides_points_and_twenties(actor):
    night = make_night(actor, 5)
    match = play(actor, first_match(night), *[points(2, 0, (1, 0))] * 3, points(1, 1, (0, 2)))

    event = load_event(night.pk)
    rows = {row.team: (row.played, row.points, row.twenties) for row in event.current.pools[0].rows}
    assert [rows.pop(t) for t in match.sides.a + match.sides.b] == [(1, 7, 3)] * 2 + [(1, 1, 2)] * 2
    assert list(rows.values()) == [(0, 0, 0)]
    assert sorted(row.twenties for row in twenties_race(event)) == [2, 2, 3, 3]


def test_it_is_played_as_doubles(actor):
    night = make_night(actor, 4)
    match = play(actor, first_match(night), *[points(2, 0)] * 3)

    card, (a, b) = scorecard(match, night.team_size), matches(night)[0].people
    assert (card.team_size, card.score.format.discs) == (2, 12)
    assert [line.starter for line in card.score.lines] + [card.score.starter] == [0, 1, 2, 3]
    assert [lineup(match).name_at(seat) for seat in range(4)] == [a[0], b[0], a[1], b[1]]
    played = Appearance.objects.values_list("side", "player__name")
    assert list(played) == [("a", a[0]), ("a", a[1]), ("b", b[0]), ("b", b[1])]


@pytest.mark.parametrize(("format", "best"), [("tournament", 32), ("classic", 8)])
def test_a_whole_night_in_either_scoring_places_everyone(actor, format, best):
    night = played_night(actor, 5, format=format)

    event = load_event(night.pk)
    assert event.is_complete
    assert table(night)[0] == (1, "P1", best)
    assert sorted(place.team.name for place in places(event)) == ["P1", "P2", "P3", "P4", "P5"]


def test_head_to_head_counts_both_opponents(actor):
    night = make_event(actor, 4, rotating(tiebreaks=["head-to-head"]))
    play_night(actor, night)

    # P2, P3 and P4 each won once, with P1, and so beat both of the others once.
    assert [rank for rank, _name, _points in table(night)] == [1, 2, 2, 2]
    results = load_event(night.pk).current.pools[0].results
    assert all(result.partners for result in results)


def test_unequal_games_are_compared_per_game(actor):
    night = played_night(actor, 5, slots=2)

    rows = load_event(night.pk).current.pools[0].rows
    assert {row.played for row in rows} == {1, 2}
    averages = [row.points / row.played for row in rows]
    assert all(row.per_game for row in rows)
    assert averages == sorted(averages, reverse=True)


def test_during_the_night_per_game_means_the_games_begun(actor):
    night = make_night(actor, 8)
    play_night(actor, night, until_slot=3)
    withdraw(actor, team(night, "P2"))

    event = load_event(night.pk)
    pool = event.current.pools[0]
    shown = Tabler(event).rows(pool, prospects(event, pool))
    assert (shown[0].name, shown[0].points, shown[0].per_game) == ("P1", "24", "8.00")
    assert [row.points for row in pool.rows] == sorted(row.points for row in pool.rows)[::-1]
    before = {row.team: row.rank for row in pool.rows}
    pool = play_night(actor, night, until_slot=4).current.pools[0]
    assert movement(pool) == {row.team: before[row.team] - row.rank for row in pool.rows}


def test_with_few_boards_every_match_still_has_its_board_and_the_estimate_is_right(actor):
    night = make_night(actor, 13, slots=4, board_count=2, drawn=False)
    expected = estimate(load_event(night.pk)).matches
    draw(actor, night)

    assert [(m.slot, m.board) for m in matches(night)] == [
        (slot, board) for slot in (1, 2, 3, 4) for board in (1, 2)
    ]
    assert expected == 8


def test_when_a_board_is_lost_nobody_is_called_to_two(actor):
    night = make_night(actor, 12, slots=3)
    edit_tournament(actor, night, board_count=2)

    for _match in range(9):
        called = [match for match in matches(night) if match.board and match.is_open]
        everyone = [team for match in called for team in match.everyone]
        assert len(set(everyone)) == len(everyone) > 0
        play(actor, Match.objects.get(pk=called[0].id), *[points(2, 0)] * 4)
    assert load_event(night.pk).is_complete


def test_a_pinned_player_stays_at_their_board(actor):
    night = make_night(actor, 8, drawn=False)
    pin(actor, team(night, "P3"), 2)
    draw(actor, night)

    assert {m.board for m in matches(night) if team(night, "P3").pk in m.everyone} == {2}


def test_shortening_leaves_games_even(actor):
    night = make_night(actor, 7)
    play_night(actor, night, until_slot=2)
    shorten_stage(actor, night, 4)

    assert set(games(night).values()) == {4}
    assert night.stages.get().kind == "rotating_partners"


def test_either_partners_link_scores_and_a_sitters_does_not(actor):
    night = make_night(actor, 5, player_scoring="confirm")
    match, links = first_match(night), player_links(actor, night)
    (sitter,) = links.keys() - set(match.sides.a + match.sides.b)

    with pytest.raises(NotAllowed):
        play(as_link(links[sitter]), match, points(2, 0))
    for player in match.sides.a * 2:
        play(as_link(links[player]), match, points(2, 0))
    assert (match.score_a, match.awaiting) == (8, "b")


def test_a_save_takes_no_more_statements_than_in_a_round_robin(actor):
    counts = []
    for event in (make_event(actor, 8), make_night(actor, 8)):
        match = play(actor, first_match(event), points(2, 0))
        next_command = command(match)
        with CaptureQueriesContext(connection) as statements:
            scoring.record_round(actor, match, next_command, points(2, 0))
        counts.append(len(statements))
    assert counts[0] == counts[1]


def test_nobody_marked_through_or_out_turns_out_otherwise(actor):
    night = make_night(actor, 8, stage("single_elimination", cut=4))
    marked = set()
    for slot in range(1, 8):
        event = play_night(actor, night, until_slot=slot)
        outlooks = prospects(event, event.current.pools[0]).outlooks
        marked |= {(t, own.status) for t, own in outlooks.items() if own.status != "open"}

    assert marked == {(t, own.status) for t, own in outlooks.items()}


def test_it_leads_into_a_singles_knockout(actor):
    night = played_night(actor, 5)
    add_top_four(actor, night)
    draw_knockout(actor, night)

    semifinal = load_event(night.pk).current.matches[0]
    assert (semifinal.name_a, semifinal.match_format.discs) == ("P1", 8)
    assert places(play_night(actor, night))[0].team.name == "P1"


@pytest.mark.parametrize(
    ("strong_with_weak", "pairs"), [(False, [(0, 1), (2, 3)]), (True, [(0, 3), (1, 2)])]
)
def test_a_doubles_final_pairs_the_best_and_gives_each_one_place(actor, strong_with_weak, pairs):
    final = stage("single_elimination", cut=4, paired_up=True, strong_with_weak=strong_with_weak)
    night = make_night(actor, 5, final)
    play_night(actor, night)
    draw_knockout(actor, night)

    ranked = [name for _rank, name, _points in table(night, 0)]
    (match,) = load_event(night.pk).current.matches
    assert [match.name_a, match.name_b] == [f"{ranked[x]} / {ranked[y]}" for x, y in pairs]
    assert match.match_format.discs == 12
    placed = [(own.place, own.team.name) for own in places(play_night(actor, night))]
    order = [ranked[index] for index in (*pairs[0], *pairs[1], 4)]
    assert placed == list(zip([1, 1, 3, 3, 5], order, strict=True))


def test_pairs_go_through_a_bracket_together_and_a_correction_replaces_both(actor):
    knockout = stage("single_elimination", "classic", paired_up=True)
    night = make_event(actor, 9, knockout)  # The ninth has no partner.
    event = play_night(actor, night)
    semifinal, _other, final = event.matches
    assert (semifinal.title, final.title) == ("P1 / P2 v P7 / P8", "P1 / P2 v P3 / P4")

    match = Match.objects.get(pk=semifinal.id)
    scoring.record_card(actor.agreeing(), match, command(match), [totals(0, 100)])
    assert matches(night)[-1].title == "P7 / P8 v P3 / P4"
    withdraw(actor, team(night, "P4"))
    assert [own.team.name for own in places(load_event(night.pk))[:4]] == ["P7", "P8", "P3", "P4"]


def test_a_ruling_between_pairs_leaves_partners_sharing_a_place(actor):
    night = make_event(actor, 8, stage("single_elimination", paired_up=True))
    play_night(actor, night)
    order = [team(night, name).pk for name in ("P7", "P8", "P5", "P6")]
    decide_tie(actor, night.stages.get(), order, "ruling")

    placed = [(own.place, own.team.name) for own in places(load_event(night.pk))]
    assert placed[4:] == [(5, "P7"), (5, "P8"), (7, "P5"), (7, "P6")]


def test_a_meeting_books_a_board_for_every_four_and_sends_both_partners_to_it(actor):
    night = make_night(actor, 9)

    event = load_event(night.pk)
    assert boards_wanted(event) == len(boards_needed(event)) == 2
    assert len(next_matches(event.matches)) == 9


def test_repeat_keeps_its_settings(actor):
    night = make_event(actor, 4, rotating(slots=2, strong_with_weak=True))

    again = repeat_tournament(actor, night).stages.get()
    assert (again.kind, again.slots, again.strong_with_weak) == ("rotating_partners", 2, True)


def test_refusals_name_their_cause(actor):
    with pytest.raises(Conflict, match="at least four players"):
        make_night(actor, 3)
    with pytest.raises(TooLarge, match="at most 64"):
        make_night(actor, 65)
    with pytest.raises(Invalid, match="choose singles entries"):
        make_night(actor, ["A / B", "C / D"])
    with pytest.raises(Invalid, match="choose singles entries"):
        edit_tournament(actor, make_night(actor, 4, drawn=False), team_size=2)
    with pytest.raises(Invalid, match="an even number"):
        make_night(actor, 8, stage("single_elimination", cut=5, paired_up=True))
    with pytest.raises(Invalid, match="even number"):
        make_night(actor, 4, format="tournament discs=7")


def test_more_than_a_pool_holds_play_in_several(actor):
    night = make_event(actor, 70, rotating(slots=2, pool_count=2), board_count=10)

    assert Counter((m.slot, m.pool_id) for m in matches(night)).most_common()[-1][1] == 5
    assert len({(m.slot, m.board) for m in matches(night)}) == 20
