"""Eight players on paper cards, from an empty installation to the final places."""

import re
from collections import Counter

from playwright.sync_api import expect

from scorekeeper.services import simulation

from .hall import Hall, submit

PLAYERS = [entrant.people[0].name for entrant in simulation.made_up_entrants(8)]
CARDS = 28
# Counted by the same walk through release 915e4dd. Each card is a click, two fields and a page.
FIRST_RELEASE = Counter(clicks=8 + CARDS, fields=5 + 2 * CARDS, pages=9 + CARDS)

_REPORT_STEPS = """
addEventListener("click", () => console.debug("clicks"), true);
const typed = new Set();
addEventListener("input", ({ target }) => {
  if (!typed.has(target)) console.debug("fields");
  typed.add(target);
}, true);
console.debug("pages");
"""


def test_a_first_night_takes_no_more_steps_than_in_the_first_release(new_server, open_page):
    steps = Counter()

    def open_counted_page(size, **options):
        page = open_page(size, **options)
        page.add_init_script(_REPORT_STEPS)
        page.on("console", lambda said: steps.update([said.text] * (said.text in FIRST_RELEASE)))
        return page

    hall = Hall(new_server, open_counted_page, "first")
    hall.set_up("phone")
    page = hall.desk
    submit(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Tuesday Club")
    page.get_by_label("Players, if you have them").fill("\n".join(PLAYERS))
    submit(page, "Create the tournament")
    submit(page, "Add entrants 8")
    submit(page, "Preview the draw")
    submit(page, "Publish the draw")
    submit(page, "Type in paper cards")
    for _card in range(CARDS):
        a, b = page.locator(".paper-card .sides th").all_inner_texts()
        page.get_by_label(f"Result, {min(a, b)}").fill("100")
        page.get_by_label(f"Result, {max(a, b)}").fill("35")
        submit(page, "Save and go to the next")
    submit(page, "See the final places")

    expect(page).to_have_url(re.compile("/places/$"))
    expect(page.locator(".podium li").first).to_contain_text(min(PLAYERS))
    assert steps.keys() == FIRST_RELEASE.keys()
    assert steps <= FIRST_RELEASE
