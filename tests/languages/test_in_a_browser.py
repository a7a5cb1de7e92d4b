import re

import pytest
from django.urls import reverse
from django.utils import translation
from playwright.sync_api import expect

from scorekeeper.services.events.presets import PRESETS
from tests.events import make_event, match_of, stage
from tests.web.public.hall import busy_event
from tests.web.referee.tablet import TEN, open_tablet

from .catalogs import LANGUAGES, said

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.parametrize("language", LANGUAGES),
]


def test_the_referees_scripts_and_rulings_speak_the_language(open_page, server, actor, language):
    tournament = make_event(actor, ["Ane", "Bo"], stage(format="classic"))
    tablet = open_tablet(open_page, server, actor, tournament, locale=language)
    tablet.mode(said(language, "Shots"))
    tablet.says(".duty", said(language, "Must reach the 15 line or the hole."))
    tablet.tap(TEN, 0)
    tablet.press(said(language, "Save the shot"))
    tablet.says(".ruling", said(language, "Foul: no disc reached the 15 line."))
    tablet.says(".ruling", said(language, "To the ditch: %(count)s.") % {"count": 1})
    second = {"number": 2, "total": 24, "name": match_of(tournament).team_b.name}
    tablet.says(".shooter", said(language, "Shot %(number)s of %(total)s: %(name)s") % second)


def test_the_link_at_the_foot_of_a_page_switches_it(open_page, server, actor, language):
    page = open_page("phone")
    page.goto(server.url + reverse("public:standings", args=[make_event(actor).slug]))
    page.locator(f"a[lang={language}]").tap()
    expect(page.get_by_role("link", name=said(language, "Standings"))).to_be_visible()


def sheets(page):
    return {len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) for size in ("A4", "Letter")}


def test_scorecards_still_go_two_to_a_sheet(open_page, server, actor, organizer, language):
    tournament = make_event(actor, 12, *PRESETS["ontario"].stages(1), player_scoring="on")
    page = open_page(as_organizer=organizer, locale=language)
    page.goto(server.url + reverse("paper:scorecards", args=[tournament.slug]))
    assert sheets(page) == {6}


def test_the_longest_rule_sheets_fit_one_page(open_page, server, actor, language):
    page = open_page(locale=language)
    for preset in ("ontario", "world-championship"):
        with translation.override(language):
            stages = PRESETS[preset].stages(2)
        if preset == "ontario":
            stages[1].pool_sizes = [12, 10, 10, 10]
            stages[2].tier_playoffs = {"B": {"cut": 2}, "C": {"cut": 2}, "D": {"cut": 0}}
        tournament = make_event(actor, ["A/B", "C/D"], *stages, name=preset, drawn=False)
        page.goto(server.url + reverse("paper:rules", args=[tournament.slug]))
        expect(page.get_by_text(said(language, "A valid shot"))).to_be_visible()
        assert sheets(page) == {1}, preset


def test_longer_words_make_no_page_wider_than_a_phone(
    open_page, server, actor, organizer, language
):
    slug = busy_event(actor).slug
    page = open_page("phone", as_organizer=organizer, locale=language)
    for path in ("standings/1/", "schedule/", "score/", "desk/", "entrants/", "settings/"):
        page.goto(f"{server.url}/t/{slug}/{path}")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
