"""A player cannot overturn a result."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from scorekeeper.access.actors import as_link
from scorekeeper.models import Match, Tournament
from scorekeeper.queries.history import History
from scorekeeper.queries.scorecards import scorecard
from scorekeeper.rules.refusals import NotAllowed
from scorekeeper.rules.shots import Shot
from scorekeeper.services.accounts import links
from scorekeeper.services.matches import alerts, scoring, shots, undoing
from scorekeeper.services.matches.commands import Command
from tests.events import command, make_event, match_of, play, points, stage, totals

pytestmark = pytest.mark.django_db
TIME = Match.Ending.TIME.label
SIX_TWO = [points(2, 0), points(2, 0), points(0, 2), points(2, 0)]


def board(actor, mode, *stages):
    """A match, its two players and a referee."""
    event = make_event(actor, 2, *stages, player_scoring=mode)
    match, cards = match_of(event), links.player_links(actor, event)
    people = [cards[match.team_a_id], cards[match.team_b_id], links.make_link(actor, event)]
    return match, *(as_link(link).agreeing() for link in people)


@pytest.fixture
def later(monkeypatch):
    then = timezone.now() + timedelta(minutes=5)
    return lambda: monkeypatch.setattr(timezone, "now", lambda: then)


def step(match, which):
    match.refresh_from_db()
    return getattr(History(scorecard(match, 1)), which)[0].step.id


def assert_only_disputes(player, match):
    last = step(match, "done")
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
def test_the_desk_hears_of_what_a_player_changes_and_how_it_ends(
    actor, later, mode, by_winner, is_old
):
    match, winner, loser, _referee = board(actor, mode)
    play(winner, match, *SIX_TWO[:by_winner])
    play(loser, match, *SIX_TWO[by_winner:])
    if is_old:
        later()
    for number in (1, 2):
        scoring.swap_round(loser, match, command(match), number)
    assert match.alerts.get().detail == "6–2 → 2–6"


def test_a_match_that_was_opened_again_remembers_its_result(actor, later):
    match, _winner, loser, _referee = board(actor, "on")
    play(loser, match, *SIX_TWO)
    undoing.undo(loser, match, command(match))
    later()
    play(loser, match, points(2, 0, (0, 3)))
    assert match.alerts.get().detail == "6–2 → 6–2 (0×20, 3×20)"
    scoring.correct_round(loser, match, command(match), 4, SIX_TWO[3])
    assert not match.alerts.get().is_open


def test_a_round_that_both_players_entered_belongs_to_both(actor):
    match, winner, loser, _referee = board(actor, "on")
    play(loser, match, SIX_TWO[0])
    with pytest.raises(scoring.AlreadyRecorded):
        scoring.record_round(winner, match, Command("late", 0), SIX_TWO[0], number=1)
    scoring.swap_round(loser, match, command(match), 1)
    assert match.alerts.get().detail == "2–0 → 0–2"


def test_a_player_overrules_no_undo_shot_or_horn_of_a_referees(actor):
    match, _winner, loser, referee = board(actor, "on", stage("single_elimination"))
    play(referee, match, points(2, 0), points(0, 2), points(0, 2))
    undoing.undo(referee, match, command(match), step(match, "done"))
    with pytest.raises(NotAllowed):
        undoing.redo(loser, match, command(match), step(match, "undone"))
    shots.record_shot(referee, match, command(match), Shot({1: "hole"}))
    with pytest.raises(NotAllowed):
        play(loser, match, points(0, 2))
    undoing.undo(referee, match, command(match))
    scoring.end_on_time(referee, match, command(match))
    with pytest.raises(NotAllowed):
        undoing.undo(loser, match, command(match))
    assert play(loser, match, points(2, 0)).is_finished


@pytest.mark.parametrize("has_sounded", [True, False])
def test_the_desk_hears_of_a_players_ending_on_time_before_the_horn(actor, has_sounded):
    match, player, _opponent, _referee = board(actor, "on")
    Tournament.objects.update(clock_ends_at=timezone.now() if has_sounded else None)
    play(player, match, points(2, 0))
    scoring.end_on_time(player, match, command(match))
    assert [a.detail for a in match.alerts.all()] == ([] if has_sounded else [f"2–0 → 5–3, {TIME}"])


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


@pytest.mark.parametrize("is_confirmed", [True, False])
def test_the_desk_hears_of_changes_to_what_a_referees_undo_left_standing(actor, is_confirmed):
    match, winner, loser, referee = board(actor, "on")
    play(loser, match, *SIX_TWO)
    if is_confirmed:
        alerts.confirm_result(winner, match, command(match))
    undoing.undo(referee, match, command(match), step(match, "done"))
    for number in (1, 2):
        scoring.swap_round(loser, match, command(match), number)
    assert match.alerts.get(is_open=True).detail == "4–2 → 0–6"


def test_the_desk_hears_of_a_swap_made_again_after_a_referee_undid_it(actor):
    match, _winner, loser, referee = board(actor, "on")
    play(loser, match, SIX_TWO[0])
    scoring.swap_round(loser, match, command(match), 1)
    undoing.undo(referee, match, command(match), step(match, "done"))
    play(loser, match, SIX_TWO[1])
    scoring.correct_round(loser, match, command(match), 2, points(1, 1))
    assert not match.alerts.exists()
    scoring.swap_round(loser, match, command(match), 1)
    assert match.alerts.get(is_open=True).detail == "3–1 → 1–3"


@pytest.mark.parametrize("witness", ["referee", "opponent"])
def test_changes_that_add_up_to_the_same_score_hide_nothing_from_the_desk(actor, witness):
    match, winner, loser, referee = board(actor, "on")
    if witness == "referee":
        play(loser, match, *SIX_TWO)
        undoing.undo(referee, match, command(match))
    else:
        play(winner, match, *SIX_TWO[:3])
    for number in (1, 3, 3):
        scoring.swap_round(loser, match, command(match), number)
        assert match.alerts.get().is_open
    play(loser, match, points(0, 2))
    assert match.alerts.get(is_open=True).detail == "4–2 → 2–6"


def test_a_slip_that_is_undone_leaves_the_desk_nothing_to_do(actor):
    match, _winner, loser, referee = board(actor, "on")
    play(loser, match, *SIX_TWO)
    undoing.undo(referee, match, command(match))
    scoring.swap_round(loser, match, command(match), 1)
    undoing.undo(loser, match, command(match), step(match, "done"))
    play(loser, match, SIX_TWO[3])
    assert not match.alerts.get().is_open


def test_a_change_that_the_desk_has_seen_is_not_told_again_at_each_round(actor):
    match, winner, loser, _referee = board(actor, "on")
    play(winner, match, SIX_TWO[0])
    scoring.swap_round(loser, match, command(match), 1)
    alerts.close_alert(actor, match.alerts.get())
    play(loser, match, *SIX_TWO[1:])
    assert not match.alerts.get().is_open


@pytest.mark.parametrize("format", ["best-of-3", "classic"])
def test_an_alert_stays_while_the_change_stands_whoever_scores_next(actor, format):
    match, winner, loser, _referee = board(actor, "on", stage(format=format))
    won, lost = (totals(20, 0), totals(0, 20))
    play(winner, match, won)
    scoring.swap_round(loser, match, command(match), 1)
    play(winner, match, won, won)
    play(loser, match, lost, lost)
    old, new = match.alerts.get(is_open=True).detail.split(" → ")
    assert old != new


def test_the_desk_hears_when_a_player_undoes_the_opponents_ending_on_time(actor):
    match, winner, loser, _referee = board(actor, "confirm", stage(format="classic"))
    play(winner, match, totals(60, 0))
    scoring.end_on_time(winner, match, command(match))
    undoing.undo(loser, match, command(match))
    assert match.alerts.get(is_open=True).detail == f"60–0, {TIME} → 60–0"


def test_going_back_to_a_result_that_the_opponent_mended_is_no_reversal(actor):
    match, winner, loser, _referee = board(actor, "on")
    play(winner, match, points(2, 0), points(1, 1), points(0, 2), points(0, 2))
    undoing.undo(loser, match, command(match))
    play(winner, match, points(2, 0))
    scoring.swap_round(loser, match, command(match), 4)
    assert match.alerts.get(is_open=True).detail == "3–5 → 5–3 → 3–5"


def test_playing_on_after_undoing_the_opponents_horn_leaves_the_alert_open(actor):
    match, winner, loser, _referee = board(actor, "confirm")
    play(winner, match, points(2, 0), points(2, 0), points(0, 2), points(0, 2))
    undoing.undo(winner, match, command(match))
    scoring.end_on_time(winner, match, command(match))
    undoing.undo(loser, match, command(match))
    play(loser, match, points(0, 2))
    assert match.alerts.filter(is_open=True, raised_by=loser.name).exists()


@pytest.mark.parametrize("entry", ["horn", "shot"])
def test_the_desk_hears_when_a_player_undoes_anything_else_of_the_opponents(actor, entry):
    match, first, second, _referee = board(actor, "confirm", stage("single_elimination"))
    play(first, match, points(1, 1))
    if entry == "horn":
        scoring.end_on_time(first, match, command(match))
    else:
        shots.record_shot(first, match, command(match), Shot())
    undoing.undo(second, match, command(match))
    assert match.alerts.filter(is_open=True, raised_by=second.name).exists()


@pytest.mark.parametrize(
    ("round", "alerts"),
    [(totals(50, 20), 1), (totals(20, 50, (1, 0)), 1), (totals(50, 20, (1, 0)), 0)],
)
def test_a_round_entered_over_the_opponents_shots_keeps_their_lead_and_twenties(
    actor, round, alerts
):
    match, first, second, _referee = board(actor, "on", stage(format="classic"))
    shots.record_shot(first, match, command(match), Shot({1: "hole"}), starter=0)
    play(second, match, round)
    assert match.alerts.filter(is_open=True).count() == alerts


def test_the_desk_hears_of_an_early_horn_that_leaves_a_round_to_decide(actor):
    match, player, _opponent, _referee = board(actor, "on", stage("single_elimination", "race-9"))
    scoring.end_on_time(player, match, command(match))
    play(player, match, points(2, 0))
    assert match.alerts.get(is_open=True).detail == f"0–0 → 2–0, {TIME}"


def test_an_early_horn_that_is_undone_and_sounded_again_is_still_told(actor):
    match, player, _opponent, _referee = board(actor, "on", stage(format="classic"))
    play(player, match, totals(20, 0))
    for service in (scoring.end_on_time, undoing.undo, scoring.end_on_time):
        service(player, match, command(match))
    assert match.alerts.get(is_open=True).detail == f"20–0 → 20–0, {TIME}"


def test_a_late_change_back_to_the_first_ending_is_told(actor, later):
    match, player, _opponent, _referee = board(actor, "on")
    play(player, match, *SIX_TWO)
    scoring.swap_round(player, match, command(match), 1)
    later()
    scoring.swap_round(player, match, command(match), 1)
    assert match.alerts.get(is_open=True).detail == "4–4 → 6–2"
