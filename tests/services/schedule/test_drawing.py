from collections import Counter

import pytest

from scorekeeper.queries.event import load_event
from scorekeeper.queries.places import places, pool_winners, twenties_race
from scorekeeper.queries.plans import plan_draw
from scorekeeper.rules.refusals import Conflict
from scorekeeper.services.change import NeedsConsent
from scorekeeper.services.entrants import entering
from scorekeeper.services.matches import undoing
from scorekeeper.services.schedule.boards import move_match
from scorekeeper.services.schedule.drawing import draw, set_aside_draw
from scorekeeper.services.take_back import take_back
from tests.events import (
    command,
    make_event,
    match_of,
    pairs,
    play,
    play_by_seed,
    points,
    result,
    stage,
    team,
)


def current(tournament):
    return load_event(tournament.pk).current


def names(tournament, teams):
    return [load_event(tournament.pk).teams[each].name for each in teams]


def seated(tournament):
    return [match for match in current(tournament).matches if match.is_open and match.board]


def test_draw_tapped_twice_makes_one_draw(actor):
    tournament = make_event(actor, 4, stage(), stage("single_elimination"))
    with pytest.raises(Conflict, match="nothing to draw"):
        draw(actor, tournament)
    assert tournament.matches.count() == 6


def test_a_stored_seed_repeats_the_draw(actor):
    tournament = make_event(actor, 12, stage("fixed_games", slots=3), drawn=False)
    draw(actor, tournament)
    first = pairs(tournament)
    set_aside_draw(actor, stored := tournament.stages.get())

    draw(actor, tournament, seed=stored.draw_seed)
    assert pairs(tournament) == first


def test_what_was_previewed_is_what_is_published_or_nothing_is(actor):
    tournament = make_event(actor, 6, stage(pool_count=2), drawn=False)
    swaps = [(team(tournament, "P1").pk, team(tournament, "P2").pk)]
    previewed = plan_draw(load_event(tournament.pk), 7, swaps).fingerprint
    entering.check_in(actor, tournament, [team(tournament, "P6").pk], "absent")
    with pytest.raises(Conflict, match="changed since this preview"):
        draw(actor, tournament, seed=7, swaps=swaps, previewed=previewed)

    entering.check_in(actor, tournament, [team(tournament, "P6").pk], "here")
    draw(actor, tournament, seed=7, swaps=swaps, previewed=previewed)
    pools = [names(tournament, pool.teams) for pool in current(tournament).pools]
    assert pools == [["P2", "P4", "P5"], ["P1", "P3", "P6"]]


def test_in_a_knockout_of_5_only_4_and_5_play_first(actor):
    tournament = make_event(actor, 5, stage("single_elimination"))
    assert pairs(tournament)[0] == {"P4", "P5"}
    assert sorted(map(sorted, pairs(tournament)[1:])) == [[], ["P1"], ["P2", "P3"]]

    play_by_seed(actor, tournament)
    final = [(place.place, place.team.name) for place in places(load_event(tournament.pk))]
    assert sorted(final) == [(1, "P1"), (2, "P2"), (3, "P3"), (3, "P4"), (5, "P5")]


def test_three_pools_sending_two_each_open_with_no_pool_mates(actor):
    playoffs = stage("single_elimination", cut=2, cut_by="per_pool")
    tournament = make_event(actor, 12, stage(pool_count=3), playoffs)
    play_by_seed(actor, tournament)
    pools = [set(names(tournament, pool.teams)) for pool in current(tournament).pools]
    draw(actor, tournament)

    opening = [pair for pair in pairs(tournament) if len(pair) == 2]
    assert len(opening) == 2
    assert not any(pair <= pool for pair in opening for pool in pools)


def test_each_step_of_a_bracket_has_its_own_format(actor):
    formats = {"format": "race-5", "semifinal_format": "race-9", "final_format": "race-11"}
    tournament = make_event(actor, 8, stage("single_elimination", third_place=True, **formats))
    assert Counter(match.match_format.name for match in current(tournament).matches) == {
        "race-5": 4,
        "race-9": 3,
        "race-11": 1,
    }


@pytest.mark.parametrize(("final", "matches"), [((8, 0), 6), ((0, 8), 7)])
def test_the_reset_is_played_only_if_the_unbeaten_finalist_loses(actor, final, matches):
    tournament = make_event(actor, 4, stage("double_elimination"))
    for better, worse in ["14", "23", "12", "34", "23"]:
        result(actor, tournament, f"P{better}", f"P{worse}")
    result(actor, tournament, "P1", "P2", final)

    assert len(pairs(tournament)) == matches
    assert load_event(tournament.pk).is_complete == (matches == 6)


def test_the_swiss_bye_goes_to_the_lowest_team_with_the_fewest_byes(actor):
    tournament = make_event(actor, 5, stage("swiss", slots=3))
    for _slot in range(2):
        play_by_seed(actor, tournament)
        pool = current(tournament).pools[0]
        rested = {match.team_a_id for match in pool.matches if match.ending == "bye"}
        lowest = [row.team for row in pool.rows if row.team not in rested][-1]
        draw(actor, tournament)
        bye = [match for match in current(tournament).pools[0].matches if match.ending == "bye"][-1]
        assert (bye.team_a_id, bye.points_a, bye.is_listed) == (lowest, 8, False)


def test_swiss_says_when_rematches_cannot_be_avoided_and_offers_the_fewest(actor):
    tournament = make_event(actor, 4, stage("swiss", slots=4))
    for _slot in range(2):
        play_by_seed(actor, tournament)
        draw(actor, tournament)
    play_by_seed(actor, tournament)

    with pytest.raises(NeedsConsent, match="meet again") as asked:
        draw(actor, tournament, seed=1)
    draw(actor.agreeing(asked.value.token), tournament, seed=1)
    assert len(pairs(tournament)) == 8


def test_with_six_matches_and_four_boards_two_wait_for_the_next_free_board(actor):
    tournament = make_event(actor, 12, board_count=4, first_board=11)
    first = seated(tournament)
    assert sorted(match.board for match in first) == [11, 12, 13, 14]

    result(actor, tournament, first[1].name_a, first[1].name_b)
    now = seated(tournament)
    (newcomer,) = set(now) - set(first)
    assert (newcomer.board, newcomer.slot) == (first[1].board, 1)
    assert len({team for match in now for team in match.teams}) == 8


def test_a_reopened_match_takes_its_board_back(actor):
    tournament = make_event(actor, 6, board_count=1)
    (first,) = seated(tournament)
    match = play(actor, match_of(tournament, first.name_a, first.name_b), *[points(2, 0)] * 4)
    undoing.undo(actor, match, command(match))
    assert [card.id for card in seated(tournament)] == [match.pk]


@pytest.mark.parametrize("before_the_draw", [True, False])
def test_a_pinned_player_keeps_one_board_and_two_use_the_lower(actor, before_the_draw):
    tournament = make_event(actor, 8, drawn=not before_the_draw)
    entering.pin(actor.agreeing(), team(tournament, "P1"), 3)
    entering.pin(actor.agreeing(), team(tournament, "P2"), 2)
    if before_the_draw:
        draw(actor, tournament)

    matches = current(tournament).matches
    assert {m.board for m in matches if "P2" in (m.name_a, m.name_b)} == {2}
    assert sorted(m.board for m in matches if "P1" in (m.name_a, m.name_b)) == [2] + [3] * 6
    assert len({(match.slot, match.board) for match in matches}) == 28


def test_a_match_moved_to_another_board_changes_places_with_the_one_there(actor):
    tournament = make_event(actor, 4)
    first, second = tournament.matches.filter(slot=1).order_by("board")
    move_match(actor, first, 2)
    assert [match.id for match in current(tournament).matches[:2]] == [second.pk, first.pk]


def test_drawing_again_after_play_began_first_lists_the_results_set_aside(actor, desk):
    tournament = make_event(actor, 4)
    match = result(actor, tournament, "P1", "P2", (4, 4))
    with pytest.raises(NeedsConsent) as asked:
        set_aside_draw(desk, tournament.stages.get())
    assert asked.value.consequences == [f"{match.team_a} v {match.team_b} (4–4) is set aside."]

    set_aside_draw(actor.agreeing(), tournament.stages.get())
    assert current(tournament) is None
    take_back(actor, tournament.log.first())
    assert match_of(tournament, "P1", "P2").score_a == 4


def test_unequal_pools_are_compared_per_game(actor):
    tournament = make_event(actor, 5, stage(pool_count=2), stage("single_elimination", cut=2))
    result(actor, tournament, "P2", "P3", (7, 1))
    for first, second in ["14", "15", "45"]:
        result(actor, tournament, f"P{first}", f"P{second}", (5, 3))
    draw(actor, tournament)
    assert names(tournament, current(tournament).teams) == ["P2", "P1"]


def test_ontario_places_run_through_pool_a_and_then_pool_b(actor):
    tournament = make_event(
        actor,
        12,
        stage(pool_count=2),
        stage(pool_count=2, grouping="tiers", cut=3, cut_by="per_pool"),
        stage("single_elimination", cut=4, grouping="same_pools", third_place=True),
    )
    for _stage in range(2):
        play_by_seed(actor, tournament)
        draw(actor, tournament)
    result(actor, tournament, "P10", "P7", twenties=(9, 1))
    play_by_seed(actor, tournament)

    event = load_event(tournament.pk)
    order = [int(place.team.name[1:]) for place in places(event)]
    assert order == [1, 2, 3, 4, 5, 6, 8, 10, 7, 9, 11, 12]
    assert [teams[0].name for _pool, teams in pool_winners(event)][2:] == ["P1", "P7", "P1", "P8"]
    assert (twenties_race(event)[0].team.name, twenties_race(event)[0].twenties) == ("P10", 9)
