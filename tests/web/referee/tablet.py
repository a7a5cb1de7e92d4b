"""A referee's fingers on the page."""

from playwright.sync_api import expect

from scorekeeper.services.accounts.links import make_link
from tests.events import match_of

FIFTEEN, TEN, FIVE = 55, 150, 245


class Tablet:
    def __init__(self, page):
        self.page = page

    def pixel(self, x, y):
        """Where a place in mm is on the screen."""
        return self.page.evaluate(
            """([x, y]) => {
                const board = document.querySelector(".stage .board");
                const point = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
                return [point.x, point.y];
            }""",
            [x, y],
        )

    def tap(self, x, y):
        self.page.touchscreen.tap(*self.pixel(x, y))

    def drag(self, start, end):
        self.page.mouse.move(*self.pixel(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*end), steps=3)
        self.page.mouse.up()

    def touch(self, *places, hold=0):
        """A finger that goes down, rests for `hold` ms, and moves through the other places."""
        device = self.page.context.new_cdp_session(self.page)
        for index, (x, y) in enumerate([self.pixel(*place) for place in places]):
            event = "touchMove" if index else "touchStart"
            device.send(
                "Input.dispatchTouchEvent", {"type": event, "touchPoints": [{"x": x, "y": y}]}
            )
            self.page.wait_for_timeout(0 if index else hold)
        return lambda: device.send(
            "Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []}
        )

    def double_tap(self, control):
        """Slowly, so that the server can answer in between."""
        control.tap(trial=True)
        box = control.bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        # The page's clock stands still, or a busy machine would make two taps of it.
        self.page.evaluate(
            """() => {
                const real = setTimeout, held = [];
                window.setTimeout = (run, ms) => (ms === 600 ? void held.push(run) : real(run, ms));
                window.resume = () => ((window.setTimeout = real), held.forEach((run) => run()));
            }"""
        )
        self.page.touchscreen.tap(*middle)
        self.page.wait_for_timeout(350)
        self.page.touchscreen.tap(*middle)
        self.page.evaluate("resume()")

    def undo(self, what):
        button = self.page.locator("[form=undo]:visible")
        expect(button.locator("small")).to_have_text(what)
        button.tap()

    def has_discs(self, *values):
        expect(self.page.locator(".stage .board .disc text")).to_have_text([str(v) for v in values])

    def cut(self, is_cut=True):
        self.page.context.set_offline(is_cut)

    def press(self, name, within="body"):
        self.page.locator(within).get_by_role("button", name=name).first.tap()

    def mode(self, name):
        self.page.locator(".modes").get_by_text(name, exact=True).tap()

    def side(self, side):
        self.page.locator(f"[data-act=side][data-side={side}]").tap()

    def more(self, name):
        self.page.get_by_text("More", exact=True).tap()
        self.press(name, "#menu")

    def add_twenty(self, side, step=1):
        self.page.locator(f"[data-field=twenties_{side}][data-step='{step}']:visible").tap()

    def save(self):
        self.page.locator(".save").tap()

    def enter_totals(self, a, b):
        self.mode("Totals")
        self.page.fill("[name=total_a]", str(a))
        self.page.fill("[name=total_b]", str(b))

    def save_totals(self, a, b):
        self.enter_totals(a, b)
        self.save()

    def shows(self, a, b, provisional=False):
        expect(self.page.locator(".side .figure")).to_have_text([str(a), str(b)])
        expect(self.page.locator(".provisional")).to_be_visible(visible=provisional)

    def says(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def offers_only_to_discard(self, selector, text):
        self.says(f".problem {selector}", text)
        expect(self.page.locator(".problem button:visible")).to_have_text(["Discard"])

    def has_sent_everything(self):
        self.page.wait_for_function("() => !localStorage.getItem('scorekeeper:outbox')")


def stored(tournament):
    rounds = match_of(tournament).rounds.current()
    return list(rounds.values_list("total_a", "total_b"))


def open_link(open_page, server, link, size="tablet", **options):
    page = open_page(size, **options)
    page.goto(f"{server.url}/r/{link.secret}/")
    page.wait_for_selector("body.scripted")
    return Tablet(page)


def open_tablet(open_page, server, actor, tournament, *boards, **options):
    return open_link(open_page, server, make_link(actor, tournament, boards), **options)
