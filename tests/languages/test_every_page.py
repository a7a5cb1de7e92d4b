"""Follows every link of a busy event, and holds each page against its English self."""

import re
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit
from zoneinfo import available_timezones

import pytest
from django.conf import settings
from django.urls import resolve
from django.utils import translation
from django.utils.html import strip_tags

from scorekeeper.services.schedule.drawing import draw
from tests.events import make_event, play_by_seed
from tests.meetings import make_division, make_meeting
from tests.web.public.hall import busy_event, pages_of

from .catalogs import LANGUAGES, catalog_of, forms_of

FOR_PEOPLE = {"alt", "aria-label", "placeholder", "title"}
NEVER_TRANSLATED = {"Excel", "UTC", "Elm Lark Yew Wren"}
TIME_ZONES = {zone.replace("_", " ") for zone in available_timezones()}
# A number with decimals, or with its thousands grouped.
NUMBER = re.compile(r"\d+(?:[.,\xa0]\d+)+")
WORD = re.compile(r"[^\W\d_]{3,}")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.links, self.texts, self.numbers = [], set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = {name: value or "" for name, value in attributes}
        if tag == "a":
            self.links.append(given.get("href", ""))
        if tag != "meta":
            self.texts |= {given[name] for name in given.keys() & FOR_PEOPLE}
            for name, value in given.items():
                if name not in FOR_PEOPLE:
                    self.numbers += [(name, number) for number in NUMBER.findall(value)]

    def handle_data(self, data):
        if self.lasttag not in ("script", "code") and data.strip() not in TIME_ZONES:
            self.texts.add(data)


def words_of(texts):
    """Addresses and column names are left out."""
    pieces = [piece for text in texts for piece in text.split() if not re.search("[/_]", piece)]
    return set(WORD.findall(" ".join(pieces)))


def walk(client, paths, language):
    """One page of each kind that can be reached, as (path, in English, translated)."""
    waiting, seen = list(paths), set()
    while waiting:
        path = waiting.pop()
        view = resolve(path)
        kind = (view.route, view.kwargs.get("slug"))
        if kind in seen or view.url_name == "language" or path.startswith("/api/"):
            continue
        seen.add(kind)
        english = client.get(path, follow=True)
        if english["content-type"].startswith("text/html"):
            translated = client.get(path, follow=True, headers={"accept-language": language})
            assert (english.status_code, translated.status_code) == (200, 200), path
            page = Page(english.text)
            yield path, page, Page(translated.text)
            links = [urlsplit(urljoin(path, link)) for link in page.links]
            waiting += [
                link.path for link in links if not link.netloc and "backup" not in link.path
            ]


@pytest.mark.exhaustive(on="sqlite")
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_word_is_translated_and_no_number_that_a_browser_reads(
    client, actor, organizer, language
):
    with translation.override(language):
        busy = busy_event(actor, name="E1")
        undrawn = make_event(actor, ["A/B", "C/D", "E/F"], name="E2", drawn=False)
        meeting = make_meeting(actor, name="M1", club_best=2)
        for name in ("D1", "D2"):
            division = make_division(actor, meeting, name, ["A", "B"], hour=9)
        draw(actor, division)
        play_by_seed(actor, division)
        make_division(actor, meeting, "D3", ["A/B", "C/D"], hour=9)
    client.force_login(organizer)
    starts = ["/", f"/t/{undrawn.slug}/desk/draw/", f"/t/{busy.slug}/score/", *pages_of(busy)]
    pages = list(walk(client, starts, language))
    assert len(pages) > 50

    catalog = {strip_tags(form) for entry in catalog_of(language) for form in forms_of(entry)}
    names = {organizer.username, *dict(settings.LANGUAGES).values(), *NEVER_TRANSLATED}
    expected = words_of(catalog | names)
    for path, english, translated in pages:
        assert translated.numbers == english.numbers, path
        assert words_of(translated.texts) & words_of(english.texts) - expected == set(), path
