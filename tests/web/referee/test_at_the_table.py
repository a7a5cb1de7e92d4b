"""Shots, seated play, the clock, and players who score for themselves, in a browser."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from scorekeeper.models import Tournament
from scorekeeper.queries.scorecards import scorecard
from scorekeeper.services.accounts import links
from scorekeeper.services.events import clock
from scorekeeper.services.matches import alerts
from tests.events import make_event, match_of, play, points

from .tablet import FIFTEEN, FIVE, TEN, open_link

pytestmark = pytest.mark.django_db(transaction=True)
DITCH = (0, 355)


def test_a_whole_round_is_kept_shot_by_shot(tablet_at, classic):
    match = match_of(classic)
    names = [match.team_a.name, match.team_b.name]
    tablet = tablet_at(classic)
    tablet.mode("Shots")

    def shoot(number, button, stops=None, moves=(), ruling="Valid"):
        tablet.says(".shooter", f"Shot {number} of 24: {names[(number - 1) % 2]}")
        must = "Must reach" if button == "Save the shot" else "Must hit"
        tablet.says(".duty", must)
        tablet.says(".duty", f"Discs left: {12 - (number - 1) // 2}")
        tablet.tap(*stops or DITCH)
        for start, end in moves:
            tablet.drag(start, end)
        tablet.page.get_by_role("button", name=button, exact=True).tap()
        tablet.has_sent_everything()
        tablet.says(".ruling", ruling)

    shoot(
        1, "Save the shot", (TEN, 0), ruling="Foul: no disc reached the 15 line. To the ditch: 1."
    )
    shoot(2, "Save the shot", (FIFTEEN, 0))
    shoot(3, "Hit", (0, TEN), [((FIFTEEN, 0), (0, 0))], ruling=f"A twenty for {names[1]}")
    shoot(4, "Hit", (-FIVE, 0))
    tablet.tap(0, TEN)
    tablet.press("Touched")
    shoot(5, "No hit", (0, -TEN), ruling="Foul: no opposing disc was hit. To the ditch: 2.")
    expect(tablet.page.locator(".board .disc")).to_have_count(1)
    shoot(6, "Save the shot", (0, 0))
    tablet.press("Undo")
    tablet.has_sent_everything()
    shoot(6, "Save the shot", (0, FIFTEEN), [((-FIVE, 0), DITCH)])
    for number in range(7, 25):
        here, there = (0, FIFTEEN), (0, -FIFTEEN)
        stops, hit = (there, here) if number % 2 else (here, there)
        shoot(number, "Hit", stops, [(hit, DITCH)])

    tablet.shows(0, 35)
    card = scorecard(match, 1)
    assert (len(card.shots), card.rounds[0].totals) == (24, (0, 35))


def test_a_referee_drops_back_from_shots_to_the_board_as_it_lies(tablet_at, classic):
    tablet = tablet_at(classic)
    tablet.mode("Shots")
    tablet.tap(FIFTEEN, 0)
    tablet.press("Save the shot")
    tablet.says(".shooter", "Shot 2")

    tablet.mode("Board")
    tablet.tap(TEN, 0)
    tablet.save()
    tablet.shows(25, 0)


def test_seated_play_and_a_call_are_recorded_and_shown(tablet_at, classic):
    match = match_of(classic)
    tablet = tablet_at(classic)
    tablet.more("Call the organizer")
    tablet.says("#rounds", "The organizer has been called")
    tablet.more("Warning")
    tablet.says(".incident", f"{match.team_a.name}: Left the chair. Warning.")

    tablet.more("Forfeit of the match")
    tablet.says("#result", f"{match.team_b.name} wins")
    assert match.alerts.get().kind == "call"


def test_the_clock_is_the_servers_whatever_the_tablets_says_and_outlives_a_restart(
    actor, server, tablet_at, classic
):
    clock.start(actor, classic, 30, slot=1)
    tablet = tablet_at(classic)
    tablet.page.clock.set_system_time(timezone.now() + timedelta(hours=5))
    tablet.page.reload()
    time = tablet.page.locator(".clock-time")
    expect(time).to_have_text(re.compile(r"^(30:00|2\d:\d\d)$"))

    server.kill()
    server.start()
    clock.pause(actor, classic)
    classic.refresh_from_db()
    expect(time).to_have_text("{}:{:02}".format(*divmod(classic.clock_seconds_left, 60)))


def test_the_horn_sounds_in_round_3_which_counts_as_it_lies_and_round_4_is_1_1(actor, tablet_at):
    tournament = make_event(actor, 2)
    play(actor, match_of(tournament), points(2, 0), points(0, 2))
    clock.start(actor, tournament, 1)
    tablet = tablet_at(tournament)
    tablet.page.evaluate(
        "() => { window.tones = 0; OscillatorNode.prototype.start = () => (window.tones += 1);"
        " OscillatorNode.prototype.stop = () => {}; }"
    )
    expect(tablet.page.get_by_text("Last minute")).to_be_visible()
    tablet.mode("Board")
    tablet.tap(TEN, 0)

    Tournament.objects.update(clock_ends_at=timezone.now(), version=tournament.version + 100)
    links.make_link(actor, tournament)  # any change tells the screens
    expect(tablet.page.get_by_text("Time is up", exact=True)).to_be_visible()
    assert tablet.page.evaluate("window.tones") == 1
    tablet.press("End on time", "#rounds")
    tablet.shows(5, 3)
    assert match_of(tournament).ending == "time"


@pytest.mark.parametrize(("answer", "awaiting"), [("Confirm and go on", ""), ("Dispute", "b")])
def test_a_player_scores_on_a_phone_and_the_opponent_answers(
    actor, server, open_page, answer, awaiting
):
    tournament = make_event(actor, 2, player_scoring="confirm")
    match, cards = match_of(tournament), links.player_links(actor, tournament)
    player = open_link(open_page, server, cards[match.team_a_id], "phone")
    opponent = open_link(open_page, server, cards[match.team_b_id], "phone")
    for _round in range(4):
        player.page.locator("[name=won][value=a]").tap()
        player.save()
    player.says("#result", "Your opponent has yet to confirm")

    opponent.shows(8, 0)
    opponent.press(answer)
    expected = "disputed" if awaiting else "Confirm and go on"
    player.says("#result", expected)
    match.refresh_from_db()
    assert (match.awaiting, match.alerts.count()) == (awaiting, len(awaiting))


def test_a_referees_result_offers_a_player_only_a_dispute_which_closes_everywhere(
    actor, server, open_page
):
    tournament = make_event(actor, 2, player_scoring="on")
    match, cards = match_of(tournament), links.player_links(actor, tournament)
    player = open_link(open_page, server, cards[match.team_b_id], "phone")
    play(actor, match, *[points(2, 0)] * 4)
    player.shows(8, 0)
    expect(player.page.locator("#rounds :is(button, a[href]):visible")).to_have_count(0)
    for way_out in ("Withdraw the dispute", "the desk"):
        player.press("Dispute")
        player.says("#result", "disputed")
        player.has_sent_everything()
        if way_out == "the desk":
            alerts.close_alert(actor, match.alerts.last())
        else:
            player.press(way_out)
        buttons = player.page.locator("#result button:visible")
        expect(buttons).to_have_text(["Confirm and go on", "Dispute"])
        assert not match.alerts.filter(is_open=True)
