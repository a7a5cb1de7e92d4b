"""No name is cut short or off the screen, as Chromium lays the pages out."""

from random import Random

import pytest

from scorekeeper.models import Player
from scorekeeper.services.simulation import play_stage
from tests.events import make_event, play_by_seed, stage

from .hall import LONGEST_PAIRS, PAIRS, PEOPLE

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.django_db(transaction=True)

# Text that leaves the screen, or any box around it, with some allowance for a font's own leading.
MEASURE = """() => {
    const cut = [], sizes = [];
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode, parent = text.parentElement, range = new Range();
        if (!text.data.trim() || !parent.checkVisibility()) continue;
        if (parent.closest("small, .unseen, thead .slim")) continue;
        range.selectNodeContents(text);
        const own = range.getBoundingClientRect();
        const size = parseFloat(getComputedStyle(parent).fontSize);
        const boxes = [new DOMRect(0, 0, innerWidth, innerHeight)];
        for (const around of ["tbody th, td", "tr, .tile-side, .strip-side", "h1, a", ".podium"]) {
            if (parent.closest(around)) boxes.push(parent.closest(around).getBoundingClientRect());
        }
        const leaves = (box) => own.left < box.left - 1 || own.right > box.right + 1
            || own.top < box.top - size / 4 || own.bottom > box.bottom + size / 4;
        if (boxes.some(leaves)) cut.push(text.data);
        if (parent.closest(".fit")) sizes.push(size / innerHeight);
    }
    return { cut, smallest: Math.min(1, ...sizes), text: document.querySelector("main").innerText };
}"""


def pages_seen(page):
    seen = []
    for _page in range(int(page.locator("#page-number").inner_text().partition("/")[2] or 1)):
        seen.append(page.evaluate(MEASURE))
        page.keyboard.press("ArrowRight")
    return seen


def assert_all_whole(page, names, smallest):
    """`smallest` is a share of the screen's height."""
    for width, height in ((1920, 1080), (1280, 720), (1024, 768)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(requestAnimationFrame)")
        seen = pages_seen(page)
        assert [text for each in seen for text in each["cut"]] == [], width
        shown = " ".join(" ".join(each["text"] for each in seen).split())
        assert [name for name in names if name not in shown] == []
        assert width == 1024 or min(each["smallest"] for each in seen) >= smallest


@pytest.mark.parametrize(
    ("names", "smallest"),
    [(PEOPLE, 1 / 60), (PAIRS, 1 / 60), (LONGEST_PAIRS, 1 / 150)],
    ids=["people", "pairs", "longest-pairs"],
)
def test_every_name_is_whole_on_the_projector_and_the_strip(
    server, open_page, actor, names, smallest
):
    title = "Campeonato Abierto de Crokinole de Euskal Herria y Navarra"
    page = open_page("projector")
    for kind in ("swiss", "single_elimination"):
        tournament = make_event(actor, names, stage(kind, "race-3"), name=title)
        home = f"{server.url}/t/{tournament.slug}"
        page.goto(f"{home}/projector/?seconds=3600")
        assert_all_whole(page, [*names, title], smallest)
        # The next event finds the same people on the roster.
        Player.objects.update(club="Club de Crokinole de Hondarribia")

    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{home}/strip/1/")
    assert page.evaluate(MEASURE)["cut"] == []

    page.goto(f"{home}/projector/?seconds=3600")
    play_stage(tournament, Random(1))
    expect(page.locator(".podium .medal")).to_have_text(["1", "2", "3=", "3="])
    expect(page.locator(".podium .soft")).to_have_count(4)
    assert_all_whole(page, names, smallest)


def test_a_phone_says_that_a_bracket_goes_on_until_its_end_is_reached(server, open_page, actor):
    tournament = make_event(actor, PAIRS, stage("single_elimination"))
    page = open_page("phone")
    page.goto(f"{server.url}/t/{tournament.slug}/brackets/")
    more = page.get_by_role("button", name="More to the right")

    more.tap()
    expect(page.get_by_text("Quarterfinal")).to_be_in_viewport(ratio=0.8)
    page.locator(".scroll").evaluate("tree => tree.scrollTo(9999, 0)")
    expect(more).to_be_hidden()
    page.locator(".scroll").evaluate("tree => tree.scrollTo(0, 0)")
    expect(more).to_be_visible()
    page.set_viewport_size({"width": 1366, "height": 768})
    expect(more).to_be_hidden()


def test_shared_medals_go_on_to_another_podium(server, open_page, actor):
    tournament = make_event(actor, PEOPLE[:5])
    play_by_seed(actor, tournament, (4, 4))
    page = open_page("projector")
    page.goto(f"{server.url}/t/{tournament.slug}/projector/?seconds=3600")
    expect(page.locator(".podium .medal")).to_have_text(["1="] * 5)
    assert_all_whole(page, PEOPLE[:5], 1 / 60)
