"""No path, a take-back least of all, leaves an event that the rules forbid."""

from datetime import timedelta

import pytest
from django.utils import timezone

from scorekeeper.access.actors import as_link
from scorekeeper.models import Player, Team
from scorekeeper.queries.event import load_event
from scorekeeper.rules.refusals import Conflict
from scorekeeper.services.accounts.links import make_link
from scorekeeper.services.entrants import entering, withdrawals
from scorekeeper.services.entrants.players import merge_players
from scorekeeper.services.events.tournaments import edit_tournament
from scorekeeper.services.matches import undoing
from scorekeeper.services.schedule.boards import move_match
from scorekeeper.services.schedule.drawing import draw, set_aside_draw
from scorekeeper.services.take_back import take_back
from tests.events import command, entrant, make_event, match_of, play, points, result, team


def refused(actor, tournament, action, cause):
    before = load_event(tournament.pk)
    with pytest.raises(Conflict, match=cause):
        take_back(actor.agreeing(), tournament.log.get(action=action))
    after = load_event(tournament.pk)
    assert (after.teams, after.matches) == (before.teams, before.matches)


def test_a_check_in_cannot_be_taken_back_once_the_team_is_drawn(actor):
    tournament = make_event(actor, 4, drawn=False)
    for attendance in ("absent", "here"):
        entering.check_in(actor, tournament, [team(tournament, "P1").pk], attendance)
    draw(actor, tournament)
    refused(actor, tournament, "marked-here", "P1 would be absent, yet in the draw")


def test_a_removal_cannot_be_taken_back_after_a_merge_with_another_entrant(actor):
    tournament = make_event(actor, ["Ann", "Bob", "Cy"], drawn=False)
    entering.remove_entrant(actor, team(tournament, "Bob"))
    merge_players(actor, Player.objects.get(name="Ann"), Player.objects.get(name="Bob"))
    refused(actor, tournament, "removed", "Ann would be entered twice")


def test_two_who_have_played_each_other_cannot_be_merged(actor):
    tournament = make_event(actor, ["Ann", "Bob"])
    result(actor, tournament, "Ann", "Bob")
    ann, bob = Player.objects.order_by("name")
    withdrawals.substitute(actor, team(tournament, "Bob"), bob.pk, entrant("Cy").people[0])
    with pytest.raises(Conflict, match="two people"):
        merge_players(actor, ann, bob)


def test_a_pair_cannot_come_back_into_singles(actor):
    tournament = make_event(actor, ["Ann/Bob", "Cy"], drawn=False)
    entering.remove_entrant(actor, team(tournament, "Ann / Bob"))
    edit_tournament(actor, tournament, team_size=1)
    refused(actor, tournament, "removed", "Ann / Bob would be a pair in a singles event")


def test_nothing_comes_back_onto_a_board_that_has_gone(actor):
    tournament = make_event(actor, 6)
    set_aside_draw(actor, tournament.stages.get())
    for board in (3, None):
        entering.pin(actor, team(tournament, "P1"), board)
    edit_tournament(actor, tournament, board_count=2)
    refused(actor, tournament, "set-aside", "on board 3, which the event lacks")
    refused(actor, tournament, "unpinned", "pinned to board 3")


def test_an_event_that_was_stored_in_breach_can_still_be_run(actor):
    tournament = make_event(actor, 3)
    Team.objects.filter(name="P1").update(attendance="absent")
    type(tournament).objects.update(stamp=1)
    entering.check_in(actor, tournament, [team(tournament, "P2").pk], "here")
    assert team(tournament, "P2").attendance == "here"


def board_taken_over(actor, boards):
    """A match that has ended, and another that is being played where it was."""
    tournament = make_event(actor, 4, board_count=boards)
    first, second = (
        match_of(tournament, m.name_a, m.name_b) for m in load_event(tournament.pk).matches[:2]
    )
    play(actor, first, *[points(2, 0)] * 4)
    move_match(actor, second, 1)
    return tournament, first, play(actor, second, points(2, 0))


@pytest.mark.parametrize("way", ["undo", "log"])
@pytest.mark.parametrize(("boards", "goes_to"), [(1, None), (2, 2)])
def test_a_reopened_match_leaves_its_board_to_the_one_being_played(actor, way, boards, goes_to):
    _tournament, first, second = board_taken_over(actor, boards)
    if way == "undo":
        undoing.undo(actor, first, command(first))
    else:
        take_back(actor, first.log.first())
    for match in (first, second):
        match.refresh_from_db()
    assert (first.state, first.board, second.board) == ("playing", goes_to, 1)


def test_a_boards_tablet_cannot_reopen_a_match_that_it_would_lose_sight_of(actor):
    tournament, first, _second = board_taken_over(actor, 1)
    with pytest.raises(Conflict, match="Another match is on board 1 now"):
        undoing.undo(as_link(make_link(actor, tournament, [1])), first, command(first))


def test_a_reopened_match_takes_the_next_board_that_is_free(actor):
    _tournament, first, second = board_taken_over(actor, 1)
    undoing.undo(actor, first, command(first))
    play(actor, second, *[points(2, 0)] * 3)
    first.refresh_from_db()
    assert first.board == 1


@pytest.mark.parametrize(("minutes", "board"), [(0, 1), (5, None)])
def test_only_a_match_that_has_just_ended_takes_its_board_back(actor, minutes, board):
    tournament = make_event(actor, 4, board_count=1)
    first = play(actor, tournament.matches.get(board=1), *[points(2, 0)] * 4)
    first.log.update(at=timezone.now() - timedelta(minutes=minutes))
    undoing.undo(actor, first, command(first))
    first.refresh_from_db()
    assert first.board == board
    assert tournament.matches.filter(board=1).count() == 1
