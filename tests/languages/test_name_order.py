"""Lists follow the reader's alphabet. Seedings, files and the API follow nobody's."""

import re
from random import Random

import pytest
from django.urls import reverse
from django.utils import translation

from scorekeeper.models import Organizer, Player
from scorekeeper.queries.event import load_event
from scorekeeper.queries.seeds import order_by_season
from scorekeeper.rules.names import sort_key
from scorekeeper.services.entrants.categories import set_category
from scorekeeper.services.schedule.drawing import draw
from tests.events import make_event, play_by_seed, team
from tests.meetings import make_division, make_meeting
from tests.seasons import make_season, night

HUNGARIAN = ["Cukor", "Csaba", "Ottó", "Ödön"]
ENGLISH = ["Csaba", "Cukor", "Ödön", "Ottó"]


def order_on(client, path, language):
    response = client.get(path, headers={"accept-language": language})
    assert response.status_code == 200
    text = str(response.json()) if path.startswith("/api/") else response.text
    return list(dict.fromkeys(re.findall("|".join(HUNGARIAN), text)))


def follows_the_reader(client, path):
    orders = [order_on(client, path, language) for language in ("hu", "en", "hu")]
    return orders == [HUNGARIAN, ENGLISH, HUNGARIAN]


@pytest.mark.parametrize(
    "names",
    [
        "Cukor, Czakó, Csaba, Dávid",
        "Duna, Dzurják, Dzsida, Elek",
        "Gulyás, Gyarmati, Halász",
        "Lukács, Lyka, Nusser, Nyári, Tüske, Tyukodi",
        "Sütő, Svéd, Szabó, Takács, Zoltán, Zúgó, Zsigmond",
        # A doubled digraph is that letter twice.
        "Kassai, Kastély, Kasza, Kaszinó, Kassza, Kaszt",
        "Menü, Meny, Mennyei, Menyus",
        "Megy, Meggyes, Megyó",
        # Length counts only where nothing else does.
        "Ábel, Adorján, Ágoston, Antal",
        "Egér, Éger, Égető, Egri",
        "EGÉR, éger",
        "Kerek, Kerék, Kérek",
        "Óbudai, Orbán, Ozorai, Őri, Ötvös, Pál",
        "Újvári, Utasi, Uzonyi, Űrhegyi, Üveges, Vajda",
        "Tor, Tór, Tör, Tőr",
        "Kis Zoltán, Kisfaludy Anna, Kiss Anna",
        "CUKOR, csaba, CSEH",
        "Ottó, O\u0308do\u0308n",
    ],
)
def test_the_hungarian_alphabet(names):
    ordered = names.split(", ")
    for given in (ordered[::-1], Random(1).sample(ordered, len(ordered))):
        assert sorted(given, key=lambda name: sort_key(name, "hu")) == ordered


@pytest.mark.parametrize("page", ["public:standings", "public:projector", "player:find"])
def test_an_events_entrants(client, actor, page):
    tournament = make_event(actor, ENGLISH[::-1], drawn=False)
    assert follows_the_reader(client, reverse(page, args=[tournament.slug]))


def test_a_meetings_people_but_not_in_the_api(client, actor, organizer):
    meeting = make_meeting(actor)
    make_division(actor, meeting, "Singles", ENGLISH[::-1])
    client.force_login(organizer)
    assert follows_the_reader(client, f"/m/{meeting.slug}/find/")
    assert follows_the_reader(client, f"/m/{meeting.slug}/check-in/")
    assert order_on(client, f"/api/v1/meetings/{meeting.slug}/people", "hu") == ENGLISH


def test_clubs_that_are_level(client, actor):
    meeting = make_meeting(actor, club_best=1)
    Player.objects.bulk_create(
        Player(organization=meeting.organization, name=f"P{n}", club=club)
        for n, club in enumerate(ENGLISH)
    )
    division = make_division(actor, meeting, "Singles", [f"P{n}" for n in range(4)])
    draw(actor, division)
    assert follows_the_reader(client, f"/m/{meeting.slug}/results/")


def test_officers(client, actor, organizer):
    organization = make_meeting(actor).organization
    organization.officers.add(*(Organizer.objects.create(username=name) for name in ENGLISH))
    client.force_login(organizer)
    assert follows_the_reader(client, reverse("officers"))


def test_categories(client, actor, organizer):
    tournament = make_event(actor)
    play_by_seed(actor, tournament)
    for name in ENGLISH:
        set_category(actor, tournament, name, [team(tournament, "P1").pk])
    client.force_login(organizer)
    for page in ("public:places", "organizer:categories"):
        assert follows_the_reader(client, reverse(page, args=[tournament.slug]))


def test_those_who_are_level_in_a_season_but_not_their_seeding_or_its_file(client, actor):
    season = make_season(actor, scale="5")
    night(actor, season, ENGLISH[::-1])
    assert follows_the_reader(client, f"/s/{season.slug}/print/1/")
    assert order_on(client, f"/s/{season.slug}/table.csv", "hu") == ENGLISH

    event = load_event(make_event(actor, ENGLISH[::-1], name="Final", drawn=False).pk)
    seedings = []
    for language in ("hu", "en"):
        with translation.override(language):
            seedings.append(order_by_season(event, season))
    assert seedings[0] == seedings[1]
    assert len(seedings[0]) == 4


def test_a_seasons_ranks_come_before_the_alphabet(client, actor):
    season = make_season(actor, scale="9,5")
    night(actor, season, ENGLISH[::-1])
    shown = order_on(client, f"/s/{season.slug}/print/1/", "hu")
    assert shown == ["Ottó", "Cukor", "Csaba", "Ödön"]
