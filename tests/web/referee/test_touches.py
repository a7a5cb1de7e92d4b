"""Only a touch that is meant scores, and what is confirmed can be seen."""

from itertools import product

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from scorekeeper.models import Disc, Tournament
from scorekeeper.queries.scorecards import scorecard
from scorekeeper.rules.formats import parse_format
from scorekeeper.rules.refusals import Invalid
from scorekeeper.rules.rounds import award
from scorekeeper.rules.twenties import check_twenties
from scorekeeper.web.referee.forms import RoundForm, read
from tests.events import make_event, match_of, play, points, stage

from .tablet import FIFTEEN, FIVE, TEN

pytestmark = pytest.mark.django_db(transaction=True)


def test_on_a_phone_only_a_tap_puts_a_disc_down_and_it_lands_where_it_was_meant(tablet_at, classic):
    tablet = tablet_at(classic, size="phone")
    page = tablet.page
    # The finger leaves before it could be taken to be resting.
    page.clock.install()
    page.clock.pause_at(timezone.now().timestamp() + 60)
    tablet.touch((-FIVE, 100), (-FIVE, 20), (-FIVE, -100))()
    page.clock.resume()
    tablet.has_discs()
    assert page.evaluate("scrollY") > 0

    page.evaluate("scrollTo(0, 0)")
    for place in [(95, 0), (95, 35), (-30, 0)]:
        tablet.tap(*place)
    tablet.has_discs(10, 10, 15)

    lift = tablet.touch((0, -70), (0, -80), hold=500)
    expect(page.locator("#magnifier .disc.selected text")).to_have_text("15")
    lift()
    expect(page.locator("#magnifier")).to_be_hidden()
    tablet.touch((-FIVE, 100), (-FIVE, 20), (-FIVE, -100), hold=500)()
    page.evaluate("scrollTo(0, 0)")
    tablet.touch((-30, 0), (-100, 0), (-TEN, 0))()
    tablet.has_discs(10, 10, 10, 15)
    tablet.save()
    tablet.shows(45, 0)
    assert Disc.objects.last().y == pytest.approx(-80, abs=3)


def test_the_second_of_a_double_tap_does_nothing(actor, tablet_at):
    event = make_event(actor, 3, stage(format="classic"))
    first, second, _third = event.matches.all()
    tablet = tablet_at(event, 1, size="phone")
    tablet.save_totals(100, 0)
    tablet.double_tap(tablet.page.get_by_role("button", name="Confirm and go on"))
    tablet.says("h1", f"{second.team_a.name} v {second.team_b.name}")
    expect(tablet.page.locator(".undo")).to_be_disabled()

    tablet.mode("Board")
    tablet.tap(TEN, 0)
    tablet.double_tap(tablet.page.locator(".modes [data-mode=totals]"))
    tablet.undo("The last disc")

    tablet.mode("Shots")
    tablet.tap(FIFTEEN, 0)
    tablet.double_tap(tablet.page.get_by_role("button", name="Save the shot"))
    tablet.has_sent_everything()
    assert (len(scorecard(second, 1).shots), first.rounds.count()) == (1, 1)


def test_a_shot_stops_where_the_disc_that_it_hit_was(tablet_at, classic):
    tablet = tablet_at(classic, size="phone")
    tablet.mode("Shots")
    tablet.tap(FIFTEEN, 0)
    tablet.press("Save the shot")
    tablet.says(".shooter", "Shot 2")
    tablet.page.evaluate("scrollTo(0, 0)")
    tablet.tap(FIFTEEN, 0)
    tablet.drag((FIFTEEN, 0), (FIVE, 0))
    tablet.page.get_by_role("button", name="Hit", exact=True).tap()
    tablet.says(".shooter", "Shot 3")
    assert scorecard(match_of(classic), 1).board.as_it_lies().totals == (5, 15)


def test_a_tap_only_closes_the_menu_and_the_horn_is_for_the_match_it_interrupts(actor, tablet_at):
    event = make_event(actor, 3)
    first, second, _third = event.matches.all()
    play(actor, first, points(2, 0))
    Tournament.objects.update(clock_ends_at=timezone.now(), clock_slot=1)
    tablet = tablet_at(event, 1)
    tablet.mode("Shots")
    tablet.page.get_by_text("More", exact=True).tap()
    tablet.tap(-FIVE, 0)
    expect(tablet.page.locator("#menu")).not_to_have_attribute("open", "")
    tablet.has_discs()
    tablet.press("Save the shot")
    tablet.says(".shooter", "Shot 2")
    tablet.press("End on time", "#rounds")
    tablet.says("#said", "is one shot behind")
    tablet.tap(FIFTEEN, 0)
    tablet.press("Save the shot")
    tablet.says(".shooter", "Shot 3")
    tablet.press("End on time", "#rounds")
    tablet.shows(6, 2)

    tablet.press("Confirm and go on")
    tablet.shows(0, 0)
    expect(tablet.page.locator(".at-horn")).to_be_hidden()
    tablet.more("End on time")
    tablet.says(".unplayed", "End this match at 4–4?")
    tablet.has_sent_everything()
    second.refresh_from_db()
    assert second.state == "ready"
    tablet.press("End it")
    tablet.shows(4, 4)


def test_twenties_are_kept_and_shown_wherever_a_round_is(actor, tablet_at):
    event = make_event(actor, ["Ane", "Bo"], stage(format="race-3"))
    tablet = tablet_at(event)
    tablet.page.check("[name=uncounted]")
    tablet.page.fill("[name=twenties_b]", "8")
    tablet.page.locator("[name=won][value=a]").tap()
    tablet.save()
    tablet.says(".refusal", "2–0 is impossible with twenties of 0 and 8")
    tablet.page.fill("[name=twenties_b]", "2")
    play(actor, match_of(event), points(2, 0, (0, 3)))
    tablet.save()
    tablet.says(".problem .mine", "Twenties: Ane 0, Bo 2")
    tablet.says(".problem .theirs", "Twenties: Ane 0, Bo 3")
    tablet.press("Add as the next round")
    expect(tablet.page.locator("#rounds [data-twenties=b]")).to_have_text(["2", "3"])
    expect(tablet.page.locator("#result [data-twenties]")).to_have_text(["0", "5"])


def test_a_phone_shows_both_partners_however_long_their_names(actor, tablet_at):
    pair = "Francisco Javier Goikoetxea / María José Etxeberria"
    event = make_event(actor, [pair, "Maximiliana van der Westhuis / Bo Li"])
    page = tablet_at(event, size="phone").page
    for place in ("#scoreboard", ".winners"):
        lines = page.locator(f"{place} .head-name > span")
        assert {"F. J. Goikoetxea", "M. J. Etxeberria", "Bo Li"} < set(lines.all_inner_texts())
        expect(page.locator(".save")).to_be_in_viewport(ratio=1)
        assert lines.evaluate_all("all => all.every(e => e.scrollHeight <= e.clientHeight + 2)")


def test_the_tablet_refuses_just_the_rounds_that_the_server_does(tablet_at, classic):
    format = parse_format("tournament")
    figures = ["", "0", "1", "5", "6", "8", "9", "-1", "1.5"]
    entries = [
        {"twenties_a": x, "twenties_b": y, "uncounted": uncounted, **rest}
        for x, y, uncounted in product(figures, figures, [False, True])
        for rest in [
            *({"mode": "points", "won": won} for won in ("a", "tie", "b", "")),
            *({"mode": "totals", "total_a": a, "total_b": 120} for a in (15, 47, 120, 125, 165)),
            {"mode": "counts", "tens_a": 3, "fives_b": 8},
        ]
    ]

    def is_refused(entry):
        try:
            round = read(RoundForm, entry).round
            award(round, format)
            check_twenties(round, format)
        except Invalid:
            return True
        return False

    answers = tablet_at(classic).page.evaluate(
        """async ([entries, format]) => {
            const main = document.querySelector("script[src*='referee/main']").src;
            const { whyImpossible } = await import(new URL("impossible.js", main));
            return entries.map((entry) => Boolean(whyImpossible(entry, format)));
        }""",
        [entries, vars(format)],
    )
    assert 100 < sum(answers) < len(answers) - 100
    assert [e for e, answer in zip(entries, answers, strict=True) if answer != is_refused(e)] == []


def test_a_round_that_another_tab_holds_is_not_left_out(actor, tablet_at):
    event = make_event(actor, 2)
    play(actor, match_of(event), points(2, 0))
    tablet = tablet_at(event)
    tablet.enter_totals(5, 45)
    for tab in ("Shots", "Board"):
        tablet.mode(tab)
        tablet.more("End on time")
        tablet.says("#said", "already entered here")
    tablet.more("End on time")
    tablet.shows(4, 4)


def test_without_javascript_the_server_asks_what_the_page_would_have(actor, client, classic):
    client.post(f"/r/{classic.links.get().secret}/")
    address = f"/t/{classic.slug}/score/{match_of(classic).pk}/"
    for version, (fields, question) in enumerate(
        [({"do": "round", "mode": "counts"}, "saved as 0–0"), ({"do": "horn"}, "ends the match")]
    ):
        posted = {"command_id": question, "version": version, **fields}
        asked = client.post(address, posted)
        assert (question in asked.text, match_of(classic).version) == (True, version)
        client.post(address, {**posted, "consent": asked.context["consent"]})
    assert match_of(classic).ending == "time"
