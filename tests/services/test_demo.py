from random import Random

import pytest
from django.utils import timezone

from scorekeeper.models import Match, Player, Round, Season, Tournament
from scorekeeper.queries.desk import boards
from scorekeeper.queries.event import load_event
from scorekeeper.services import demo
from scorekeeper.services.accounts.links import revoke_link
from scorekeeper.services.simulation import SIMULATOR
from scorekeeper.web.demo import roles


@pytest.fixture
def singles(db):
    demo.start_demo()
    return Tournament.objects.get(slug="demo")


def test_the_demo_is_one_club_with_a_season_under_way_and_a_match_for_its_visitor(
    singles, client, settings
):
    nights = Season.objects.get().tournaments.filter(date__lt=singles.date)
    assert [load_event(night.pk).is_complete for night in nights] == [True] * 5
    assert {night.matches.latest("slot").slot for night in nights} == {9}
    assert Player.objects.count() == 16 + 12
    for division in singles.meeting.divisions.all():
        assert division.matches.filter(state="playing").exists()
    waiting = singles.matches.get(board=1, state="ready")
    referee, player = singles.links.get(boards=[1]), waiting.team_a.links.get()
    assert roles()["Referee"] == f"/r/{referee.secret}/"
    assert roles()["Player"] == f"/r/{player.secret}/"

    assert referee.secret not in client.get("/").text
    settings.IS_DEMO = True
    assert referee.secret in client.get("/").text
    revoke_link(SIMULATOR, referee)
    home = client.get("/").text
    assert "are invented" in home
    assert referee.secret not in home


def test_play_goes_round_the_visitors_board_and_no_score_is_ever_missing(singles):
    rng, waiting = Random(1), singles.matches.get(board=1, state="ready")
    open_matches = Match.objects.filter(state__in=("ready", "playing"))
    while open_matches.filter(board__gt=1).exists():
        demo.play_a_little(rng)
        for division in singles.meeting.divisions.all():
            assert not any(board.missing for board in boards(load_event(division.pk)))
    assert not waiting.rounds.exists()

    latest = Round.objects.filter(pk=Round.objects.filter(match__tournament=singles).last().pk)
    latest.update(entered_by="Board 1", entered_at=timezone.now())
    demo.play_a_little(rng)
    assert not waiting.rounds.exists()

    latest.update(entered_at=timezone.now() - demo.PATIENCE)
    for _turn in range(300):
        demo.play_a_little(rng)
    assert all(load_event(each.pk).is_complete for each in singles.meeting.divisions.all())
