"""No round is lost or doubled, with the network really cut and answers really dropped."""

from dataclasses import replace
from random import Random

import pytest
from playwright.sync_api import expect

from scorekeeper.models import ScoringLink
from scorekeeper.rules.formats import parse_format
from scorekeeper.rules.score import Score, fold
from scorekeeper.services.accounts import links
from scorekeeper.services.matches import scoring
from tests.events import command, make_event, match_of, play, stage, totals
from tests.harness.browsers import close_page
from tests.harness.waiting import wait_until

from .tablet import FIFTEEN, TEN, Tablet, stored

pytestmark = pytest.mark.django_db(transaction=True)
SAVES = "**/score/*/"


def refuse_saves(route):
    if route.request.method == "POST":
        route.abort()
    else:
        route.continue_()


def deliver_unanswered(server, route):
    """Hands a request to the server, and tells the page that it failed. Gives the real status."""
    url = route.request.url.replace(server.url, server.local_url)
    headers = {**route.request.all_headers(), "origin": server.local_url}
    status = route.fetch(url=url, headers=headers).status
    route.abort()
    return status


def test_save_tapped_twice_counts_once(tablet_at, classic):
    tablet = tablet_at(classic)
    tablet.enter_totals(45, 25)
    tablet.page.locator(".save").dblclick()
    tablet.shows(20, 0)

    tablet.page.wait_for_timeout(1000)
    tablet.save()
    tablet.says(".nothing", "Nothing is entered")
    assert stored(classic) == [(45, 25)]
    tablet.press("Save 0–0")
    tablet.says(".round-number", "Round 3")


def test_a_round_whose_answer_is_lost_after_the_commit_counts_once(server, tablet_at, classic):
    tablet = tablet_at(classic)
    attempts = []

    def lose_two_answers(route):
        if route.request.method != "POST" or len(attempts) == 2:
            route.continue_()
        else:
            attempts.append(deliver_unanswered(server, route))

    tablet.page.route(SAVES, lose_two_answers)
    tablet.save_totals(45, 25)
    tablet.save_totals(0, 10)
    tablet.has_sent_everything()

    tablet.shows(20, 10)
    assert (attempts, stored(classic)) == ([200, 200], [(45, 25), (0, 10)])


def test_a_round_whose_answer_is_lost_counts_once_after_a_reload(server, tablet_at, classic):
    tablet = tablet_at(classic)

    def lose_the_answer_and_refuse_the_rest(route):
        if route.request.method == "POST" and not stored(classic):
            deliver_unanswered(server, route)
        else:
            refuse_saves(route)

    tablet.page.route(SAVES, lose_the_answer_and_refuse_the_rest)
    with tablet.page.expect_event("requestfailed", lambda request: request.method == "POST"):
        tablet.save_totals(45, 25)
    tablet.page.reload()
    tablet.shows(20, 0)
    assert tablet.page.evaluate("localStorage.getItem('scorekeeper:outbox')")

    tablet.page.unroute(SAVES)
    tablet.has_sent_everything()
    assert stored(classic) == [(45, 25)]


def test_rounds_entered_while_the_server_is_down_survive_a_reload_and_arrive_in_order(
    server, tablet_at, classic
):
    tablet = tablet_at(classic)
    tablet.save_totals(45, 25)
    tablet.shows(20, 0)
    server.kill()
    tablet.save_totals(0, 10)
    tablet.save_totals(15, 0)
    expect(tablet.page.locator("#rounds").locator(".badge:visible")).to_have_count(2)
    tablet.shows(35, 10, provisional=True)
    tablet.mode("Board")
    tablet.tap(TEN, 0)

    # A page sends once more as it goes, and Playwright's routes can miss that request. So the old
    # page goes while the server is still down.
    url = tablet.page.url
    tablet.page.goto("about:blank")
    tablet.page.route(SAVES, refuse_saves)
    server.start()
    tablet.page.goto(url)
    expect(tablet.page.locator("#rounds").locator(".badge:visible")).to_have_count(2)
    tablet.page.unroute(SAVES)

    tablet.shows(35, 10)
    assert stored(classic) == [(45, 25), (0, 10), (15, 0)]
    tablet.save()
    tablet.shows(45, 10)


def test_the_outbox_and_a_half_entered_board_survive_the_tab_being_closed(
    server, tablet_at, classic
):
    tablet = tablet_at(classic)
    tablet.cut()
    tablet.save_totals(45, 25)
    tablet.mode("Board")
    tablet.tap(FIFTEEN, 0)
    context, url = tablet.page.context, tablet.page.url
    close_page(tablet.page)

    context.set_offline(False)
    tablet.page = context.new_page()
    tablet.page.goto(url)
    tablet.shows(20, 0)
    tablet.says(".sum", "15 − 0 = 15")


def test_a_sleeping_tablet_sends_its_outbox_when_it_wakes(server, tablet_at, classic):
    tablet = tablet_at(classic)
    server.kill()
    tablet.save_totals(45, 25)
    tablet.says("#unsent-count", "Not sent: 1")
    # A frozen page answers nothing, so nothing may be asked of it until it wakes.
    device = tablet.page.context.new_cdp_session(tablet.page)
    device.send("Page.setWebLifecycleState", {"state": "frozen"})
    server.start()
    device.send("Page.setWebLifecycleState", {"state": "active"})
    tablet.shows(20, 0)


def test_a_stale_csrf_token_is_renewed(tablet_at, classic):
    tablet = tablet_at(classic)
    tablet.page.context.clear_cookies(name="csrftoken")
    tablet.save_totals(45, 25)
    tablet.shows(20, 0)


def test_a_match_is_won_offline_and_the_next_one_begun(actor, tablet_at):
    tournament = make_event(actor, 3, stage(format="classic"))
    first, second, _third = tournament.matches.all()
    tablet = tablet_at(tournament, 1)
    tablet.page.wait_for_function(
        "id => performance.getEntriesByType('resource').some(r => r.name.endsWith(`/${id}/`))",
        arg=second.pk,
    )
    tablet.cut()
    tablet.save_totals(60, 0)
    tablet.save_totals(5, 0)
    tablet.press("Undo")
    tablet.save_totals(45, 0)
    tablet.shows(105, 0, provisional=True)
    tablet.says("#result", f"{first.team_a.name} wins")

    tablet.press("Confirm and go on")
    tablet.says("h1", f"{second.team_a.name} v {second.team_b.name}")
    tablet.save_totals(0, 15)
    tablet.cut(False)
    tablet.shows(0, 15)
    first.refresh_from_db()
    assert (first.score_a, first.rounds.count()) == (105, 2)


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


def test_unsent_rounds_can_be_corrected(tablet_at, classic):
    tablet = tablet_at(classic)
    tablet.cut()
    tablet.save_totals(10, 0)
    tablet.save_totals(20, 0)
    for number in (1, 2):
        tablet.page.locator(f"#rounds a[data-number='{number}']").tap()
        tablet.page.fill("[name=total_b]", "5")
        tablet.save()
    tablet.shows(20, 0, provisional=True)
    tablet.cut(False)
    tablet.shows(20, 0)
    assert stored(classic) == [(10, 5), (20, 5)]


def test_the_second_of_a_double_tap_lands_on_nothing_when_the_first_changes_the_page(
    actor, tablet_at, classic
):
    play(actor, match_of(classic), totals(45, 25), totals(45, 25))
    tablet = tablet_at(classic)
    tablet.enter_totals(90, 0)
    save = tablet.page.locator(".save")
    save.dblclick(position={"x": save.bounding_box()["width"] - 15, "y": 30})
    tablet.shows(130, 0)

    tablet.page.locator("#result").get_by_role("button", name="Undo").dblclick()
    tablet.shows(40, 0)
    tablet.page.locator(".undo").dblclick()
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


def test_a_round_queued_on_a_revoked_link_stays_until_a_new_link_sends_it(
    actor, server, tablet_at, classic
):
    tablet = tablet_at(classic)
    tablet.cut()
    tablet.save_totals(45, 25)
    links.revoke_link(actor, ScoringLink.objects.last())
    tablet.cut(False)
    tablet.says(".problem", "has been revoked")
    tablet.page.reload()
    tablet.says(".problem .mine", "45 − 25 = 20")

    tablet.page.goto(f"{server.url}/r/{links.make_link(actor, classic).secret}/")
    tablet.press("Try again")
    tablet.shows(20, 0)


def test_the_provisional_score_is_the_servers_in_every_format(tablet_at, classic):
    rng = Random(4)
    formats = [
        "classic",
        "tournament",
        "race-3",
        "race-3 even",
        "best-of-3 target=3 even",
        "best-of-5 target=2",
    ]
    cases, expected = [], []
    for _case in range(1500):
        format, team_size = parse_format(rng.choice(formats)), rng.choice([1, 2])
        start = Score(format, team_size, rng.random() < 0.5, rng.randrange(2 * team_size))
        pairs = [rng.choices([0, 20, 60], k=2) for _ in range(rng.randrange(14))]
        starters = [rng.choice([None] * 5 + [0, 1]) for _ in pairs]
        rounds = [
            replace(totals(*pair), starter=s) for pair, s in zip(pairs, starters, strict=True)
        ]
        horn = rng.choice([None, rng.randint(0, len(rounds))])
        score = fold(start, rounds, horn)
        terms = {"format": vars(format), "needsWinner": start.needs_winner}
        cases.append(
            [{**terms, "firstSeat": start.starter, "seats": 2 * team_size}, pairs, starters, horn]
        )
        expected.append(
            [*score.running, *score.games_won, score.starter, score.finished, score.winner]
        )

    answers = tablet_at(classic).page.evaluate(
        """async (cases) => {
            const main = document.querySelector("script[src*='referee/main']").src;
            const { award, fold } = await import(new URL("provisional.js", main));
            return cases.map(([terms, pairs, starters, horn]) => {
                const rounds = pairs.map(([a, b], n) => (
                    { award: award({ a, b }, terms.format), starter: starters[n] }
                ));
                const { running, games, starter, finished, winner } = fold(terms, rounds, horn);
                return [running.a, running.b, games.a, games.b, starter, finished, winner];
            });
        }""",
        cases,
    )
    assert answers == expected


def test_a_second_tab_erases_nothing_and_takes_over_when_the_first_closes(
    server, tablet_at, classic
):
    tablet = tablet_at(classic)
    behind = tablet.page.context.new_page()
    behind.goto(tablet.page.url)
    behind.wait_for_selector("body.scripted")
    behind.evaluate(
        """() => {
            const real = Storage.prototype.setItem;
            window.writes = 0;
            Storage.prototype.setItem = (...pair) => (writes++, real.apply(localStorage, pair));
        }"""
    )
    server.kill()
    rounds = [(45, 25), (10, 0), (0, 5)]
    for round in rounds:
        tablet.save_totals(*round)
    expect(behind.locator("#unsent-count")).to_have_text("Not sent: 3")
    assert behind.evaluate("writes") == 0

    close_page(tablet.page)
    server.start()
    wait_until(lambda: stored(classic) == rounds, "every round")


def test_a_page_of_an_older_release_is_made_to_reload(tablet_at, classic):
    tablet = tablet_at(classic)
    tablet.page.evaluate(
        """() => {
            const real = fetch;
            const headers = { Accept: "application/json" };
            window.fetch = (url, options) => real(url, { ...options, headers });
        }"""
    )
    tablet.enter_totals(45, 25)
    with tablet.page.expect_navigation():
        tablet.more("Warning")
    tablet.save()
    tablet.shows(20, 0)


def test_a_tab_that_comes_forward_without_wifi_knows_what_the_other_saved(tablet_at, classic):
    front = tablet_at(classic)
    behind = Tablet(front.page.context.new_page())
    behind.page.goto(front.page.url)
    behind.page.wait_for_selector("body.scripted")
    behind.page.route("**/*", lambda route: route.abort())
    front.save_totals(10, 0)
    front.has_sent_everything()

    behind.shows(10, 0)
    behind.save_totals(10, 0)
    behind.page.unroute("**/*")
    behind.has_sent_everything()
    assert stored(classic) == [(10, 0), (10, 0)]
