"""The people in the hall, each at their own screen.

Set DAYS_PICTURES to a folder to keep a screenshot of every screen that they look at.
"""

import os
import re
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from scorekeeper.models import Match, Tournament
from scorekeeper.queries.event import load_event
from tests.harness.waiting import wait_until
from tests.web.referee.tablet import Tablet

PASSWORD = "a long test password"


def press(page, name):
    """The first button or link of exactly that name."""
    buttons, links = (page.get_by_role(role, name=name, exact=True) for role in ("button", "link"))
    buttons.or_(links).first.click()


def submit(page, name):
    with page.expect_navigation():
        press(page, name)


def act(page, name):
    """A button that does its work without leaving the page."""
    with page.expect_response(lambda response: response.request.method == "POST"):
        press(page, name)


def sees(page, text):
    expect(page.get_by_text(text).filter(visible=True).first).to_be_visible()


def go_ahead_if_asked(page):
    if page.get_by_role("button", name="Go ahead").count():
        submit(page, "Go ahead")


class Hall:
    def __init__(self, server, open_page, day):
        self.server, self.open_page = server, open_page
        self._pictures = (f"{day}-{number:02}" for number in count(1))
        self.desk = None

    @property
    def event(self):
        """The latest one that is not a quick match."""
        return load_event(Tournament.objects.filter(is_quick_match=False).latest("pk").pk)

    def visit(self, address, size):
        """Opens a link or a QR code's address on a new device."""
        page = self.open_page(size, reduced_motion="reduce")
        page.goto(self.server.url + urlsplit(address).path)
        return page

    def scan(self, address, size="tablet"):
        page = self.visit(address, size)
        page.wait_for_selector("body.scripted")
        return Tablet(page)

    def set_up(self, size):
        """The first organizer follows the link that the server printed."""
        link = wait_until(lambda: re.search(r"/setup/\w+/", self.server.output), "the set-up link")
        self.desk = page = self.visit(link[0], size)
        page.get_by_label("Username").fill("olga")
        for box in page.locator("[type=password]").all():
            box.fill(PASSWORD)
        self.look(page, "set-up")
        submit(page, "Create the account")

    def tab(self, name):
        tabs = self.desk.locator(".tabs")
        link = tabs.get_by_role("link", name=name, exact=True)
        expect(tabs).to_be_visible()
        if not link.count():
            tabs.get_by_role("button", name="More").click()
        with self.desk.expect_navigation():
            link.click()

    def open_entrant(self, name):
        self.tab("Entrants")
        with self.desk.expect_navigation():
            self.desk.locator(".entrant", has_text=name).get_by_role("link").click()

    def add_entrant(self, name):
        self.desk.get_by_label("Name", exact=True).fill(name)
        submit(self.desk, "Add")

    def preview_the_draw(self):
        """With the same lots on every run."""
        submit(self.desk, "Preview the draw")
        self.desk.goto(re.sub(r"seed=\d+", "seed=1", self.desk.url))

    def open_card(self, match):
        self.tab("Matches")
        self.desk.locator(".match-search [name=name]").fill(f"{match.name_a} {match.name_b}")
        submit(self.desk, "Find")
        self.desk.locator(f".match-row[href$='/{match.id}/']").click()
        submit(self.desk, "Correct the card" if match.is_finished else "Type in the card")

    def type_card(self, *figures):
        """Points and twenties of one side, and then of the other."""
        for box, figure in zip(self.desk.locator(".totals input").all(), figures, strict=True):
            box.fill(str(figure))
        submit(self.desk, "Save and go to the next")

    def settle_ties(self):
        """A shoot-out for each tie that holds up the draw. Returns how many there were."""
        page, settled = self.desk, 0
        self.tab("Desk")
        while page.get_by_role("link", name="Decide the tie").count():
            submit(page, "Decide the tie")
            form = page.locator("details", has_text="Holds up the draw").first
            for place, box in enumerate(form.locator("[type=number]").all(), 1):
                box.fill(str(place))
            for winner in form.get_by_role("radio").all()[:1]:
                winner.check()
            if not settled:
                self.look(page, "shoot-out")
            with page.expect_navigation():
                form.get_by_role("button", name="Record a shoot-out").click()
            settled += 1
            self.tab("Desk")
        return settled

    def look(self, page, name):
        """No screen may run off to the side."""
        if folder := os.environ.get("DAYS_PICTURES"):
            page.screenshot(path=Path(folder) / f"{next(self._pictures)}-{name}.png")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name


def match_on(tablet):
    return Match.objects.get(pk=re.search(r"/score/(\d+)/", tablet.page.url)[1])
