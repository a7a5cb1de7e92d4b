"""An event with something on every screen, and the addresses of all those screens."""

import re
from random import Random

from django.urls import reverse
from django.utils.html import strip_tags

from scorekeeper.models import Match
from scorekeeper.rules.board import Point
from scorekeeper.rules.shots import Shot
from scorekeeper.services.events import clock
from scorekeeper.services.matches import shots
from scorekeeper.services.simulation import move_on, play_match, play_round, play_stage
from tests.events import command, make_event, stage

LONG_NAMES = [f"{letter}{'W' * 49}" for letter in "ABCDEF"]

# Made up, in several languages. The first four begin alike.
PEOPLE = [
    *(f"Francisco Javier {name}" for name in ("Goikoetxea", "Goikoetxeta", "Ruiz", "de la Garza")),
    "María José Etxeberria",
    "María de los Ángeles Ruiseñor",
    "Søren Bøgetræ Møller",
    "Łukasz Jarzębina-Słowik",
    "Siobhán O’Brien",
    "Jean-François Châtaignier",
    "Zsuzsanna Tölgyfa-Fülemüle",
    "HANS-JÜRGEN ZAUNKÖNIG",
    "Олена Горобина",
    "Αλέξανδρος Κυπαρισσόπουλος",
    "Bạch Dương Thị Họa Mi",
    "Al Yew",
]
PAIRS = [f"{name} / {PEOPLE[(seat + 4) % 16]} II" for seat, name in enumerate(PEOPLE)]
# Each as long as a name may be.
_LONGEST = [f"{name} {' '.join(PEOPLE[4:9])}"[:99] + "x" for name in PEOPLE]
LONGEST_PAIRS = [f"{a} / {b}" for a, b in zip(_LONGEST[:8], _LONGEST[8:], strict=True)]


def shoot(actor, match, number, place, contact=True):
    shots.record_shot(actor, match, command(match), Shot({number: place}, contact))


def busy_event(actor, names=6, **settings):
    """Pools played out, and playoffs in which a round has been kept shot by shot."""
    rng = Random(1)
    pools = stage(format="tournament rounds=1", pool_count=2, minutes=8)
    playoffs = stage("single_elimination", "race-5 discs=2", cut=2, cut_by="per_pool")
    tournament = make_event(actor, names, pools, playoffs, player_scoring="on", **settings)
    play_stage(tournament, rng)
    while not tournament.matches.filter(state="ready").exists():
        move_on(tournament, rng)
    match, other = tournament.matches.filter(state="ready")
    play_match(other.pk, rng)
    play_round(match.pk, rng)
    for number in (1, 2, 3, 4, 1):
        shoot(actor, match, number, Point(20.5 * number, 40))
    shots.record_incident(actor, match, command(match), 0, "left-chair", "warning")
    clock.start(actor, tournament, 8, slot=1)
    return tournament


def finished_event(actor, names=4, **settings):
    tournament = make_event(actor, names, stage("single_elimination", "race-3"), **settings)
    play_stage(tournament, Random(1))
    return tournament


def pages_of(tournament):
    """Every address of a busy event that a spectator may open."""
    slug = tournament.slug
    match = Match.objects.get(tournament=tournament, state="playing")
    plain = [
        *(f"public:{name}" for name in ("standings", "matches", "crosstables", "brackets")),
        *(f"public:{name}" for name in ("twenties", "places", "projector", "rules")),
        *(f"paper:{name}" for name in ("index", "by-name", "by-board", "brackets", "results")),
        *("paper:standings", "paper:rules", "player:find"),
    ]
    return [
        *(reverse(name, args=[slug]) for name in plain),
        reverse("public:standings", args=[slug, 1]),
        reverse("public:match", args=[slug, match.pk]),
        reverse("public:replay", args=[slug, match.pk, 2]),
        reverse("public:strip", args=[slug, match.board]),
        reverse("player:team", args=[slug, match.team_a_id]),
        reverse("player:record", args=[slug, match.team_a.players.first().pk]),
    ]


def organizers_pages_of(tournament):
    return [reverse(f"paper:{name}", args=[tournament.slug]) for name in ("boards", "scorecards")]


def screens_of(tournament):
    match = Match.objects.get(tournament=tournament, state="playing")
    return [
        *("standings", "matches", "crosstables", "brackets", "twenties", "places", "projector"),
        *(f"watch:{match.pk}", f"team:{match.team_a_id}", f"strip:{match.board}"),
    ]


def words(client, name, *arguments, **query):
    """A page's text, with single spaces between its elements."""
    response = client.get(reverse(name, args=arguments), query)
    assert response.status_code == 200
    return " ".join(strip_tags(re.sub("<", " <", response.text)).split())
