"""Who may change a match, whichever page or route they come by."""

import pytest

from scorekeeper.access.actors import as_link, as_organizer
from scorekeeper.queries.event import load_event
from scorekeeper.queries.progress import next_step
from scorekeeper.rules.refusals import NotAllowed
from scorekeeper.services.accounts import links, organizers
from scorekeeper.services.matches import alerts, scoring, undoing
from scorekeeper.services.schedule.drawing import draw
from tests.events import command, make_event, match_of, play, play_by_seed, points, result, stage

WHOLE_GAME = [points(2, 0)] * 4


def referee(actor, tournament, *boards):
    return as_link(links.make_link(actor, tournament, boards))


def players_of(actor, match):
    cards = links.player_links(actor, match.tournament)
    return as_link(cards[match.team_a_id]), as_link(cards[match.team_b_id])


def test_a_link_scores_only_its_own_boards_and_event(actor):
    tournament, elsewhere = make_event(actor, 4), make_event(actor, 2)
    one = referee(actor, tournament, 1)
    assert play(one, tournament.matches.filter(board=1).last(), points(2, 0)).score_a == 2
    for match in (tournament.matches.filter(board=2).first(), match_of(elsewhere)):
        with pytest.raises(NotAllowed):
            play(one, match, points(2, 0))


def test_a_revoked_link_is_told_so_and_its_card_is_replaced(actor):
    tournament = make_event(actor, 2)
    (card,) = links.board_links(actor, tournament, [1])
    assert links.board_links(actor, tournament, [1]) == [card]
    links.revoke_link(actor, card)

    with pytest.raises(NotAllowed, match="revoked"):
        play(as_link(card), match_of(tournament), points(2, 0))
    assert links.board_links(actor, tournament, [1])[0].secret != card.secret


def test_an_organizer_has_rights_only_where_invited(actor, stranger):
    tournament = make_event(actor, 2)
    with pytest.raises(NotAllowed):
        play(as_organizer(stranger), match_of(tournament), points(2, 0))

    invitation = organizers.invite(actor, tournament)
    organizers.accept_invitation(invitation, stranger)
    assert play(as_organizer(stranger), match_of(tournament), points(2, 0)).score_a == 2
    organizers.remove_organizer(actor.agreeing(), tournament, stranger)
    with pytest.raises(NotAllowed, match="has been used"):
        organizers.accept_invitation(invitation, stranger)


def test_players_score_only_their_own_match_and_only_where_allowed(actor):
    closed = match_of(make_event(actor, 2))
    with pytest.raises(NotAllowed, match="do not score their own"):
        play(players_of(actor, closed)[0], closed, points(2, 0))

    own, others = make_event(actor, 4, player_scoring="on").matches.filter(slot=1)
    player, _opponent = players_of(actor, own)
    assert not play(player, own, *WHOLE_GAME).awaiting
    with pytest.raises(NotAllowed, match="your own matches"):
        play(player, others, points(2, 0))
    with pytest.raises(NotAllowed, match="Only a referee"):
        scoring.declare(player, own, command(own), "walkover", "a")


def test_a_players_result_waits_for_the_opponent_who_may_dispute_it(actor):
    tournament = make_event(actor, 2, player_scoring="confirm")
    match = match_of(tournament)
    player, opponent = players_of(actor, match)
    assert play(player, match, *WHOLE_GAME).awaiting == "b"
    assert next_step(load_event(tournament.pk)).kind == "confirm"
    with pytest.raises(NotAllowed, match="for your opponent"):
        alerts.confirm_result(player, match, command(match))

    alerts.dispute(opponent, match, "d", "Round 2 was a tie")
    assert match.alerts.get(is_open=True).detail == "Round 2 was a tie"
    alerts.confirm_result(opponent, match, command(match))
    assert next_step(load_event(tournament.pk)).kind == "done"


def assert_only_an_organizer_can_undo(actor, match):
    with pytest.raises(NotAllowed, match="only an organizer"):
        undoing.undo(referee(actor, match.tournament), match, command(match))
    assert undoing.undo(actor.agreeing(), match, command(match)).summary["state"] != "finished"


def test_a_referee_may_change_a_bracket_match_until_one_that_it_feeds_has_a_score(actor):
    tournament = make_event(actor, 4, stage("single_elimination"))
    result(actor, tournament, "P2", "P3")
    semifinal = result(actor, tournament, "P1", "P4")
    undoing.undo(referee(actor, tournament), semifinal, command(semifinal))
    result(actor, tournament, "P1", "P4")

    play(actor, match_of(tournament, "P1", "P2"), points(2, 0))
    assert_only_an_organizer_can_undo(actor, semifinal)


@pytest.mark.parametrize("kind", ["round_robin", "swiss"])
def test_only_an_organizer_changes_a_result_once_the_next_draw_is_made(actor, kind):
    tournament = make_event(actor, 4, stage(kind), stage("single_elimination"))
    play_by_seed(actor, tournament)
    match = match_of(tournament)
    draw(actor, tournament)
    assert_only_an_organizer_can_undo(actor, match)
