"""The demo's invented club: a season under way, and a meeting that plays on by itself."""

from datetime import date, timedelta
from itertools import cycle
from random import Random

from django.utils import timezone
from django.utils.translation import gettext as _

from ..draws.round_robin import round_robin
from ..models import Match, Meeting, Organization, Round, Stage, Tournament
from ..queries.roster import Entrant, Person
from ..rules import rounds
from ..rules.entries import Points
from ..rules.names import same_name_key
from ..rules.sides import Pair
from .accounts.links import make_link, player_links
from .accounts.organizations import organization_for, rename_organization
from .entrants.entering import add_entrants
from .events.dated_names import dated
from .events.tournaments import create_tournament
from .importing.parsed_results import FileEntry, FileMatch, FilePool, FileRound, FileStage
from .importing.results import import_results
from .meetings.meetings import create_meeting
from .registrations.terms import set_terms
from .schedule.boards import OPEN
from .schedule.drawing import draw
from .seasons.joining import join
from .seasons.seasons import create_season
from .simulation import CLUBS, SIMULATOR, move_on, play_match, play_round

# Of the season, the meeting and its singles.
SLUG = "demo"
VISITORS_BOARD = 1
# A visitor who saved a round this lately may still be scoring.
PATIENCE = timedelta(minutes=3)

_PAST_NIGHTS, _PLAYERS_A_NIGHT, _ENTERED_EARLY = 5, 9, 7
# As long and as alike as real names are. The surnames are trees and birds.
_REGULARS = (
    "Francisco Javier Abedul Garza",
    "Francisco Javier Abedul Mirlo",
    "María José Alcornoque",
    "María de los Ángeles Ruiseñor",
    "Miren Itziar Gaztainondo",
    "Iñaki Txantxangorri",
    "Søren Bøgetræ Rødhals",
    "Łukasz Jarzębina-Słowik",
    "Siobhán O’Heron",
    "Jean-François Châtaignier",
    "Zsuzsanna Tölgyfa-Fülemüle",
    "Hans-Jürgen Zaunkönig",
    "Олена Горобина",
    "Bạch Dương Thị Họa Mi",
    "Alder Finch",
    "Yew Wren",
)
_PAIRS = (
    ("Juan Bautista Madroño Jilguero", "María del Carmen Encina"),
    ("Maddalen Urkiaga Enara", "Joxe Mari Pagoaga"),
    ("Győző Nyírfa-Cinege", "Erzsébet Hársfa"),
    ("Anne-Sophie Mésange", "Christopher Nightingale-Ash"),
    ("Giovanni Battista Pettirosso", "Małgorzata Brzoza"),
    ("Hazel Kestrel", "Rowan Plover"),
)


def invented() -> str:
    return _("The club, its players and their results are invented.")


def start_demo() -> None:
    rng = Random(20)
    club = organization_for(SIMULATOR)
    rename_organization(SIMULATOR, club, "Demo Crokinole Club")
    meeting = create_meeting(
        SIMULATOR, slug=SLUG, name="Demo Open", venue="North Hall", notes=invented(), board_count=10
    )
    singles = _singles(meeting, rng)
    _doubles(meeting, rng)
    days = [meeting.first_day + timedelta(weeks=n) for n in range(-_PAST_NIGHTS, 0)]
    nights = [_past_night(club, day, rng) for day in days]
    coming = _coming_night(meeting.first_day + timedelta(weeks=1))
    season = create_season(SIMULATOR, club, "Demo League", slug=SLUG, best=4)
    join(SIMULATOR, season, [*nights, singles, coming])
    for _round in range(16):
        play_a_little(rng)
    make_link(SIMULATOR, singles, [VISITORS_BOARD])
    player_links(SIMULATOR, singles)


def _singles(meeting: Meeting, rng: Random) -> Tournament:
    """It is a board short, so matches take the next free one, and none overtakes the visitor's."""
    stages = [
        Stage(name="Pools", kind=Stage.Kind.ROUND_ROBIN, format="classic", pool_count=2),
        Stage(name="Playoffs", kind=Stage.Kind.SINGLE_ELIMINATION, cut=2, cut_by="per_pool"),
    ]
    singles = create_tournament(
        SIMULATOR,
        stages,
        slug=SLUG,
        name="Demo Singles",
        meeting=meeting,
        date=meeting.first_day,
        board_count=7,
        player_scoring="on",
    )
    people = map(Person, _REGULARS, cycle(CLUBS))
    _begin(singles, [Entrant((person,)) for person in people], rng)
    return singles


def _doubles(meeting: Meeting, rng: Random) -> None:
    doubles = create_tournament(
        SIMULATOR,
        [Stage(name="Round robin", kind=Stage.Kind.ROUND_ROBIN, format="tournament")],
        slug=f"{SLUG}-doubles",
        name="Demo Doubles",
        meeting=meeting,
        date=meeting.first_day,
        team_size=2,
        first_board=8,
        board_count=3,
    )
    pairs = zip(_PAIRS, cycle(CLUBS))
    _begin(doubles, [Entrant((Person(a, club), Person(b, club))) for (a, b), club in pairs], rng)


def _begin(division: Tournament, entrants: list[Entrant], rng: Random) -> None:
    add_entrants(SIMULATOR, division, entrants)
    draw(SIMULATOR, division, seed=20)
    for match_id in division.matches.filter(slot__lte=2).values_list("pk", flat=True):
        play_match(match_id, rng)


def _night_of(day: date) -> str:
    return dated("Club night", day, day)


def _past_night(club: Organization, day: date, rng: Random) -> Tournament:
    """Imported, which is far quicker than playing it."""
    field = rng.sample(_REGULARS, _PLAYERS_A_NIGHT)
    pool = FilePool("", {same_name_key(name): FileEntry(0, name) for name in field})
    for row, pairing in enumerate(round_robin(range(len(field)), seed=20)):
        names = Pair(field[pairing.a], field[pairing.b])
        card = [FileRound(row, _card_round(*names, rng)) for _round in range(4)]
        pool.matches.append(FileMatch(row, names, slot=pairing.slot, rounds=card))
    night = Tournament(slug=f"night-{day}", name=_night_of(day), date=day, organization=club)
    stage = FileStage("Round robin", usual_format="tournament", pools=[pool])
    import_results(SIMULATOR, night, [stage])
    return club.tournaments.get(slug=night.slug)


def _card_round(a: str, b: str, rng: Random) -> rounds.Round:
    """Those earlier in the list win more, so that the ratings have something to find."""
    skill_a, skill_b = (24 - _REGULARS.index(name) for name in (a, b))
    (points,) = rng.choices((2, 1, 0), (skill_a, 4, skill_b))
    entries = (Points(own, twenties=rng.randint(0, 2 + own)) for own in (points, 2 - points))
    return rounds.Round(Pair(*entries))


def _coming_night(day: date) -> Tournament:
    stage = Stage(name="Round robin", kind=Stage.Kind.ROUND_ROBIN, format="tournament")
    night = create_tournament(SIMULATOR, [stage], name=_night_of(day), date=day)
    set_terms(SIMULATOR, night, takes_entries=True, capacity=12, venue="North Hall")
    add_entrants(
        SIMULATOR, night, [Entrant((Person(name),)) for name in _REGULARS[:_ENTERED_EARLY]]
    )
    return night


def play_a_little(rng: Random) -> None:
    """One round somewhere. The visitor's board is played only when no other has anything left."""
    divisions = Tournament.objects.filter(meeting__slug=SLUG)
    matches = Match.objects.current().filter(tournament__in=divisions, state__in=OPEN)
    for division in divisions.exclude(pk__in=matches.values("tournament")):
        move_on(division, rng)
    on_boards = matches.exclude(board=None)
    lately = Round.objects.filter(entered_at__gt=timezone.now() - PATIENCE)
    visited = lately.exclude(entered_by=SIMULATOR.name).filter(match__tournament__in=divisions)
    if others := list(on_boards.exclude(board=VISITORS_BOARD).order_by("-slot", "pk")):
        earliest = {match.tournament_id: match.slot for match in others}
        play_round(rng.choice([m for m in others if m.slot == earliest[m.tournament_id]]).pk, rng)
    elif (left := on_boards.first()) and not visited.exists():
        play_round(left.pk, rng)
