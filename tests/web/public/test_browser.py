"""Each screen in Chromium, following the real server with no reload."""

import pytest

from scorekeeper.rules.board import Point
from scorekeeper.services.events import clock
from scorekeeper.services.schedule.drawing import draw
from tests.events import make_event, match_of, play, play_by_seed, points, result, stage, totals

from .hall import shoot

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def visit(server, open_page):
    def visit(tournament, path="", size="phone", **options):
        page = open_page(size, **options)
        page.goto(f"{server.url}/t/{tournament.slug}/{path}")
        return page

    return visit


def test_the_standings_move_and_an_opened_tie_stays_open(visit, actor):
    tournament = make_event(actor, 4, drawn=False)
    page = visit(tournament)
    draw(actor, tournament)
    result(actor, tournament, "P1", "P2", (4, 4), (1, 3))
    page.get_by_role("row", name="P2").locator("summary").tap()

    result(actor, tournament, "P4", "P3", (8, 0))

    expect(page.locator(".standings tbody tr").first).to_contain_text("P4")
    expect(page.get_by_role("row", name="P2").first.get_by_text("P2 (3) · P1 (1)")).to_be_visible()


def test_each_draw_brings_out_the_tabs_that_it_fills(visit, actor):
    tournament = make_event(actor, 4, stage(), stage("single_elimination"), drawn=False)
    tabs = visit(tournament).locator(".tabs").get_by_role("link")
    expect(tabs).to_have_text(["Standings", "Rules"])

    draw(actor, tournament)
    names = ["Standings", "Matches", "Cross-tables", "Twenties", "Places", "Rules"]
    expect(tabs).to_have_text(names)

    play_by_seed(actor, tournament)
    draw(actor, tournament)
    expect(tabs).to_have_text([*names[:2], "Brackets", *names[2:]])


def test_the_standings_and_a_tie_can_be_read_without_javascript(visit, actor):
    tournament = make_event(actor, 4)
    result(actor, tournament, "P1", "P2", (4, 4), (1, 3))
    page = visit(tournament, java_script_enabled=False)

    page.locator("summary").first.click()

    expect(page.get_by_text("P2 (3) · P1 (1)").first).to_be_visible()


@pytest.mark.parametrize(
    ("path", "selector", "text"),
    [
        ("schedule/", ".tile.finished .won", "P26"),
        ("cross-tables/", ".crosstable .won", "6–2"),
        ("twenties/", ".race li:first-child", "1P25"),
        ("places/", ".podium .gold a", "P2"),
        ("strip/1/", ".strip-side.won", "P26"),
    ],
)
def test_a_result_reaches_each_screen(visit, actor, path, selector, text):
    tournament = make_event(actor, 2)
    page = visit(tournament, path)

    result(actor, tournament, "P2", "P1", (6, 2), (5, 1))

    expect(page.locator(selector)).to_have_text(text)


def test_a_winner_moves_along_the_bracket_which_stays_where_it_was_scrolled(visit, actor):
    tournament = make_event(actor, 16, stage("single_elimination"))
    page = visit(tournament, "brackets/")
    page.locator(".bracket .scroll").evaluate("tree => tree.scrollTo(120, 0)")

    result(actor, tournament, "P16", "P1")

    expect(page.get_by_role("link", name="W2-1 16 P16")).to_be_attached()
    assert page.locator(".bracket .scroll").evaluate("tree => tree.scrollLeft") == 120


def test_a_round_is_watched_shot_by_shot_and_then_stepped_through(visit, actor):
    tournament = make_event(actor, 2, stage(format="classic discs=2"))
    match = match_of(tournament, "P1")
    page = visit(tournament, f"watch/{match.pk}/")

    shoot(actor, match, 1, Point(50, 0))
    expect(page.locator(".shots .disc")).to_have_text(["15"])
    shoot(actor, match, 2, Point(0, 150), contact=False)
    expect(page.locator(".rulings li").first).to_contain_text("Foul: no opposing disc was hit.")
    shoot(actor, match, 3, "hole")
    shoot(actor, match, 4, Point(0, 150))
    expect(page.locator(".contender .figure")).to_have_text(["25", "0"])
    expect(page.locator(".board-part .disc")).to_have_text(["15", "10"])
    expect(page.locator(".chart polyline")).to_have_count(2)

    page.get_by_role("link", name="Replay shot by shot").tap()
    frame = page.locator(".frame:visible")
    page.get_by_role("button", name="Next shot").tap()
    expect(frame).to_contain_text("Foul")
    page.get_by_role("button", name="Play").tap()
    expect(frame.locator(".disc")).to_have_text(["15", "10"])
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_the_strip_is_see_through_in_a_dark_theme_too(visit, actor):
    tournament = make_event(actor, 2, stage(format="classic"))
    page = visit(tournament, "strip/1/", "projector", color_scheme="dark")

    play(actor, match_of(tournament, "P1"), totals(45, 25))

    expect(page.locator(".strip-side b")).to_have_text(["20", "0"])
    expect(page.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(page.locator("html")).to_have_css("color-scheme", "normal")


@pytest.mark.parametrize("kind", ["swiss", "single_elimination"])
def test_everyone_in_a_field_of_128_appears_whole_on_the_projector(visit, actor, kind):
    page = visit(make_event(actor, 128, stage(kind)), "projector/?seconds=3600", "projector")
    names, pairings = set(), set()

    for _page in range(int(page.locator("#page-number").inner_text().split("/")[1])):
        names.update(
            page.locator("[data-shown] :is(.rank + th, .tile-side > span)").all_inner_texts()
        )
        pairings.update(page.locator("[data-shown] .wall-pairings tbody th").all_inner_texts())
        bottom = "panels => Math.max(...panels.map(p => p.getBoundingClientRect().bottom))"
        assert page.locator("[data-shown]").evaluate_all(bottom) <= 1080
        page.keyboard.press("ArrowRight")

    everyone = {f"P{seed}" for seed in range(1, 129)}
    assert everyone <= names
    assert everyone == pairings


def test_the_projector_pages_by_itself_round_to_the_clock(visit, actor):
    tournament = make_event(actor, 14, stage(pool_count=2))
    clock.start(actor, tournament, 8)

    page = visit(tournament, "projector/?seconds=1", "projector")

    for selector in (".wall-pairings >> nth=0", ".clock[data-shown]", "text=Pool A"):
        page.wait_for_selector(selector)
    expect(page.locator(".qr")).to_be_visible()


def test_the_projector_says_when_it_is_stale_and_recovers_from_a_restart(visit, server, actor):
    tournament = make_event(actor, 2)
    page = visit(tournament, "projector/", "projector")
    match = play(actor, match_of(tournament, "P1"), points(2, 0))
    leader = page.locator(".panel td.score").first
    expect(leader).to_have_text("2")

    server.stop()
    expect(page.get_by_text("Not up to date")).to_be_visible()
    play(actor, match, points(2, 0))
    server.start()

    expect(leader).to_have_text("4")
    expect(leader).to_be_visible()
    expect(page.get_by_text("Not up to date")).to_be_hidden()


@pytest.mark.parametrize(("name", "is_shown"), [("Elm", True), ("Willow Sandpiper-Wren", False)])
def test_the_projector_names_a_tie_break_whole_or_not_at_all(visit, actor, name, is_shown):
    tournament = make_event(actor, [name, "Ash", "Fir", "Yew"], stage(pool_count=2))
    result(actor, tournament, name, "Yew", (4, 4), (3, 1))
    page = visit(tournament, "projector/?seconds=3600", "projector")

    label = page.locator("[data-shown] tbody small").first
    seen = label.evaluate("""label => {
        const text = new Range(), box = label.getBoundingClientRect();
        text.selectNodeContents(label);
        const { top, right } = text.getBoundingClientRect();
        return { shown: top < box.bottom, whole: right <= box.right };
    }""")

    assert seen == {"shown": is_shown, "whole": is_shown}
