"""Chromium, with things taken out of it or out of what it is sent, as an old browser."""

import re

import pytest
from django.conf import settings
from playwright.sync_api import expect

from scorekeeper.services.accounts.links import make_link
from tests.events import make_event, match_of, result, stage

pytestmark = pytest.mark.django_db(transaction=True)

TOO_OLD = "This browser is too old for parts of this page"
NOT_STARTED = "Part of this page did not load, or this browser is too old"
RELOAD_MS = 20_000


def rewrite(page, pattern, change):
    def answer(route):
        # Playwright itself knows no hall.test.
        response = route.fetch(url=route.request.url.replace("hall.test", "127.0.0.1"))
        route.fulfill(response=response, body=change(response.text()))

    page.route(pattern, answer)


def without_selectors(page, *names):
    unknown = f":({'|'.join(names)})\\("
    page.add_init_script(f"""{{
        const {{ supports }} = CSS;
        CSS.supports = (text) => supports(text.replace(/{unknown}/g, ":unknown("));
    }}""")
    rewrite(page, "**/*.css", lambda css: re.sub(unknown, ":unknown(", css))


def without_modules(page):
    page.add_init_script("delete HTMLScriptElement.prototype.noModule")
    page.route(re.compile(r"/js/(?!fallback)"), lambda route: route.abort())
    without_selectors(page, "is", "has")


def without_at(page):
    page.add_init_script("delete Array.prototype.at; delete String.prototype.at")


def unparsed(script):
    return lambda page: rewrite(page, f"**/{script}", lambda source: f"{source}\na ???= b;")


def lost(script):
    return lambda page: page.route(f"**/{script}", lambda route: route.abort())


def forgive_script_errors(page):
    page.problems[:] = [each for each in page.problems if not each.startswith("Page error")]


@pytest.mark.parametrize(
    ("age", "cause"),
    [
        (without_modules, TOO_OLD),
        (unparsed("live-parts.js"), NOT_STARTED),
        (unparsed("htmx*.js"), NOT_STARTED),
    ],
    ids=["no modules", "a module unparsed", "htmx unparsed"],
)
def test_standings_say_so_and_reload_once_the_server_answers(actor, server, open_page, age, cause):
    tournament = make_event(actor, ["Ane", "Bo"])
    page = open_page("phone")
    age(page)
    page.clock.install()
    page.goto(f"{server.url}/t/{tournament.slug}/")
    expect(page.locator("#fallback").get_by_text(cause)).to_be_visible()
    expect(page.get_by_text("The page reloads by itself")).to_be_in_viewport()

    if age is without_modules:
        page.route("**/time", lambda route: route.abort(), times=1)
        page.clock.fast_forward(RELOAD_MS)
        expect(page.get_by_text("Not up to date")).to_be_visible()
    result(actor, tournament, "Bo", "Ane")
    with page.expect_event("load"):
        page.clock.fast_forward(RELOAD_MS)
    expect(page.locator("tbody tr").first).to_contain_text("Bo")
    forgive_script_errors(page)


@pytest.mark.parametrize(
    ("age", "cause"),
    [
        (without_modules, TOO_OLD),
        (without_at, TOO_OLD),
        (unparsed("referee/outbox.js"), NOT_STARTED),
        (lost("referee/outbox.js"), NOT_STARTED),
    ],
    ids=["no modules", "no at()", "a module unparsed", "a module lost"],
)
def test_a_referee_is_told_and_scores_with_the_plain_forms(actor, server, open_page, age, cause):
    tournament = make_event(actor, ["Ane", "Bo"], stage(format="classic"))
    page = open_page("tablet")
    page.goto(f"{server.url}/r/{make_link(actor, tournament).secret}/")
    page.wait_for_selector("body.scripted")
    age(page)
    page.reload()
    expect(page.locator("#fallback").get_by_text(cause)).to_be_in_viewport()
    expect(page.get_by_text("You can still score with the form below")).to_be_visible()

    with page.expect_event("load"):
        page.get_by_role("link", name="Totals").tap()
    for unusable in ("#result", ".at-horn", "[name=tens_a]", "[data-act=shoot]", ".stage"):
        expect(page.locator(f"{unusable} >> visible=true")).to_have_count(0)
    page.fill("[name=total_a]", "105")
    with page.expect_event("load"):
        page.locator(".save").tap()
    expect(page.locator("#result")).to_be_visible()
    assert match_of(tournament).score_a == 105
    if "unparsed" in age.__qualname__:
        forgive_script_errors(page)


def test_without_has_spectators_stay_live_and_the_projector_scrolls(actor, server, open_page):
    tournament = make_event(actor, 24, stage(pool_count=3))
    page = open_page("phone")
    without_selectors(page, "has")
    page.clock.install()
    page.goto(f"{server.url}/t/{tournament.slug}/")
    page.wait_for_selector("[data-started]")
    expect(page.locator("#fallback")).to_be_hidden()
    expect(page.locator(".standings .roomy").first).to_be_hidden()

    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{server.url}/t/{tournament.slug}/projector/")
    expect(page.get_by_text(TOO_OLD)).to_be_in_viewport()
    last = page.locator(".panel tr").last
    expect(last).not_to_be_in_viewport()
    while page.evaluate("scrollY + innerHeight < document.documentElement.scrollHeight - 1"):
        before = page.evaluate("scrollY")
        page.clock.fast_forward(RELOAD_MS)
        assert page.evaluate("scrollY") > before
    expect(last).to_be_in_viewport()
    with page.expect_event("load"):
        page.clock.fast_forward(RELOAD_MS)
    assert page.evaluate("scrollY") == 0


def test_the_desk_is_not_reloaded_under_someone_who_is_typing(actor, organizer, server, open_page):
    tournament = make_event(actor, 2, stage(minutes=8))
    page, asked = open_page(as_organizer=organizer), []
    without_at(page)
    page.clock.install()
    page.goto(f"{server.url}/t/{tournament.slug}/desk/")
    page.on("request", lambda request: asked.append(request.url))
    page.locator(".desk-clock input:visible").first.fill("7")
    page.clock.fast_forward(RELOAD_MS)
    expect(page.get_by_text("Reload the page to see what has changed")).to_be_visible()
    assert not any(url.endswith("/time") for url in asked)


def test_a_good_browser_is_never_shown_the_notice(actor, organizer, server, open_page):
    slug = make_event(actor, 2).slug
    page, asked = open_page(as_organizer=organizer), []
    page.on("request", lambda request: asked.append(request.url))
    for path in ("", "projector/", "desk/", "score/"):
        page.goto(f"{server.url}/t/{slug}/{path}")
        assert page.locator("#fallback").get_attribute("hidden") is not None, path
    assert not any("fallback.css" in url for url in asked)


def test_the_script_that_gives_the_notice_has_no_newer_syntax():
    source = (settings.STATICFILES_DIRS[0] / "js/fallback.js").read_text()
    code = re.sub(r'/\*.*?\*/|//[^\n]*|"[^"\n]*"', "_", source, flags=re.DOTALL)
    newer = r"=>|`|\?[.?]|\.\.\.|,\s*\)|catch\s*\{|\b(?:let|const|class|of|async|import)\b"
    assert re.findall(newer, code) == []
