import pytest
from django.db import IntegrityError, transaction

from scorekeeper.models import Disc, Match, Round
from scorekeeper.queries.event import load_event
from scorekeeper.queries.log import describe
from scorekeeper.queries.scorecards import scorecard
from scorekeeper.rules import rounds
from scorekeeper.rules.board import Point
from scorekeeper.rules.entries import Counts, Discs
from scorekeeper.rules.refusals import Conflict, Invalid
from scorekeeper.rules.sides import Pair
from scorekeeper.services.change import NeedsConsent
from scorekeeper.services.events.stages import copy_of, edit_stage
from scorekeeper.services.events.tournaments import quick_match
from scorekeeper.services.matches import scoring, seating, undoing
from scorekeeper.services.matches.commands import Command, Stale
from tests.events import command, make_event, match_of, play, points, result, stage, table, totals


@pytest.fixture
def classic(actor):
    return quick_match(actor, ["Ane"], ["Bo"])


def score(match):
    match.refresh_from_db()
    return match.score_a, match.score_b


def test_a_command_sent_again_changes_nothing_and_gets_its_first_answer(actor, classic):
    first = Command("one", classic.version)
    answer = scoring.record_round(actor, classic, first, totals(45, 25))
    play(actor, classic, totals(10, 0))

    assert scoring.record_round(actor, classic, first, totals(45, 25)) == answer
    assert (answer.summary["score_a"], score(classic), classic.rounds.count()) == (20, (30, 0), 2)


def test_a_round_against_an_old_version_is_refused_and_the_desk_is_told_once(actor, classic):
    late = command(classic)
    play(actor, classic, totals(45, 25))
    for _attempt in range(2):
        with pytest.raises(Stale):
            scoring.record_round(actor, classic, late, totals(30, 25), number=1)

    assert score(classic) == (20, 0)
    assert classic.alerts.get().detail == "#1: 45 – 25 ≠ 30 – 25"


def test_two_devices_that_agree_do_not_trouble_the_desk(actor, classic):
    late = command(classic)
    play(actor, classic, totals(45, 25))
    with pytest.raises(Stale):
        scoring.record_round(actor, classic, late, totals(45, 25), number=1)
    assert not classic.alerts.exists()


def test_a_refused_round_leaves_nothing_behind(actor, classic):
    version, logged = classic.tournament.version, classic.tournament.log.count()
    with pytest.raises(Invalid):
        play(actor, classic, totals(47, 0))

    classic.tournament.refresh_from_db()
    assert (classic.tournament.version, classic.tournament.log.count()) == (version, logged)
    assert not classic.receipts.exists()
    assert not classic.appearances.exists()


def test_a_round_is_kept_as_it_was_entered_with_its_discs(actor, classic):
    entered = rounds.Round(Pair(Discs((Point(12.0, -40.5), Point(150, 20)), 1), Counts(tens=2)), 1)
    play(actor, classic, entered)

    assert scorecard(classic, 1).rounds == [entered]
    assert list(Disc.objects.values_list("side", "in_hole", "x")) == [
        ("a", False, 12.0),
        ("a", False, 150.0),
        ("a", True, None),
    ]


def test_the_database_itself_refuses_a_second_current_round_with_one_number(actor, classic):
    row = play(actor, classic, totals(5, 0)).rounds.get()
    row.pk = None
    with pytest.raises(IntegrityError), transaction.atomic():
        row.save()


def test_the_database_itself_refuses_a_disc_that_is_nowhere(actor, classic):
    row = play(actor, classic, totals(5, 0)).rounds.get()
    with pytest.raises(IntegrityError), transaction.atomic():
        Disc.objects.create(round=row, side="a")


def test_a_correction_keeps_the_old_round_and_logs_who_changed_what(actor, classic):
    play(actor, classic, totals(45, 25), totals(0, 10))
    scoring.correct_round(actor, classic, command(classic), 1, totals(45, 35))

    assert score(classic) == (10, 10)
    assert Round.objects.get(is_current=False).total_b == 25
    entry = classic.tournament.log.first()
    assert (entry.actor, describe(entry)) == (
        "olga",
        "Ane – Bo: corrected round 1 from 45 – 25 to 45 – 35.",
    )


def test_a_correction_that_ends_the_match_sooner_asks_before_setting_rounds_aside(actor, classic):
    play(actor, classic, totals(45, 25), totals(0, 10))
    with pytest.raises(NeedsConsent) as asked:
        scoring.correct_round(actor, classic, command(classic), 1, totals(145, 25))
    assert asked.value.consequences == [
        "The match now ends sooner, so round 2 (0 – 10) is set aside."
    ]
    assert score(classic) == (20, 10)

    agreed = actor.agreeing(asked.value.token)
    scoring.correct_round(agreed, classic, command(classic), 1, totals(145, 25))
    assert (score(classic), classic.winner, classic.rounds_played) == ((120, 0), "a", 1)


def test_consent_covers_only_the_consequences_that_were_shown(actor, classic):
    play(actor, classic, totals(45, 25), totals(0, 10))
    with pytest.raises(NeedsConsent) as asked:
        scoring.correct_round(actor, classic, command(classic), 1, totals(145, 25))
    play(actor, classic, totals(0, 15))

    with pytest.raises(NeedsConsent, match="round 3"):
        scoring.correct_round(
            actor.agreeing(asked.value.token), classic, command(classic), 1, totals(145, 25)
        )


def test_one_action_swaps_a_round(actor, classic):
    play(actor, classic, totals(45, 25, twenties=(1, 0)))
    scoring.swap_round(actor, classic, command(classic), 1)
    assert (score(classic), classic.twenties_b) == ((0, 20), 1)


def test_undo_reopens_a_match_that_a_mistake_ended(actor, classic):
    play(actor, classic, totals(20, 0), totals(100, 0))
    with pytest.raises(Conflict, match="has ended"):
        play(actor, classic, totals(5, 0))

    undoing.undo(actor, classic, command(classic))
    assert (score(classic), classic.state, classic.winner) == ((20, 0), "playing", "")


def test_the_horn_in_round_3_counts_it_as_it_lies_and_makes_round_4_1_1(actor):
    match = play(actor, match_of(make_event(actor, 2)), points(2, 0), points(2, 0), totals(5, 10))
    scoring.end_on_time(actor, match, command(match))
    assert (score(match), match.ending) == ((5, 3), "time")

    undoing.undo(actor, match, command(match))
    assert (score(match), match.state) == ((4, 2), "playing")


def test_a_played_match_turned_into_a_walkover_loses_its_points_and_twenties(actor):
    tournament = make_event(actor, 2)
    match = result(actor, tournament, "P1", "P2", (6, 2), twenties=(5, 3))
    to_p2 = "a" if match.team_a.name == "P2" else "b"
    scoring.declare(actor.agreeing(), match, command(match), "walkover", to_p2)

    rows = load_event(tournament.pk).current.pools[0].rows
    assert [(row.points, row.twenties, row.difference) for row in rows] == [(8, 0, 0), (0, 0, 0)]
    assert table(tournament)[0] == (1, "P2", 8)
    undoing.undo(actor, match, command(match))
    assert table(tournament) == [(1, "P1", 6), (2, "P2", 2)]


def test_a_walkover_can_be_set_to_pay_less(actor):
    tournament = make_event(actor, 2, stage(walkover_points=5))
    match = match_of(tournament)
    scoring.declare(actor, match, command(match), "walkover", "a")
    assert [row[2] for row in table(tournament)] == [5, 0]


def test_a_paper_card_must_hold_a_whole_match(actor):
    match = match_of(make_event(actor, 2))
    with pytest.raises(Invalid, match="At 4–0 this match has not ended"):
        scoring.record_card(actor, match, command(match), [points(2, 0)] * 2)
    with pytest.raises(Invalid, match="ended with round 4"):
        scoring.record_card(actor, match, command(match), [points(2, 0)] * 5)

    scoring.record_card(actor, match, command(match), [points(2, 0)] * 2, on_time=True)
    assert score(match) == (6, 2)


def test_a_paper_card_keeps_the_rounds_that_a_tablet_had_sent(actor):
    match = play(actor, match_of(make_event(actor, 2)), totals(45, 25, twenties=(1, 0)))
    sent = match.rounds.get()
    card = [points(2, 0, twenties=(1, 0)), points(1, 1), points(0, 2), points(2, 0)]
    scoring.record_card(actor, match, command(match), card)

    assert score(match) == (5, 3)
    assert match.rounds.filter(is_current=True).first() == sent


def test_colours_and_seats_change_no_version(actor, classic):
    version = classic.version
    seating.arrange(
        actor, classic, "x", light_side="b", seats_swapped=Pair(False, False), first_seat=1
    )
    classic.refresh_from_db()
    assert (classic.version, classic.light_side, classic.first_seat) == (version, "b", 1)


def test_a_changed_format_never_rewrites_a_played_match(actor):
    tournament = make_event(actor, 3, stage(format="classic"))
    played = play(actor, match_of(tournament, "P1", "P2"), totals(60, 0))
    edited = copy_of(stored := tournament.stages.get())
    edited.format = "classic target=50"
    edit_stage(actor, stored, edited)

    assert Match.objects.get(pk=played.pk).state == "playing"
    assert play(actor, match_of(tournament, "P1", "P3"), totals(60, 0)).is_finished


def test_a_quick_match_keeps_its_sides_and_draws_who_starts_by_lot(actor):
    matches = [quick_match(actor, ["Ane", "Al"], ["Bo", "Bea"]) for _ in range(16)]
    assert {(match.team_a.name, match.team_b.name) for match in matches} == {
        ("Ane / Al", "Bo / Bea")
    }
    assert len({match.first_seat for match in matches}) > 1
