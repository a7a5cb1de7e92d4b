"""Two devices disagree about a match, and what the referee has in hand keeps its meaning."""

import pytest

from scorekeeper.services.entrants import withdrawals
from scorekeeper.services.matches import scoring, undoing
from tests.events import command, match_of, play, totals
from tests.harness.waiting import wait_until

from .tablet import stored

pytestmark = pytest.mark.django_db(transaction=True)


def start_correcting(tablet, number, a, b):
    tablet.page.locator(f"[data-act=correct][data-number='{number}']").tap()
    tablet.enter_totals(a, b)


@pytest.fixture
def behind_another_device(tablet_at, classic, actor):
    tablet = tablet_at(classic)
    tablet.cut()
    tablet.save_totals(5, 0)
    tablet.save_totals(10, 0)
    play(actor, match_of(classic), totals(30, 0))
    tablet.cut(False)
    tablet.says("#problems", "30 − 0")
    return tablet


@pytest.mark.parametrize(
    ("number", "choice", "is_cut", "expected"),
    [
        (2, "Add as the next round", False, [30, 5, 15]),
        (2, "Add as the next round", True, [30, 5, 15]),
        (1, "Add as the next round", False, [30, 15, 10]),
        (1, "Use this device's", False, [15, 10]),
        (2, "Keep the server's", False, [30, 15]),
    ],
)
def test_an_open_correction_stays_with_its_round(
    behind_another_device, classic, number, choice, is_cut, expected
):
    tablet = behind_another_device
    start_correcting(tablet, number, 15, 0)
    tablet.cut(is_cut)
    tablet.press(choice)
    tablet.save()
    tablet.cut(False)
    tablet.has_sent_everything()
    assert stored(classic) == [(total, 0) for total in expected]


def test_an_open_correction_closes_when_its_round_is_dropped(behind_another_device, classic):
    tablet = behind_another_device
    start_correcting(tablet, 1, 15, 0)
    tablet.press("Keep the server's")
    tablet.says(".save", "Save round 3")
    tablet.has_sent_everything()
    assert stored(classic) == [(30, 0), (10, 0)]


def test_a_round_mended_to_what_another_device_entered_counts_once(tablet_at, classic, actor):
    tablet = tablet_at(classic)
    tablet.cut()
    tablet.save_totals(25, 45)
    tablet.page.locator(".round button[value='1']").tap()
    play(actor, match_of(classic), totals(45, 25))
    tablet.cut(False)
    tablet.has_sent_everything()
    assert stored(classic) == [(45, 25)]


@pytest.mark.parametrize(("theirs", "expected"), [(30, [30, 5, 15]), (5, [5, 15])])
def test_a_correction_begun_before_the_conflict_raises_no_second_question(
    tablet_at, classic, actor, theirs, expected
):
    tablet = tablet_at(classic)
    tablet.cut()
    tablet.save_totals(5, 0)
    tablet.save_totals(10, 0)
    start_correcting(tablet, 2, 15, 0)
    play(actor, match_of(classic), totals(theirs, 0))
    tablet.cut(False)
    if theirs != 5:
        tablet.press("Add as the next round")
    tablet.has_sent_everything()
    tablet.save()
    tablet.has_sent_everything()
    assert stored(classic) == [(total, 0) for total in expected]


def confirmations(tournament):
    return match_of(tournament).receipts.filter(note__verb="confirmed").count()


@pytest.fixture
def at_60_20(tablet_at, classic, actor):
    play(actor, match_of(classic), totals(60, 0), totals(0, 20))
    return tablet_at(classic)


def test_a_confirmation_that_waited_is_for_no_other_result_but_can_be_given_again(
    at_60_20, classic, actor
):
    tablet, match = at_60_20, match_of(classic)
    play(actor, match, totals(100, 0))
    tablet.shows(160, 20)
    tablet.cut()
    tablet.press("Confirm and go on")
    scoring.swap_round(actor, match, command(match), 3)
    tablet.cut(False)
    tablet.offers_only_to_discard(".theirs", "Ane: 60 Bo: 120")
    assert confirmations(classic) == 0
    tablet.press("Confirm and go on")
    wait_until(lambda: confirmations(classic) == 1, "the new confirmation")


@pytest.mark.parametrize("first", ["the same round", "a swap"])
def test_a_confirmation_behind_a_conflict_is_for_no_other_result(at_60_20, classic, actor, first):
    tablet, match = at_60_20, match_of(classic)
    if first == "a swap":
        play(actor, match, totals(0, 100))
        tablet.shows(60, 120)
    tablet.cut()
    if first == "a swap":
        tablet.page.locator(".round button[value='3']").tap()
    else:
        tablet.save_totals(100, 0)
    tablet.press("Confirm and go on")
    scoring.swap_round(actor, match, command(match), 1)
    if first == "the same round":
        play(actor, match, totals(100, 0))
    tablet.cut(False)
    if first == "a swap":
        tablet.press("Go ahead", "#problems")
    tablet.offers_only_to_discard(".theirs", "Ane: 100 Bo: 80")
    assert confirmations(classic) == 0


def test_a_confirmation_of_a_walkover_is_not_for_one_to_the_other_side(tablet_at, classic, actor):
    tablet, match = tablet_at(classic), match_of(classic)
    scoring.declare(actor, match, command(match), "walkover", "a")
    tablet.says(".verdict", "Ane")
    tablet.cut()
    tablet.press("Confirm and go on")
    undoing.undo(actor, match, command(match))
    scoring.declare(actor, match, command(match), "walkover", "b")
    tablet.cut(False)
    tablet.offers_only_to_discard(".theirs", "Bo wins")


def test_a_waiting_walkover_shows_whom_the_server_gave_the_match_to(tablet_at, classic, actor):
    tablet, match = tablet_at(classic), match_of(classic)
    tablet.cut()
    tablet.more("Ane")
    scoring.declare(actor, match, command(match), "forfeit", "b")
    tablet.cut(False)
    tablet.says(".problem .mine", "Ane wins")
    tablet.says(".problem .theirs", "Bo wins")
    tablet.press("Go ahead", "#problems")
    tablet.has_sent_everything()
    assert match.alerts.get(is_open=True).detail == "Bo ≠ Ane"


def test_a_confirmation_is_not_for_another_sides_withdrawal(tablet_at, classic, actor):
    tablet, match = tablet_at(classic), match_of(classic)
    withdrawals.withdraw(actor, match.team_b)
    tablet.says(".verdict", "Ane")
    tablet.cut()
    tablet.press("Confirm and go on")
    withdrawals.reinstate(actor, match.team_b)
    withdrawals.withdraw(actor, match.team_a)
    tablet.cut(False)
    tablet.offers_only_to_discard(".theirs", "Bo wins")


def test_a_confirmation_of_a_match_that_has_not_ended_after_all_is_not_dropped_unseen(
    tablet_at, classic, actor
):
    match = play(actor, match_of(classic), totals(60, 0, (2, 0)))
    tablet = tablet_at(classic)
    tablet.cut()
    tablet.save_totals(40, 0)
    tablet.press("Confirm and go on")
    scoring.swap_round(actor, match, command(match), 1)
    play(actor, match, totals(40, 0))
    tablet.cut(False)
    tablet.offers_only_to_discard(".theirs", "Ane: 40 Bo: 60 Twenties: Ane 0, Bo 2")


@pytest.mark.parametrize(
    ("choice", "rounds"),
    [
        ("Keep the server's", [(45, 25)]),
        ("Use this device's", [(30, 25)]),
        ("Add as the next round", [(45, 25), (30, 25)]),
    ],
)
def test_the_second_of_two_tablets_sees_both_versions_and_the_desk_is_told(
    tablet_at, classic, choice, rounds
):
    first, second = tablet_at(classic, 1), tablet_at(classic)
    second.enter_totals(30, 25)
    first.save_totals(45, 25)
    second.shows(20, 0)
    second.save()

    second.says(".problem .mine", "Round 1: 30 − 25 = 5")
    second.says(".problem .theirs", "Round 1: 45 − 25 = 20")
    second.says(".problem .theirs", "entered by Board 1")
    assert stored(classic) == [(45, 25)]
    assert match_of(classic).alerts.get().kind == "conflict"
    second.press(choice)
    second.has_sent_everything()
    assert stored(classic) == rounds


def test_rounds_that_the_desk_typed_in_meanwhile_are_not_counted_again(actor, tablet_at, classic):
    tablet = tablet_at(classic)
    tablet.cut()
    for round in [(40, 25), (60, 20), (0, 5)]:
        tablet.save_totals(*round)
    play(actor, match_of(classic), totals(45, 25), totals(60, 20))
    tablet.cut(False)

    tablet.press("Keep the server's")
    tablet.shows(60, 5)
    assert stored(classic) == [(45, 25), (60, 20), (0, 5)]


def test_a_round_that_was_undone_is_not_asked_about_when_it_conflicts(actor, tablet_at, classic):
    tablet = tablet_at(classic)
    tablet.cut()
    tablet.save_totals(10, 0)
    tablet.press("Undo")
    play(actor, match_of(classic), totals(45, 25))
    tablet.cut(False)

    tablet.has_sent_everything()
    assert stored(classic) == [(45, 25)]


def test_rounds_queued_behind_a_correction_stay_visible_and_then_go_in_order(
    actor, tablet_at, classic
):
    match = play(actor, match_of(classic), totals(45, 25))
    tablet = tablet_at(classic)
    tablet.cut()
    tablet.save_totals(10, 0)
    tablet.save_totals(0, 5)
    scoring.correct_round(actor, match, command(match), 1, totals(45, 40))
    tablet.cut(False)

    tablet.says(".problem", "changed elsewhere")
    tablet.says(".problem .behind", "Round 3: 5 − 0 = 5")
    tablet.page.reload()
    tablet.press("Add as the next round")
    tablet.shows(15, 5)
    assert stored(classic) == [(45, 40), (10, 0), (0, 5)]


def test_a_round_that_arrives_after_the_match_has_ended_is_kept_with_the_reason(
    actor, tablet_at, classic
):
    tablet = tablet_at(classic)
    tablet.cut()
    tablet.save_totals(10, 0)
    play(actor, match_of(classic), totals(100, 0))
    tablet.cut(False)
    tablet.press("Add as the next round")
    tablet.says(".problem", "The match has ended")
    tablet.says(".problem .mine", "10 − 0 = 10")
