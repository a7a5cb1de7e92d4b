"""Fewer games, a knockout on top, another quick match, and no event at all."""

from collections import Counter
from random import Random

import pytest
from django.test import Client
from django.urls import reverse

from scorekeeper.models import Match, Player, Tournament
from scorekeeper.queries.event import load_event
from scorekeeper.rules.refusals import Conflict
from scorekeeper.services import simulation
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.events.tournaments import quick_match
from scorekeeper.services.matches.rematches import play_again
from scorekeeper.services.schedule.late_entries import fit_in_team
from scorekeeper.services.schedule.shortening import shorten_stage
from scorekeeper.services.take_back import take_back
from tests.events import entrant, make_event, play, play_by_seed, points, stage, totals

from .pages import Browser, text_of


def schedule(tournament):
    return [(m.id, m.slot, m.board, m.first_seat) for m in load_event(tournament.pk).matches]


def games_each(tournament):
    matches = load_event(tournament.pk).matches
    return list(Counter(team for match in matches for team in match.teams).values())


@pytest.mark.parametrize("boards", [None, 3])
def test_a_round_robin_is_shortened_after_asking_and_can_be_taken_back(olga, actor, boards):
    tournament = make_event(actor, 11, board_count=boards)
    begun = play(actor, tournament.matches.first(), points(2, 0))
    before = schedule(tournament)

    asked = olga.post("shorten", tournament, games=4)
    assert "33 matches not yet begun are dropped: Slot " in text_of(asked)
    assert schedule(tournament) == before

    olga.go_ahead(asked)
    assert games_each(tournament) == [4] * 11
    assert (begun.pk, begun.slot, begun.board, begun.first_seat) in schedule(tournament)
    places = [(slot, board) for _id, slot, board, _seat in schedule(tournament) if board]
    assert len(set(places)) == len(places) == (boards or 22)

    take_back(actor.agreeing(), tournament.log.get(action="shortened"))
    assert schedule(tournament) == before
    assert tournament.stages.get().kind == "round_robin"


def test_a_latecomer_is_fitted_into_a_shortened_round_robin(actor):
    tournament = make_event(actor, 10, board_count=3)
    shorten_stage(actor.agreeing(), tournament, 4)
    fit_in_team(actor.agreeing(), *add_entrants(actor, tournament, [entrant("Late")]))
    assert games_each(tournament) == [4] * 11


@pytest.mark.parametrize(
    ("kind", "games", "reason"),
    [
        ("round_robin", 3, "would drop no match"),
        ("round_robin", 999, "must be from 1 to 100"),
        ("single_elimination", 1, "Only a round robin"),
    ],
)
def test_shortening_says_why_not(olga, actor, kind, games, reason):
    tournament = make_event(actor, 4, stage(kind))
    assert reason in text_of(olga.post("shorten", tournament, games=games))


def test_the_top_four_get_one_knockout_however_often_it_is_tapped(olga, actor):
    tournament = make_event(actor, 5)
    play_by_seed(actor, tournament)
    for _tap in range(2):
        preview = text_of(olga.post("top-four", tournament))
    assert "P4" in preview
    assert "P5" not in preview
    assert tournament.stages.count() == 2


def test_whoever_holds_a_quick_match_plays_again_and_the_start_passes_on(actor):
    first = quick_match(actor, ["Ana"], ["Bo"])
    tournament, phone = first.tournament, Client()
    again = reverse("referee:rematch", args=[tournament.slug])
    play(actor, first, totals(120, 0))
    assert phone.post(again).status_code == 403

    phone.post(reverse("referee:redeem", args=[tournament.links.get().secret]))
    assert phone.post(again).url == phone.post(again).url
    second = tournament.matches.exclude(pk=first.pk).get()
    assert (second.team_a, second.first_seat) == (first.team_a, 1 - first.first_seat)
    play(actor, second, totals(0, 120))
    assert [row.points for row in load_event(tournament.pk).current.pools[0].rows] == [2, 2]


def test_a_tournament_cannot_be_played_again(actor):
    with pytest.raises(Conflict, match="Only a quick match"):
        play_again(actor, make_event(actor, 2))


def test_deleting_an_event_takes_only_what_is_its_own(olga, actor):
    kept, mistake = make_event(actor, ["Ana", "Bo"]), make_event(actor, ["Ana", "Cy", "Di"])
    simulation.play_stage(mistake, Random(1))
    page = olga.read("delete", mistake)
    for told in ("Matches with scores: 3", "leave your players too: Cy, Di", "the archive"):
        assert told in page

    assert "Deleted Test Open" in text_of(olga.post("delete", mistake))
    assert Tournament.objects.get() == Match.objects.get().tournament == kept
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Ana", "Bo"]


def test_a_co_organizer_cannot_delete_the_event(client, actor, stranger):
    tournament = make_event(actor)
    tournament.organizers.add(stranger)
    sven = Browser(client, stranger)
    assert "Delete" not in sven.read("settings", tournament)
    assert sven.post("delete", tournament).status_code == 403
    assert Tournament.objects.exists()


def test_a_withdrawal_shows_points_per_game_where_they_decide(olga, actor):
    tournament = make_event(actor, 5, stage("fixed_games", slots=2))
    play_by_seed(actor, tournament)
    page = olga.read("withdraw", tournament, tournament.teams.get(name="P5").pk)
    assert "8.00" in page
    assert "points per game" in page
