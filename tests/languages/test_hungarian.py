"""The family name comes first, and so does the year."""

from datetime import date, time

import pytest
from django.utils import translation

from scorekeeper.exchange.places.columns import lay_out_places
from scorekeeper.exchange.places.reading import read_places
from scorekeeper.exchange.tabular.dates import DateReader
from scorekeeper.exchange.tabular.grid import Source
from scorekeeper.models import Player, Tournament
from scorekeeper.queries.entry_wording import start_text
from scorekeeper.queries.regulars import likely_duplicates
from scorekeeper.rules.sides import Pair
from scorekeeper.services.accounts.organizations import organization_for
from scorekeeper.services.events.dated_names import dated
from scorekeeper.web.referee.short_names import name_lines


@pytest.fixture(autouse=True)
def in_hungarian():
    with translation.override("hu"):
        yield


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Szentgyörgyi Zsuzsanna", "Szentgyörgyi Zs."),
        ("Kovács Anna Krisztina", "Kovács Anna K."),
        ("Dr. Szentgyörgyi Csaba", "Dr. Szentgyörgyi Cs."),
        ("Kovács Krisztina (Tisza Klub)", "Kovács K. (Tisza Klub)"),
        ("Kovács Anna", "Kovács Anna"),
    ],
)
def test_a_shortened_name_keeps_the_family_name(name, short):
    assert name_lines(Pair(name, "Bo")).a == [short]


def test_relatives_who_would_look_alike_keep_their_names():
    names = Pair("Szentgyörgyi Zsuzsanna", "Szentgyörgyi Zsigmond")
    assert name_lines(names) == Pair([names.a], [names.b])


def test_an_initial_after_the_family_name_suggests_a_duplicate(actor):
    organization = organization_for(actor)
    for name in ("Kovács Zsófia", "Kovács Zs.", "Kovács Anna", "Player 1", "Player 11"):
        Player.objects.create(organization=organization, name=name)
    suggested = [(a.name, b.name) for a, b in likely_duplicates(organization)]
    assert suggested == [("Kovács Zsófia", "Kovács Zs.")]


def test_a_places_file_keeps_the_family_name_first():
    file = (
        "Dátum;Esemény;Versenyszám;Hely;Vezetéknév;Keresztnév\n"
        "2018. június 2.;Tavaszi kupa;Egyéni;1. hely;Szűcs;Győző\n"
    )
    (read,) = read_places(lay_out_places(Source(file))[0]).tournaments
    assert (read.date, read.name) == (date(2018, 6, 2), "Tavaszi kupa · Egyéni")
    assert [(each.place, each.names) for each in read.places] == [(1, ("Szűcs Győző",))]


@pytest.mark.parametrize(
    "text", ["2018. 06. 06.", "2018. június 6., szerda", "2018. jún. 6., Sze", "2018.06.06. 9:30"]
)
def test_a_date_in_a_file(text):
    assert DateReader([text]).read(text) == date(2018, 6, 6)


def test_the_weekday_follows_the_date():
    event = Tournament(date=date(2025, 5, 3), starts_at=time(10))
    assert start_text(event) == "2025. május 3., szombat, 10:00"


@pytest.mark.parametrize(
    ("name", "repeated"),
    [
        ("Klubest", "Klubest · 2027. jan. 5."),
        ("Klubest · 2026. dec. 29.", "Klubest · 2027. jan. 5."),
        ("Klubest 2026. december 29.", "Klubest 2027. január 5."),
        ("Klubest 2026. 12. 29.", "Klubest 2027. 01. 05."),
        ("Klubest, december 29.", "Klubest, január 5."),
    ],
)
def test_a_repeated_event_gets_its_new_day(name, repeated):
    assert dated(name, date(2026, 12, 29), date(2027, 1, 5)) == repeated
