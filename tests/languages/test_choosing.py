"""Who gets which language, and what follows from it."""

import datetime

import pytest
from django.urls import reverse
from django.utils import translation

from tests.events import make_event, result
from tests.web.public.hall import words

from .catalogs import LANGUAGES, said


def speaking(client, language):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    return client


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("es-MX,en;q=0.5", "es"),
        ("eu-ES,es;q=0.9", "eu"),
        ("fr,es;q=0.5", "es"),
        ("hu-HU", "hu"),
        ("fr", "en"),
    ],
)
def test_the_browser_chooses_the_language(client, db, asked, given):
    response = speaking(client, asked).get("/")
    assert f'<html lang="{given}">' in response.text
    assert "accept-language" in response["vary"].lower()


def test_a_visitors_own_choice_outranks_the_browsers_and_keeps_the_page(client, db):
    response = speaking(client, "en").get("/language/es/?next=/rules/", follow=True)
    assert response.redirect_chain == [("/rules/", 302)]
    assert said("es", "A valid shot") in response.text
    assert said("es", "Sign in") in client.get("/").text


def test_a_cached_page_is_not_served_in_the_last_visitors_language(client, actor):
    slug = make_event(actor, 3).slug
    assert "3 jugadores" in words(speaking(client, "es"), "public:standings", slug)
    assert "3 players" in words(speaking(client, "en"), "public:standings", slug)


def test_plurals_agree_with_their_number(client, actor):
    one, two = make_event(actor, 1, drawn=False), make_event(actor, 2, name="Two", drawn=False)
    assert "1 jugador " in words(speaking(client, "es"), "public:standings", one.slug)
    assert "2 jugadores " in words(client, "public:standings", two.slug)
    assert "2 játékos " in words(speaking(client, "hu"), "public:standings", two.slug)


@pytest.mark.parametrize(
    ("language", "written"),
    [("es", "3 de mayo de 2025"), ("eu", "2025ko mai"), ("hu", "2025. május 3.")],
)
def test_dates_are_written_in_the_language(client, actor, language, written):
    tournament = make_event(actor, date=datetime.date(2025, 5, 3))
    assert written in words(speaking(client, language), "public:standings", tournament.slug).lower()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_date_field_holds_what_a_browser_can_read(client, actor, organizer, language):
    tournament = make_event(actor, date=datetime.date(2025, 5, 3))
    speaking(client, language).force_login(organizer)
    page = client.get(reverse("organizer:settings", args=[tournament.slug]))
    assert 'value="2025-05-03"' in page.text


@pytest.mark.parametrize("language", LANGUAGES)
def test_djangos_own_form_errors_are_translated(client, db, language):
    response = speaking(client, language).post(reverse("sign-in"), {"username": "olga"})
    assert said(language, "This field is required.") in response.text


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_log_is_read_in_the_readers_language_not_the_writers(
    client, actor, organizer, language
):
    with translation.override("en"):
        tournament = make_event(actor, name="Open")
    speaking(client, language).force_login(organizer)
    created = said(language, "Created %(name)s.") % {"name": "Open"}
    assert created in words(client, "organizer:log", tournament.slug)


@pytest.mark.parametrize("page", ["paper:by-name", "player:find"])
@pytest.mark.parametrize(
    ("language", "order"),
    [
        ("en", ["álvaro", "Ñaki", "Nuria", "Zoe"]),
        ("es", ["álvaro", "Nuria", "Ñaki", "Zoe"]),
        ("eu", ["álvaro", "Nuria", "Ñaki", "Zoe"]),
        ("hu", ["álvaro", "Ñaki", "Nuria", "Zoe"]),
    ],
)
def test_names_sort_as_the_reader_expects(client, actor, page, language, order):
    tournament = make_event(actor, ["Zoe", "Ñaki", "Nuria", "álvaro"])
    text = words(speaking(client, language), page, tournament.slug).split()
    names = [word for word in text if word in order]
    # On the wall sheet, each name is followed by its opponent's.
    assert names[:: len(names) // len(order)] == order


@pytest.mark.django_db(transaction=True)
def test_viewers_of_one_screen_each_get_live_parts_in_their_own_language(server, watch, actor):
    tournament = make_event(actor, ["Ane", "Bo", "Cy"])
    live = f"/t/{tournament.slug}/live?screen=standings"
    by_browser = watch(server, live, {"Accept-Language": "es"})
    by_choice = watch(server, live, {"Accept-Language": "es", "Cookie": "django_language=eu"})
    streams = {"es": by_browser, "eu": by_choice}
    for stream in streams.values():
        stream.next()

    result(actor, tournament, "Ane", "Bo")
    for language, stream in streams.items():
        assert said(language, "Rank") in stream.until("<table")[-1].data
