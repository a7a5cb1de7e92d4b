"""Undo and Redo at the table, and slips that must cost no round."""

import json

import pytest
from playwright.sync_api import expect

from scorekeeper.queries.scorecards import scorecard
from scorekeeper.services.matches import scoring
from tests.events import command, make_event, match_of, play, stage, totals

from .tablet import FIFTEEN, FIVE, TEN, stored

pytestmark = pytest.mark.django_db(transaction=True)


def queue_as_the_first_release_did(tablet, event, *commands):
    match = match_of(event)
    place = {"key": f"{event.slug}:{match.pk}", "url": f"/t/{event.slug}/score/{match.pk}/"}
    items = [
        {**place, "id": f"old{n}", "title": "", "label": "", "fields": fields, "changesScore": True}
        | ({"version": None} if n else {"version": match.version, "wasSent": True})
        for n, fields in enumerate(commands)
    ]
    tablet.page.evaluate(
        "text => localStorage.setItem('scorekeeper:outbox', text)", json.dumps(items)
    )
    tablet.page.reload()


def typed(number, a, b, do="round", **more):
    return {"do": do, "number": number, "mode": "totals", "total_a": a, "total_b": b, **more}


def test_an_impossible_round_is_refused_offline_and_undo_takes_only_that(tablet_at, classic):
    tablet = tablet_at(classic)
    tablet.save_totals(45, 25)
    tablet.shows(20, 0)
    tablet.cut()
    tablet.save_totals(450, 25)
    tablet.says(".refusal", "450 is more than the 180")
    tablet.page.fill("[name=twenties_a]", "1")
    tablet.save_totals(15, 10)
    tablet.says(".refusal", "15 is less than the 20")
    tablet.undo("What is entered")
    tablet.says(".sum", "0 − 0 = 0")
    tablet.cut(False)
    tablet.shows(20, 0)
    assert (stored(classic), tablet.page.locator(".problem").count()) == ([(45, 25)], 0)


def test_what_the_first_release_queued_behind_a_refusal_keeps_its_meaning(
    actor, tablet_at, classic
):
    play(actor, match_of(classic), totals(45, 25))
    tablet = tablet_at(classic)
    queue_as_the_first_release_did(tablet, classic, typed(2, 15, 10, twenties_a=1), {"do": "undo"})
    tablet.has_sent_everything()
    assert stored(classic) == [(45, 25)]

    corrected = [typed(2, 450, 30), typed(2, 45, 30, do="correct"), typed(3, 0, 10)]
    queue_as_the_first_release_did(tablet, classic, *corrected)
    tablet.has_sent_everything()
    assert stored(classic) == [(45, 25), (45, 30), (0, 10)]

    tablet.page.evaluate("localStorage.clear()")
    match_of(classic).receipts.all().delete()
    rest = [typed(4, 450, 0), typed(5, 0, 5), {"do": "swap", "number": "5"}]
    queue_as_the_first_release_did(tablet, classic, *rest)
    tablet.press("Discard")
    tablet.has_sent_everything()
    assert stored(classic) == [(45, 25), (45, 30), (0, 10), (5, 0)]


def test_a_half_entered_round_keeps_its_number_through_whatever_is_undone(
    actor, tablet_at, classic
):
    play(actor, match_of(classic), totals(45, 25))
    tablet = tablet_at(classic)
    tablet.enter_totals(45, 25)
    for slip, label in [("Bo", "Walkover"), ("Forfeit of the match", "Forfeit")]:
        tablet.more(slip)
        tablet.has_sent_everything()
        tablet.undo(label)
        tablet.says(".save", "Save round 2")
    tablet.mode("Shots")
    tablet.press("Save the shot")
    tablet.says(".shooter", "Shot 2")
    tablet.undo("Shot 1")
    tablet.says(".shooter", "Shot 1")
    tablet.mode("Totals")
    tablet.save()
    tablet.shows(40, 0)
    assert not match_of(classic).incidents.current()


@pytest.mark.parametrize("is_cut", [False, True], ids=["online", "offline"])
def test_undo_names_each_thing_in_turn_and_redo_brings_it_back(actor, tablet_at, classic, is_cut):
    play(actor, match_of(classic), totals(45, 25))
    tablet = tablet_at(classic)
    tablet.cut(is_cut)
    tablet.press("Swap the sides of round 1")
    tablet.tap(TEN, 0)
    tablet.more("Warning")
    tablet.press("Swap colours")
    tablet.tap(0, FIFTEEN)

    labels = ["The last disc", "Colours and seats", "Warning to Ane", "The last disc"]
    for label in labels:
        tablet.undo(label)
    tablet.has_discs()
    expect(tablet.page.locator(".incident")).to_have_count(0)
    expect(tablet.page.locator(".side[data-side=a] .chip")).to_have_class("chip light")
    tablet.shows(0, 20, provisional=is_cut)
    tablet.undo("The swap of round 1")
    tablet.undo("Round 1")
    tablet.shows(0, 0, provisional=is_cut)
    expect(tablet.page.locator(".undo")).to_be_disabled()

    for label in ["Round 1", "The swap of round 1", *labels[::-1]]:
        tablet.press(f"Redo: {label}")
    tablet.has_discs(10, 15)
    tablet.cut(False)
    tablet.has_sent_everything()
    match = match_of(classic)
    assert stored(classic) == [(25, 45)]
    assert (match.light_side, match.incidents.current().count()) == ("b", 1)


def test_a_round_undone_by_a_slip_outlives_a_stray_tap_and_an_old_warning_can_go(
    tablet_at, classic
):
    tablet = tablet_at(classic)
    tablet.more("Warning")
    tablet.says(".incident", "Ane: Left the chair. Warning.")
    tablet.has_sent_everything()
    tablet.cut()
    tablet.save_totals(10, 0)
    tablet.press("Swap colours")
    tablet.save_totals(45, 25)
    tablet.undo("Round 2")
    tablet.says(".undo", "Colours and seats")
    tablet.tap(TEN, 0)
    tablet.press("Redo: Round 2")
    tablet.press("Remove")
    tablet.cut(False)
    tablet.has_sent_everything()
    assert stored(classic) == [(10, 0), (45, 25)]
    assert not match_of(classic).incidents.current()


def test_looking_at_another_tab_loses_nothing(tablet_at, classic):
    tablet = tablet_at(classic)
    for place in [(0, 0), (TEN, 0), (0, FIVE)]:
        tablet.tap(*place)
    for mode in ("Shots", "Counts", "Shots", "Board"):
        tablet.mode(mode)
    tablet.has_discs(10, 5)
    tablet.enter_totals(40, 25)
    for mode in ("Board", "Counts", "Shots", "Totals"):
        tablet.mode(mode)
    tablet.says(".sum", "40 − 25 = 15")


def test_a_shot_is_lost_by_whoever_was_chosen_to_start_and_undone_with_its_penalty(
    actor, tablet_at, classic
):
    match = play(actor, match_of(classic), totals(45, 25))
    tablet = tablet_at(classic)
    tablet.mode("Shots")
    tablet.press("Who starts")
    tablet.says(".shooter", "Shot 1 of 24: Ane")
    tablet.more("Loss of the shot")
    tablet.says(".shooter", "Shot 2 of 24: Bo")
    tablet.undo("Shot lost by Ane")
    tablet.has_sent_everything()
    expect(tablet.page.locator(".incident")).to_have_count(0)
    assert not scorecard(match, 1).shots


def test_confirm_goes_on_offline_as_far_as_it_can_and_then_says_so(actor, tablet_at):
    event = make_event(actor, 8, stage(format="classic"))
    tablet = tablet_at(event, 1)
    tablet.page.wait_for_function(
        "() => performance.getEntriesByType('resource').filter(r => /score.\\d/.test(r.name))[4]"
    )
    tablet.cut()
    opened = []
    while not tablet.page.locator("#said").is_visible():
        opened.append(tablet.page.url)
        tablet.save_totals(100, 0)
        tablet.press("Confirm and go on")
        tablet.page.wait_for_function(
            "url => location.href !== url || !document.querySelector('#said').hidden",
            arg=opened[-1],
        )
    assert 2 < len(opened) < event.matches.filter(board=1).count()
    tablet.says("#said", "The next match opens when the server is back")
    tablet.page.get_by_text("More", exact=True).tap()
    tablet.page.get_by_role("link", name="All my matches").tap()
    tablet.says("#said", "cannot be opened until the server is back")

    tablet.cut(False)
    tablet.shows(0, 0)
    assert event.matches.filter(state="finished").count() == len(opened)


def test_a_round_being_entered_is_compared_with_one_that_another_device_saved(
    actor, tablet_at, classic
):
    tablet = tablet_at(classic)
    tablet.cut()
    tablet.save_totals(45, 25)
    tablet.enter_totals(30, 5)
    play(actor, match_of(classic), totals(45, 25), totals(30, 5))
    tablet.cut(False)
    tablet.says("#said", "counts once")
    tablet.press("Clear")
    tablet.says(".save", "Save round 3")
    tablet.undo("Clear")
    tablet.says(".save", "Save round 2")
    tablet.save()
    tablet.says("#said", "Round 2")
    tablet.has_sent_everything()
    assert stored(classic) == [(45, 25), (30, 5)]


def test_a_swap_that_ends_the_match_asks_and_swapping_back_restores_every_round(
    actor, tablet_at, classic
):
    rounds = [(60, 0), (0, 50), (10, 0), (0, 20)]
    play(actor, match_of(classic), *(totals(*round) for round in rounds))
    tablet = tablet_at(classic)
    tablet.press("Swap the sides of round 2")
    tablet.says("#said", "would end with round 2. Later rounds set aside: 2")
    tablet.press("Go ahead", "#said")
    tablet.shows(110, 0)
    tablet.press("Swap the sides of round 2")
    tablet.shows(70, 70)
    assert stored(classic) == rounds


def test_the_board_goes_on_from_the_shots_as_they_will_stand(tablet_at, classic):
    tablet = tablet_at(classic)
    tablet.mode("Shots")
    tablet.tap(FIFTEEN, 0)
    tablet.press("Save the shot")
    tablet.says(".shooter", "Shot 2")
    tablet.tap(0, 0)
    tablet.drag((FIFTEEN, 0), (0, 355))
    tablet.page.get_by_role("button", name="Hit", exact=True).tap()
    tablet.says(".shooter", "Shot 3")
    tablet.cut()
    tablet.mode("Board")
    tablet.says(".sum", "20 − 0")
    tablet.undo("Shot 2")
    tablet.mode("Board")
    tablet.says(".sum", "15 − 0")

    tablet.cut(False)
    tablet.mode("Shots")
    tablet.has_sent_everything()
    tablet.cut()
    tablet.tap(0, 0)
    tablet.press("No hit")
    tablet.mode("Board")
    tablet.says(".sum", "15 − 0")


def test_a_shot_that_the_wrong_player_is_said_to_lose_stays_entered(actor, tablet_at):
    tablet = tablet_at(make_event(actor, ["Ane / Al", "Bo / Bea"], stage(format="classic")))
    tablet.mode("Shots")
    tablet.tap(FIFTEEN, 0)
    tablet.page.locator("[name=seat]").select_option("2", force=True)
    tablet.more("Loss of the shot")
    tablet.says("#said", "has not just shot")
    tablet.has_discs(15)


def test_a_conflict_over_a_match_that_has_ended_can_be_settled_after_a_reload(actor, tablet_at):
    event = make_event(actor, 3, stage(format="classic"))
    first = event.matches.first()
    tablet = tablet_at(event, 1)
    tablet.cut()
    tablet.save_totals(100, 0)
    play(actor, first, totals(0, 100))
    tablet.cut(False)
    tablet.says(".problem", "changed elsewhere")
    tablet.page.goto(tablet.page.url.replace(f"/{first.pk}/", "/"))
    tablet.press("Use this device's")
    tablet.has_sent_everything()
    assert first.rounds.current().get().total_a == 100


def test_a_round_is_never_offered_to_a_team_that_did_not_play_it(actor, tablet_at):
    event = make_event(actor, 4, stage("single_elimination", "classic"))
    semifinal = play(actor, match_of(event, "P1", "P4"), totals(100, 0))
    play(actor, match_of(event, "P2", "P3"), totals(100, 0))
    tablet = tablet_at(event)
    tablet.cut()
    tablet.save_totals(45, 25)
    scoring.swap_round(actor.agreeing(), semifinal, command(semifinal), 1)
    tablet.cut(False)
    tablet.says(".problem", "This match is now P4 v P2")
    tablet.offers_only_to_discard(".mine", "P1")
    tablet.says(".heads", "P4")


@pytest.mark.parametrize(("theirs", "confirmations"), [((100, 0), 1), ((0, 100), 0)])
def test_a_queued_confirmation_stands_just_if_its_result_does(
    actor, tablet_at, classic, theirs, confirmations
):
    tablet = tablet_at(classic)
    tablet.cut()
    tablet.save_totals(100, 0)
    tablet.press("Confirm and go on")
    match = play(actor, match_of(classic), totals(*theirs))
    tablet.cut(False)
    if not confirmations:
        tablet.press("Keep the server's")
        tablet.offers_only_to_discard(".theirs", "Ane: 0 Bo: 100")
        tablet.press("Discard", "#problems")
    tablet.says("h1", "No match to score")
    assert match.log.filter(action="confirmed").count() == confirmations


def test_an_undo_that_is_not_allowed_says_why_and_holds_nothing_up(actor, tablet_at):
    event = make_event(actor, 4, stage("single_elimination", "classic"))
    tablet = tablet_at(event)
    for names in [("P1", "P4"), ("P2", "P3"), ("P1", "P2")]:
        play(actor, match_of(event, *names), totals(100, 0))
    tablet.undo("Round 1")
    tablet.says("#said", "only an organizer can change it")
    tablet.shows(100, 0)
