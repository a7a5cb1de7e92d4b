"""A player cannot overturn a result."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from scorekeeper.access.actors import as_link
from scorekeeper.queries.history import History
from scorekeeper.queries.scorecards import scorecard
from scorekeeper.rules.refusals import NotAllowed
from scorekeeper.services.accounts import links
from scorekeeper.services.matches import alerts, scoring, undoing
from scorekeeper.services.matches.commands import Command
from tests.events import command, make_event, match_of, play, points

pytestmark = pytest.mark.django_db
SIX_TWO = [points(2, 0), points(2, 0), points(0, 2), points(2, 0)]


def board(actor, mode):
    """A match, its two players and a referee."""
    event = make_event(actor, 2, player_scoring=mode)
    match, cards = match_of(event), links.player_links(actor, event)
    people = [cards[match.team_a_id], cards[match.team_b_id], links.make_link(actor, event)]
    return match, *(as_link(link).agreeing() for link in people)


def assert_only_disputes(player, match):
    match.refresh_from_db()
    last = History(scorecard(match, 1)).done[0].step.id
    for service, *arguments in [
        (scoring.swap_round, 1),
        (scoring.correct_round, 1, points(0, 2)),
        (scoring.record_card, [points(0, 2)] * 4),
        (undoing.undo,),
        (undoing.undo, last),
    ]:
        with pytest.raises(NotAllowed):
            service(player, match, command(match), *arguments)
    alerts.dispute(player, match, f"dispute of {player.name}")
    assert match.alerts.filter(kind="dispute", raised_by=player.name).exists()


@pytest.mark.parametrize("mode", ["on", "confirm"])
@pytest.mark.parametrize(
    "how", ["referee", "last round", "opponent", "desk", "same card", "first release"]
)
def test_a_result_that_somebody_else_stands_behind_can_only_be_disputed(actor, mode, how):
    match, winner, loser, referee = board(actor, mode)
    play(referee if how in ("referee", "first release") else winner, match, *SIX_TWO[:3])
    play(winner if how in ("opponent", "desk", "same card") else referee, match, SIX_TWO[3])
    if how in ("opponent", "desk"):
        alerts.confirm_result(loser if how == "opponent" else actor, match, command(match))
    if how == "same card":
        scoring.record_card(actor, match, command(match), SIX_TWO)
    if how == "first release":
        match.receipts.update(note=None)
    for player in (loser, winner):
        assert_only_disputes(player, match)
    scoring.swap_round(referee, match, command(match), 1)
    match.refresh_from_db()
    assert (match.score_a, match.score_b) == (4, 4)


def test_a_referees_rounds_are_safe_before_the_match_ends_too(actor):
    match, _winner, loser, referee = board(actor, "on")
    play(referee, match, *SIX_TWO[:2])
    assert_only_disputes(loser, match)
    play(loser, match, *SIX_TWO[2:])
    with pytest.raises(NotAllowed, match="A referee entered that"):
        scoring.swap_round(loser, match, command(match), 1)
    scoring.swap_round(loser, match, command(match), 3)


def test_rounds_that_a_referee_entered_too_are_as_safe_as_their_own(actor):
    match, _winner, loser, referee = board(actor, "on")
    play(loser, match, *SIX_TWO)
    for number, round in enumerate(SIX_TWO * 2):
        with pytest.raises(scoring.AlreadyRecorded):
            scoring.record_round(referee, match, Command("late", 0), round, number=number % 4 + 1)
    with pytest.raises(NotAllowed):
        scoring.swap_round(loser, match, command(match), 1)


def test_a_result_that_its_winner_entered_and_confirmed_is_closed_to_the_loser(actor):
    match, winner, loser, _referee = board(actor, "on")
    play(winner, match, *SIX_TWO)
    alerts.confirm_result(winner, match, command(match))
    assert_only_disputes(loser, match)


@pytest.mark.parametrize("mode", ["on", "confirm"])
@pytest.mark.parametrize(("by_winner", "is_old"), [(4, False), (3, False), (0, True)])
def test_the_desk_hears_of_what_a_player_changes_and_how_it_ends(actor, mode, by_winner, is_old):
    match, winner, loser, _referee = board(actor, mode)
    play(winner, match, *SIX_TWO[:by_winner])
    play(loser, match, *SIX_TWO[by_winner:])
    if is_old:
        match.rounds.update(entered_at=timezone.now() - timedelta(minutes=5))
        links.make_link(actor, match.tournament)  # outdates the server's copy of the rounds
    for number in (1, 2):
        scoring.swap_round(loser, match, command(match), number)
    assert match.alerts.get().detail == "6–2 → 2–6"


def test_a_player_mends_their_own_slip_with_no_alert(actor):
    match, winner, _loser, _referee = board(actor, "on")
    play(winner, match, *SIX_TWO)
    scoring.swap_round(winner, match, command(match), 3)
    assert not match.alerts.exists()


@pytest.mark.parametrize("way", ["withdraw", "confirm", "desk"])
def test_a_dispute_is_closed_by_its_own_side_or_by_the_desk(actor, way):
    match, winner, loser, referee = board(actor, "on")
    play(referee, match, *SIX_TWO)
    alerts.dispute(loser, match, "no")
    for other in (winner, referee):
        alerts.confirm_result(other, match, command(match))
        alerts.withdraw(other, match, command(match).id, "dispute")
    assert match.alerts.get().is_open
    loser = replace(loser, name="A name that was corrected")
    if way == "withdraw":
        alerts.withdraw(loser, match, "yes", "dispute")
    else:
        alerts.confirm_result(loser if way == "confirm" else actor, match, command(match))
    assert not match.alerts.get().is_open
