"""A referee's fingers on the page."""

from playwright.sync_api import expect

from scorekeeper.services.accounts.links import make_link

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

    def press(self, name, within="body"):
        self.page.locator(within).get_by_role("button", name=name).first.tap()

    def mode(self, name):
        self.page.locator(".modes").get_by_text(name, exact=True).tap()

    def side(self, side):
        self.page.locator(f"[data-act=side][data-side={side}]").tap()

    def more(self, name):
        self.page.get_by_text("More", exact=True).tap()
        self.press(name, "#menu")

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

    def has_sent_everything(self):
        self.page.wait_for_function("() => !localStorage.getItem('scorekeeper:outbox')")


def open_link(open_page, server, link, size="tablet", **options):
    page = open_page(size, **options)
    page.goto(f"{server.url}/r/{link.secret}/")
    page.wait_for_selector("body.scripted")
    return Tablet(page)


def open_tablet(open_page, server, actor, tournament, *boards, **options):
    return open_link(open_page, server, make_link(actor, tournament, boards), **options)
