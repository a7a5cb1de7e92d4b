import pytest
from playwright.sync_api import expect

from tests.harness.waiting import wait_until

from .showing import TOY, open_streams, show


@pytest.fixture
def open_toy(open_page):
    def open_one(server, **parts):
        wait_until(lambda: open_streams(server) == 0)
        show(server, **parts)
        page = open_page("tablet")
        with page.expect_response("**/live"):
            page.goto(f"{server.url}/toy/toy/")
        return page

    return open_one


def test_a_page_follows_changes_to_parts_and_to_their_list(toy, open_toy):
    page = open_toy(toy, one="first", two="second")
    assert page.evaluate("isSecureContext") is False
    show(toy, one="changed", two="second")
    expect(page.locator(".part")).to_have_text(["changed", "second"])
    show(toy, three="third", one="changed")
    expect(page.locator(".part")).to_have_text(["third", "changed"])
    show(toy, three="new part changed", one="changed")
    expect(page.locator(".part")).to_have_text(["new part changed", "changed"])
    expect(page.locator(".stale-notice")).to_be_hidden()


def test_only_what_changed_is_swapped_and_announced(toy, open_toy):
    page = open_toy(toy, one="<b>kept</b>", two="second")
    page.evaluate("""() => {
        window.heard = [];
        document.querySelector("b").marked = true;
        document.addEventListener("live:updated", (event) => heard.push(event.detail.name));
    }""")
    show(toy, one="<b>kept</b>", two="changed", three="third")
    expect(page.locator(".part")).to_have_text(["kept", "changed", "third"])
    assert page.evaluate("[document.querySelector('b').marked, heard]") == [True, ["two", "layout"]]


def test_a_swap_keeps_focus_open_details_and_scroll(toy, open_toy):
    def html(text, *links):
        options = "<option>x</option>" * 50
        return (
            f"<p>{text}</p><details id='why'><summary>Why</summary>Because</details>"
            f"<select id='list' size='3' data-keep-scroll>{options}</select>"
            + "".join(f"<a href='/{name}'>{name}</a>" for name in links)
        )

    page = open_toy(toy, one=html("before", "Alder", "Birch"))
    page.get_by_text("Why").click()
    page.evaluate("document.getElementById('list').scrollTop = 100")
    page.get_by_text("Birch").focus()
    show(toy, one=html("after", "Birch", "Alder"))
    expect(page.locator("#part-one p")).to_have_text("after")
    expect(page.get_by_text("Birch")).to_be_focused()
    expect(page.locator("#why")).to_have_attribute("open", "")
    assert page.evaluate("document.getElementById('list').scrollTop") == 100


def test_a_part_waits_while_someone_types_in_it_and_then_keeps_the_typing(toy, open_toy):
    page = open_toy(toy, one="<p>before</p><input name='note'>", two="second")
    page.locator("input").fill("half a thou")
    show(toy, three="third", one="<p>after</p><input name='note'>", two="changed")
    expect(page.locator("#part-two")).to_have_text("changed")
    expect(page.locator("#part-one p")).to_have_text("before")
    expect(page.locator("input")).to_be_focused()
    page.locator("#outside").click()
    expect(page.locator("#part-one p")).to_have_text("after")
    expect(page.locator("input")).to_have_value("half a thou")


def test_a_swap_does_not_swallow_a_click(toy, open_toy):
    page = open_toy(toy, one="<a href='#there'>Go</a> before", two="second")
    page.get_by_role("link").hover()
    page.mouse.down()
    show(toy, one="<a href='#there'>Go</a> after", two="changed")
    expect(page.locator("#part-two")).to_have_text("changed")
    page.mouse.up()
    expect(page.locator("#part-one")).to_have_text("Go after")
    assert page.url.endswith("#there")


def test_a_hidden_tab_gives_up_its_stream_and_catches_up_when_shown(toy, open_toy):
    set_hidden = """(value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page = open_toy(toy, one="first")
    assert open_streams(toy) == 1
    page.evaluate(set_hidden, True)
    wait_until(lambda: open_streams(toy) == 0)
    show(toy, one="while away")
    page.evaluate(set_hidden, False)
    expect(page.locator(".part")).to_have_text("while away")


def test_a_page_says_when_it_is_stale_and_recovers_by_itself(toy, open_toy):
    page = open_toy(toy, one="first")
    toy.kill()
    expect(page.get_by_role("status")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-stale", "")
    toy.start()
    show(toy, one="back again")
    expect(page.locator(".part")).to_have_text("back again")
    expect(page.locator(".stale-notice")).to_be_hidden()


def test_a_page_is_stale_when_the_heartbeat_stops(toy, open_toy):
    page = open_toy(toy, one="first")
    with toy.frozen():
        expect(page.get_by_role("status")).to_be_visible(timeout=40_000)
    expect(page.locator(".stale-notice")).to_be_hidden()


def test_a_page_polls_when_there_is_no_stream_to_spare(start_server, open_toy):
    full = start_server(program=TOY, env={"SCOREKEEPER_MOST_STREAMS": "0"})
    page = open_toy(full, one="first")
    show(full, one="by polling")
    expect(page.locator(".part")).to_have_text("by polling")
    expect(page.locator(".stale-notice")).to_be_hidden()
    assert open_streams(full) == 0
