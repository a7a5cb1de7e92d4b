"""A round that is entered on more than one tab is saved as the referee meant it."""

import re

import pytest
from playwright.sync_api import expect

from scorekeeper.queries.scorecards import scorecard
from tests.events import make_event, match_of, play, stage, totals

from .tablet import FIFTEEN, FIVE, TEN, stored

pytestmark = pytest.mark.django_db(transaction=True)

PLACES = {"15": (FIFTEEN, 0), "10": (TEN, 0), "5": (FIVE, 0), "hole": (0, 0)}


def enter(tablet, steps):
    for step in steps.split(", "):
        match step.split():
            case ["tap", side, place]:
                tablet.side(side)
                tablet.tap(*PLACES[place])
            case ["ditch", place]:
                tablet.drag(PLACES[place], (320, 320))
            case ["twenty", side, more]:
                tablet.add_twenty(side, int(more))
            case ["type", field, figure]:
                tablet.page.fill(f"[name={field}]", figure)
            case ["less", field]:
                tablet.page.locator(f"[data-field={field}][data-step^='-']").tap()
            case ["uncounted"]:
                tablet.page.locator("[name=uncounted]").check()
            case ["stray", "shot"]:
                tablet.mode("Shots")
                tablet.press("Save the shot")
                tablet.undo("Shot 1")
            case ["swap"]:
                tablet.page.locator("[data-act=swap]").tap()
            case ["reload"]:
                tablet.page.reload()
                tablet.page.wait_for_selector("body.scripted")
            case ["refused"]:
                tablet.save()
                tablet.says("#said", "already entered here")
            case ["won", side]:
                tablet.page.locator(f"label:has([name=won][value={side}])").tap()
            case _:
                tablet.mode(step)


def scored(event):
    """Each round's totals and twenties."""
    return [(*round.totals, *round.twenties) for round in scorecard(match_of(event), 1).rounds]


def saved(tablet, event):
    tablet.save()
    assert not re.search("entered here|also entered", tablet.page.inner_text("#said"))
    tablet.has_sent_everything()
    return scored(event)


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        # Totals from another tab follow the twenties until one is typed.
        ("tap a 15, tap a 10, Totals, twenty a 1, twenty a 1, twenty a -1", (45, 0, 1, 0)),
        ("Counts, type fives_a 5, Totals, twenty b 1, swap", (20, 25, 1, 0)),
        ("Counts, twenty a 1, twenty a 1, twenty b 1, Totals, twenty a -1", (20, 20, 1, 1)),
        ("tap a hole, Totals, reload, twenty b 1, Board", (20, 20, 1, 1)),
        ("tap a 15, Totals, less total_b, twenty a 1", (35, 0, 1, 0)),
        # Tabs that agree need no question.
        ("tap a 15, Totals, type total_a 35, Board, tap a hole, Totals", (35, 0, 1, 0)),
        # What was only looked at does not outlast what it came from.
        ("twenty a 1, twenty a 1, Totals, Board, twenty a -1, Totals", (20, 0, 1, 0)),
        ("twenty a 1, Totals, Board, twenty a -1, twenty b 1, Totals", (0, 20, 0, 1)),
        ("tap a 15, tap b 5, Counts, Board, ditch 5, Counts", (15, 0, 0, 0)),
        ("tap a 15, tap b 5, Counts, swap, Board, ditch 5, Counts", (0, 15, 0, 0)),
        ("tap a 15, Totals, Board, ditch 15, tap b hole, Totals", (0, 20, 0, 1)),
        # A twenty, or a stray disc, on the empty board leaves the round where it was typed.
        ("Counts, type tens_b 1, Board, tap a hole, refused", (20, 10, 1, 0)),
        ("Totals, type total_a 45, Board, tap a hole, refused", (45, 0, 1, 0)),
        ("Counts, type tens_b 3, twenty a 1, Board, tap a 5, ditch 5, refused", (20, 30, 1, 0)),
        ("Totals, type total_a 45, Board, tap a 5, Totals, Board, ditch 5, refused", (45, 0, 0, 0)),
        ("tap a 10, Counts, type tens_b 2, Board, ditch 10, Shots, Counts", (10, 20, 0, 0)),
        # So does a shot that is undone.
        ("tap a 15, tap b hole, Totals, stray shot, Counts", (15, 20, 0, 1)),
        ("Totals, type total_a 45, twenty a 1, Board, stray shot, Board, refused", (45, 0, 1, 0)),
    ],
)
def test_what_is_saved(tablet_at, classic, steps, expected):
    tablet = tablet_at(classic)
    enter(tablet, steps)
    assert saved(tablet, classic) == [expected]


@pytest.mark.parametrize(
    ("steps", "other", "expected"),
    [
        ("tap a 15, Totals, type total_a 70, twenty a 1", "35 – 0, on Board", (70, 0, 1, 0)),
        (
            "tap a 15, Totals, type total_a 25, Board, tap a hole, Totals",
            "35 – 0, on Board",
            (25, 0, 1, 0),
        ),
        (
            "tap a 15, Totals, type total_a 25, Board, tap b hole",
            "25 – 0, on Totals",
            (15, 20, 0, 1),
        ),
        ("tap a 15, Totals, type total_a 0, type total_b 15", "15 – 0, on Board", (0, 15, 0, 0)),
        (
            "tap a 5, Counts, type tens_a 1, Board, tap b 15, Counts",
            "15 – 0, on Counts",
            (5, 15, 0, 0),
        ),
        (
            "tap a 10, Counts, type fives_a 1, Board, twenty a 1, Counts",
            "30 – 0, on Board",
            (35, 0, 1, 0),
        ),
        (
            "tap a 15, tap b 5, Counts, type tens_a 1, Board, ditch 5, Counts",
            "25 – 5, on Counts",
            (15, 0, 0, 0),
        ),
        ("tap a 15, tap b hole, Totals, uncounted", "15 – 0, on Board", (15, 20, None, None)),
        (
            "Totals, type total_a 5, Board, tap a 10, Counts, less tens_a, refused",
            "10 – 0, on Board",
            (5, 0, 0, 0),
        ),
        ("tap a 10, twenty b 1, Counts, type tens_a 0, reload", "10 – 20, on Board", (0, 20, 0, 1)),
    ],
)
def test_save_asks_when_two_tabs_disagree(tablet_at, classic, steps, other, expected):
    tablet = tablet_at(classic)
    enter(tablet, steps)
    tablet.save()
    tablet.says("#said", f"as {other}. Save it as Ane {expected[0]} – {expected[1]} Bo?")
    tablet.has_sent_everything()
    assert stored(classic) == []
    tablet.press("Go ahead")
    tablet.has_sent_everything()
    assert scored(classic) == [expected]


def test_a_chosen_winner_is_asked_about_only_if_the_discs_say_otherwise(actor, tablet_at):
    tablet = tablet_at(make_event(actor, ["Ane", "Bo"], stage(format="tournament")))
    enter(tablet, "Board, tap a 15, Who won, won a, Board, twenty b 1, Who won")
    tablet.save()
    tablet.says("#said", "also entered as 15 – 20, on Board. Save it as Ane 2 – 0 Bo?")
    enter(tablet, "won b")
    tablet.save()
    tablet.shows(0, 2)


def test_agreeing_saves_no_figure_that_was_typed_after_the_question(tablet_at, classic):
    tablet = tablet_at(classic)
    enter(tablet, "tap a 15, Totals, type total_a 25")
    tablet.save()
    enter(tablet, "type total_a 30")
    tablet.press("Go ahead")
    tablet.says("#said", "Save it as Ane 30 – 0 Bo?")
    assert stored(classic) == []


def test_the_horn_goes_on_after_the_question_though_the_match_has_moved_on(tablet_at, classic):
    tablet = tablet_at(classic)
    tablet.cut()
    tablet.save_totals(10, 0)
    enter(tablet, "Board, tap a 15, Totals, type total_a 25")
    tablet.more("End on time")
    tablet.cut(False)
    tablet.has_sent_everything()
    tablet.press("Go ahead")
    tablet.says(".verdict", "Ane wins")
    tablet.has_sent_everything()
    assert stored(classic) == [(10, 0), (25, 0)]


def test_a_twenty_on_the_empty_board_does_not_replace_a_saved_round(actor, tablet_at, classic):
    play(actor, match_of(classic), totals(45, 25))
    tablet = tablet_at(classic)
    tablet.page.locator("#rounds [data-act=correct]").tap()
    enter(tablet, "Board, tap a hole, refused")
    expect(tablet.page.locator("[name=total_a]")).to_have_value("45")
    assert saved(tablet, classic) == [(45, 25, 1, 0)]


def test_a_round_that_another_device_saves_meanwhile_counts_once(actor, tablet_at, classic):
    tablet = tablet_at(classic)
    enter(tablet, "Totals, type total_a 45, type total_b 25, Board")
    play(actor, match_of(classic), totals(45, 25, twenties=(0, 0)))
    tablet.shows(20, 0)
    enter(tablet, "refused")
    assert saved(tablet, classic) == [(45, 25, 0, 0)]
