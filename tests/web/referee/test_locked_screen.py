"""Keeping a tablet's screen on, and its horn alive when the screen has locked anyway."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from scorekeeper.services.accounts.links import make_link
from scorekeeper.services.change import organizing
from scorekeeper.services.events import clock
from tests.events import make_event

from .tablet import Tablet

pytestmark = pytest.mark.django_db(transaction=True)

# Chromium's real audio, which a lock stops as Safari's does. `after` is what Safari does then:
# it "resumes" when asked, stays "interrupted" for good, or says "running" and plays nothing.
SAFARI = """() => {
    const contexts = [];
    Object.assign(window, { started: [], heard: [] });
    window.AudioContext = class extends AudioContext {
        constructor() { super(); contexts.push(this); }
        get state() { return this.pretends ?? super.state; }
        async resume() {
            if (this.after === "interrupted") throw new DOMException("", "InvalidStateError");
            this.pretends = this.after === "running" ? "running" : undefined;
            if (!this.pretends) await super.resume();
        }
    };
    window.OscillatorNode = class extends OscillatorNode {
        start() {
            started.push(this.frequency.value);
            this.addEventListener("ended", () => heard.push(this.frequency.value));
            super.start();
        }
    };
    window.interrupt = (after) => Promise.all(contexts
        .filter((each) => each.state !== "closed")
        .map((each) => Object.assign(each, { pretends: "interrupted", after }).suspend()));
}"""
SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# A browser with no screen has no wake lock to give. This one, like Safari, wants a touch first.
WAKE_LOCK = """
    Object.assign(window, { locks: [], isAllowed: false });
    addEventListener("click", () => (isAllowed = !window.isBatteryLow), true);
    WakeLock.prototype.request = async () => {
        if (!isAllowed) throw new DOMException("", "NotAllowedError");
        return locks[locks.push(new EventTarget()) - 1];
    };
"""
HORN = 220


def ends_in(actor, tournament, seconds):
    with organizing(actor, tournament.pk) as change:
        change.tournament.clock_ends_at = timezone.now() + timedelta(seconds=seconds)
        change.tournament.save(update_fields=["clock_ends_at"])
        change.log("clock-resumed")


@pytest.fixture
def timed(actor, classic):
    clock.start(actor, classic, 10)
    return classic


def lock(tablet, after):
    """Touches the page first, since no browser makes a sound before that."""
    expect(tablet.page.locator(".clock")).to_have_attribute("data-phase", "running")
    tablet.page.evaluate(SAFARI)
    tablet.mode("Totals")
    tablet.page.evaluate(SET_HIDDEN, True)
    tablet.page.evaluate("(after) => interrupt(after)", after)


def test_the_horn_sounds_after_the_screen_has_been_locked(actor, tablet_at, timed):
    tablet = tablet_at(timed)
    lock(tablet, "resumes")
    tablet.page.evaluate(SET_HIDDEN, False)
    ends_in(actor, timed, 0)
    tablet.page.wait_for_function("() => heard.length")

    tablet.mode("Counts")
    assert tablet.page.evaluate("[started, heard]") == [[HORN], [HORN]]


@pytest.mark.parametrize("after", ["resumes", "interrupted", "running"])
def test_a_horn_that_fell_while_locked_sounds_as_soon_as_it_can(actor, tablet_at, timed, after):
    tablet = tablet_at(timed)
    lock(tablet, after)
    ends_in(actor, timed, 0)
    tablet.page.evaluate(SET_HIDDEN, False)
    expect(tablet.page.get_by_text("Time is up", exact=True)).to_be_visible()
    if after == "running":
        tablet.page.wait_for_function("() => started.length")
    if after != "resumes":
        tablet.mode("Counts")
    tablet.page.wait_for_function("() => heard.length")
    assert tablet.page.evaluate("heard") == [HORN]


def test_no_horn_sounds_if_time_was_added_while_the_screen_was_locked(actor, tablet_at, timed):
    tablet = tablet_at(timed)
    page, held = tablet.page, []
    lock(tablet, "resumes")
    page.evaluate("document.querySelector('.clock').dataset.endsAt = 1")
    expect(page.get_by_text("Time is up", exact=True)).to_be_visible()
    clock.extend(actor, timed, 5)

    page.route("**/live?*", lambda route: held.append(route))
    with page.expect_request("**/live?*"):
        page.evaluate(SET_HIDDEN, False)
    # Two ticks of the clock, with sound allowed and no word from the server.
    page.wait_for_timeout(450)
    for route in held:
        route.continue_()
    expect(page.locator(".clock")).to_have_attribute("data-phase", "running")
    assert page.evaluate("started") == []


@pytest.mark.parametrize("screen", ["table", "projector"])
def test_the_screen_is_kept_on_and_again_after_it_was_hidden(
    actor, server, open_page, classic, screen
):
    page = open_page("tablet")
    page.add_init_script(WAKE_LOCK)
    is_table = screen == "table"
    path = f"/r/{make_link(actor, classic).secret}/" if is_table else f"/t/{classic.slug}/{screen}/"
    page.goto(server.local_url + path)
    page.wait_for_selector("[data-started]", state="attached")
    page.wait_for_load_state()
    expect(page.locator("#awake-note")).to_be_hidden()

    if is_table:
        page.evaluate("window.isBatteryLow = true")
        page.touchscreen.tap(500, 90)
        expect(page.locator("#awake-note")).to_be_visible()
        page.evaluate("window.isBatteryLow = false")
    for _tap in range(2):
        page.touchscreen.tap(500, 90)
    page.wait_for_function("() => locks.length === 1")
    expect(page.locator("#awake-note")).to_be_hidden()

    page.evaluate(SET_HIDDEN, True)
    page.evaluate("locks[0].dispatchEvent(new Event('release'))")
    page.evaluate(SET_HIDDEN, False)
    page.wait_for_function("() => locks.length === 2")


@pytest.mark.parametrize("boards", [1, 4])
def test_on_plain_http_a_note_says_what_to_do_and_is_in_nothings_way(actor, tablet_at, boards):
    tournament = make_event(actor, 2 * boards)
    clock.start(actor, tournament, 10)
    page = tablet_at(tournament).page
    note = page.locator("#awake-note")
    expect(note).to_contain_text("Auto-Lock")
    sizes = [(1024, 768), (768, 1024), (740, 360), (360, 740)]
    # All at one moment, since the clock ticks, and only once the page has met its new size.
    boxes = """async (selectors) => {
        await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
        return selectors.map((selector) => [...document.querySelectorAll(selector)]
            .map((each) => each.getBoundingClientRect().toJSON()).filter((box) => box.width));
    }"""

    def layouts(*selectors):
        for width, height in sizes:
            page.set_viewport_size({"width": width, "height": height})
            yield page.evaluate(boxes, list(selectors))

    def overlap(a, b):
        ends = [("left", "right"), ("top", "bottom")]
        return all(a[low] < b[high] and b[low] < a[high] for low, high in ends)

    expect(page.locator(".clock-time")).not_to_be_empty()
    scoring = "#table, .stage .board, .save, .undo, #menu summary"
    before = list(layouts(scoring))
    for ours, others in layouts("#awake > *", f"{scoring}, #seats, .clock"):
        assert ours[0]["top"] < 50
        assert not any(overlap(a, b) for a in ours for b in others)

    page.get_by_role("link", name="Screen may lock").tap()
    expect(note).to_be_in_viewport()
    Tablet(page).press("Dismiss", "#awake")
    expect(note).to_be_hidden()
    assert list(layouts(scoring)) == before
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-may-sleep", "")
    expect(note).to_be_hidden()
