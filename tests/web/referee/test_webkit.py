"""The core of scoring in Safari's engine. It is one test, because the browser is slow to start."""

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

from scorekeeper.models import Disc
from scorekeeper.services.accounts.links import make_link
from tests.events import match_of
from tests.harness.waiting import wait_until

from .tablet import FIFTEEN, FIVE, TEN

pytestmark = pytest.mark.django_db(transaction=True)

# Each gives a pixel only once a tap there would reach its target, with nothing over it.
PIXEL_OF_CONTROL = """
    const [target] = arguments;
    const control = target instanceof Element ? target : document.querySelector(target);
    if (!control || control.disabled) return null;
    const box = control.getBoundingClientRect();
    const pixel = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    return control.contains(document.elementFromPoint(...pixel)) ? pixel : null;
"""
PIXEL_OF_PLACE = """
    const board = document.querySelector(".stage .board");
    const point = new DOMPoint(...arguments).matrixTransform(board.getScreenCTM());
    const pixel = [point.x, point.y].map(Math.round);
    return board.contains(document.elementFromPoint(...pixel)) ? pixel : null;
"""
SHARE_THAT_DIFFERS = """
    const [first, second, [x, y], reach, done] = arguments;
    async function around(screenshot) {
        const image = Object.assign(new Image(), { src: `data:image/png;base64,${screenshot}` });
        await image.decode();
        const canvas = document.createElement("canvas").getContext("2d");
        canvas.drawImage(image, reach - x, reach - y);
        return canvas.getImageData(0, 0, 2 * reach, 2 * reach).data;
    }
    Promise.all([first, second].map(around)).then(([a, b]) => {
        let count = 0;
        for (let at = 0; at < a.length; at += 4)
            count += [at, at + 1, at + 2].some((each) => Math.abs(a[each] - b[each]) > 48);
        done(count / (a.length / 4));
    });
"""


class Window:
    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script

    def pixel(self, target):
        """`target` is an element, a selector, or a place on the board in mm."""
        asked = (
            (PIXEL_OF_PLACE, *target) if isinstance(target, tuple) else (PIXEL_OF_CONTROL, target)
        )
        return wait_until(lambda: self.run(*asked), f"{target} to be within reach", 20)

    def tap(self, target):
        self.drag(target)

    def drag(self, start, *through):
        actions = ActionChains(self.driver, duration=0)
        mouse = actions.w3c_actions.pointer_action
        mouse.move_to_location(*self.pixel(start)).pointer_down()
        for place in through:
            mouse.move_to_location(*self.pixel(place))
        mouse.pointer_up()
        actions.perform()

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return [text.strip() for text in self.run(script, selector)]

    def shows(self, selector, *texts):
        wanted = [str(text) for text in texts]
        wait_until(lambda: self.texts(selector) == wanted, f"{selector} to show {wanted}", 20)

    def save_total(self, total):
        modes = self.driver.find_elements(By.CSS_SELECTOR, ".modes > *")
        self.tap(next(mode for mode in modes if mode.text == "Totals"))
        self.tap("[name=total_a]")
        self.driver.find_element(By.NAME, "total_a").send_keys(str(total))
        self.tap(".save")


def test_a_match_is_scored_to_100_in_webkit_and_a_spectator_sees_it(actor, server, webkit, classic):
    window, match = Window(webkit), match_of(classic)
    webkit.get(f"{server.local_url}/t/{classic.slug}/")
    spectator = webkit.current_window_handle
    window.run("window.neverReloaded = true")
    window.shows("tbody tr td:last-child", 0, 0)
    # A window and not a tab, since a hidden page gives up its stream.
    webkit.switch_to.new_window("window")
    webkit.set_window_rect(0, 0, 1024, 820)
    webkit.get(f"{server.local_url}/r/{make_link(actor, classic).secret}/")
    window.shows(".side .figure", 0, 0)
    wait_until(lambda: window.run("return document.readyState") == "complete", "the page to load")

    window.tap((0, 0))
    window.tap((FIFTEEN, 0))
    window.shows(".board .disc.selected", 15)
    selected = webkit.get_screenshot_as_base64()
    window.tap((0, FIVE))
    window.shows(".board .disc.selected", 5)
    unselected = webkit.get_screenshot_as_base64()
    marked = webkit.execute_async_script(
        SHARE_THAT_DIFFERS, selected, unselected, window.pixel((FIFTEEN, 0)), 28
    )

    window.drag((0, FIVE), (0, 220), (0, 180), (0, TEN))
    window.shows(".board .disc", 15, 10)
    window.tap(webkit.find_elements(By.CSS_SELECTOR, "[data-act=side]")[1])
    window.tap((-FIFTEEN, 0))
    window.tap((0, -TEN))
    window.tap(".save")
    window.shows(".side .figure", 20, 0)
    wait_until(lambda: Disc.objects.count() == 5, "the round to be stored")
    assert Disc.objects.filter(side="a", in_hole=True).count() == 1
    assert Disc.objects.filter(side="a", y__range=(TEN - 3, TEN + 3)).count() == 1

    window.save_total(35)
    window.shows(".side .figure", 55, 0)
    window.tap(".undo")
    window.shows(".side .figure", 20, 0)
    window.save_total(85)
    window.shows(".side .figure", 105, 0)
    result = webkit.find_element(By.ID, "result")
    wait_until(lambda: f"{match.team_a.name} wins" in result.text, "the result")

    webkit.switch_to.window(spectator)
    window.shows("tbody tr td:last-child", 2, 0)
    assert match.team_a.name in window.texts("tbody tr")[0]
    assert window.run("return window.neverReloaded")
    match.refresh_from_db()
    assert (match.score_a, match.score_b) == (105, 0)
    # Last, so that it hides no failure of the scoring.
    assert marked > 0.03, "A selected disc looks like any other"
