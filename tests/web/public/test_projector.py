from scorekeeper.services.events import clock
from tests.events import make_event, play_by_seed, result, stage, team

from .hall import words


def test_a_finished_round_robin_shows_its_points(client, actor):
    tournament = make_event(actor, 3)
    play_by_seed(actor, tournament, (6, 2))

    text = words(client, "public:projector", tournament.slug)

    assert "Pts 1 P1 2 0 12 2 P2 2 0 8 3 P3 2 0 4" in text


def test_a_board_that_another_match_has_first_is_marked(client, actor):
    tournament = make_event(actor, 3)
    first = tournament.matches.first()
    (idle,) = {"P1", "P2", "P3"} - {first.team_a.name, first.team_b.name}
    text = words(client, "public:projector", tournament.slug)
    assert f"{idle} Later 1" in text
    assert text.count("Later") == 1

    result(actor, tournament, first.team_a.name, first.team_b.name)

    assert f"{idle} Later" not in words(client, "public:projector", tournament.slug)


def test_the_clock_goes_from_every_screen_when_the_event_ends(client, actor, organizer):
    tournament = make_event(actor, 2, stage(minutes=8))
    clock.start(actor, tournament, 8)
    client.force_login(organizer)
    own = f"team/{team(tournament, 'P1').pk}/"
    pages = [f"/t/{tournament.slug}/{path}" for path in ("", "projector/", "places/", "desk/", own)]
    assert all('role="timer"' in client.get(page).text for page in pages)

    play_by_seed(actor, tournament)

    assert not any('role="timer"' in client.get(page).text for page in pages)
