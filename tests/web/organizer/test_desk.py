from datetime import UTC, datetime

import pytest

from scorekeeper.access.actors import as_link
from scorekeeper.live.parts import render_part
from scorekeeper.models import Alert, Incident, Match, Player
from scorekeeper.queries.desk import boards
from scorekeeper.queries.event import load_event
from scorekeeper.services.accounts import links
from scorekeeper.services.events import clock
from scorekeeper.services.matches import alerts
from scorekeeper.web.organizer.desk_parts import desk_screen
from tests.events import make_event, match_of, play, points, result, stage, team

from .pages import text_of

WHOLE_GAME = [points(2, 0)] * 4


def at(tournament, slot, board):
    return Match.objects.get(tournament=tournament, slot=slot, board=board)


def flags(tournament):
    return [
        (board.match.slot, board.is_late, [match.slot for match in board.missing])
        for board in boards(load_event(tournament.pk))
    ]


def test_a_board_is_late_and_then_missing_as_the_hall_moves_on(actor):
    tournament = make_event(actor, 6)
    for board in (1, 2):
        play(actor, at(tournament, 1, board), *WHOLE_GAME)
    assert flags(tournament) == [(2, False, []), (2, False, []), (1, True, [])]
    for board in (1, 2, 3):
        play(actor, at(tournament, 2, board), points(2, 0))
    assert flags(tournament) == [(2, False, []), (2, False, []), (2, False, [1])]


@pytest.mark.parametrize(("clock_slot", "missing"), [(2, [1]), (9, [])])
def test_the_clock_passes_a_slot_unless_it_is_left_over(actor, clock_slot, missing):
    tournament = make_event(actor, 4)
    play(actor, at(tournament, 1, 1), *WHOLE_GAME)
    clock.start(actor, tournament, 8, clock_slot)
    assert flags(tournament)[1][2] == missing


def test_matches_without_a_board_are_listed_as_waiting(olga, actor):
    tournament = make_event(actor, 12, stage("swiss"), board_count=4)
    assert "Waiting for a board 2" in olga.read("desk", tournament)


def test_a_round_changes_one_of_128_boards(actor):
    tournament = make_event(actor, 256, stage(pool_size=4))

    def rendered():
        parts = [part for part in desk_screen(tournament.pk) if part.css == "desk-board"]
        return {(part.name, render_part(tournament.pk, part)) for part in parts}

    before = rendered()
    play(actor, at(tournament, 1, 77), points(2, 0))
    assert len(before) == 128
    assert [name for name, _html in rendered() - before] == ["desk-board-77"]


def test_the_clock_is_started_paused_extended_and_cleared(olga, actor):
    tournament = make_event(actor)

    def press(action, **fields):
        return olga.post("clock", tournament, action=action, **fields)

    assert "from 1 to 600 minutes" in press("start", minutes=0).text
    assert press("start", minutes=8, slot=1).context["tournament"].clock_slot == 1
    left = press("pause").context["tournament"].clock_seconds_left
    assert press("extend").context["tournament"].clock_seconds_left == left + 60
    assert press("resume").context["tournament"].clock_ends_at
    assert press("clear").context["tournament"].clock_ends_at is None


def test_a_dispute_shows_until_it_is_dealt_with(olga, actor):
    tournament = make_event(actor)
    alerts.dispute(actor, match_of(tournament, "P1", "P2"), "one", "It was 6-2")
    assert "It was 6-2" in olga.read("desk", tournament)
    assert "disputes" not in olga.post("close-alert", tournament, Alert.objects.get().pk).text


def test_an_incident_shows_at_the_desk_and_on_its_match(olga, actor):
    tournament = make_event(actor)
    match, player = match_of(tournament, "P1", "P2"), Player.objects.get(name="P1")
    match.incidents.create(
        round_number=1,
        side="a",
        player=player,
        breach="left-chair",
        penalty=Incident.Penalty.WARNING,
    )
    assert "P1 · Left the chair" in olga.read("desk", tournament)
    assert "P1 · Left the chair" in olga.read("match", tournament, match.pk)


def test_the_desk_confirms_a_result_for_an_opponent_who_does_not(olga, actor):
    tournament = make_event(actor, 2, player_scoring="confirm")
    link = links.player_links(actor, tournament)[team(tournament, "P1").pk]
    match = play(as_link(link), match_of(tournament, "P1", "P2"), *WHOLE_GAME)
    assert "has not confirmed" in olga.read("desk", tournament)
    page = olga.post("confirm", tournament, match.pk, version=match.version)
    assert "See the final places" in page.text


def test_a_new_address_is_warned_of_with_a_reprint(olga, actor):
    tournament = make_event(actor)
    links.note_printed_address(actor, tournament, "http://testserver")
    assert "Print them again" not in olga.read("desk", tournament)
    links.note_printed_address(actor, tournament, "http://old.test")
    assert "point to http://old.test" in olga.read("desk", tournament)


def test_a_link_for_several_boards_is_made_shown_again_and_revoked(olga, actor):
    tournament = make_event(actor, board_count=12)
    link = olga.post("links", tournament, boards="1 - 3, 12").context["shown"]["link"]
    assert link.boards == [1, 2, 3, 12]
    assert f"/r/{link.secret}/" in olga.get("links", tournament).text
    assert link.secret not in olga.post("revoke-link", tournament, link.pk).text
    assert link.secret not in olga.get("link", tournament, link.pk).text


@pytest.mark.parametrize(
    ("typed", "reason"), [("8-1", "is not a board"), ("one", "is not a board"), ("13", "1 to 12")]
)
def test_impossible_boards_are_refused(olga, actor, typed, reason):
    page = olga.post("links", make_event(actor, board_count=12), boards=typed)
    assert reason in page.text
    assert f'value="{typed}"' in page.text


def test_players_are_let_score_and_one_is_given_a_new_link(olga, actor):
    tournament = make_event(actor)
    page = olga.post("player-scoring", tournament, player_scoring="confirm")
    assert page.context["tournament"].player_scoring == "confirm"
    first = olga.post("team-link", tournament, team(tournament, "P1").pk).context["shown"]["link"]
    olga.post("revoke-link", tournament, first.pk)
    second = olga.post("team-link", tournament, first.team_id).context["shown"]["link"]
    assert second.secret != first.secret


def test_the_log_is_in_the_events_time_zone_and_takes_a_change_back(olga, actor):
    tournament = make_event(actor, time_zone="Europe/Madrid")
    match = result(actor, tournament, "P1", "P2")
    tournament.log.update(at=datetime(2030, 7, 1, 10, 5, tzinfo=UTC))
    page = olga.get("log", tournament)
    assert "1 Jul 12:05" in text_of(page)
    entries = [entry for entry, _sentence in page.context["entries"]]
    assert [entry.can_be_taken_back for entry in entries] == [True, True, True, False]
    assert "Take this back first" in olga.post("take-back", tournament, entries[1].pk).text
    page = olga.post("take-back", tournament, entries[0].pk, to_match="")
    assert (page.context["match"], page.context["match"].state) == (match, "ready")
