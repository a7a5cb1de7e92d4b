"""Made-up play, through the same services as real play: for the demo, tests and benchmarks."""

import math
import uuid
from random import Random

from ..access.actors import OPERATOR
from ..models import Match, Tournament
from ..queries.event import load_event
from ..queries.progress import next_step
from ..queries.roster import Entrant, Person
from ..rules.board import DISC_RADIUS, LIMITS, Point
from ..rules.entries import Discs
from ..rules.formats import Format
from ..rules.refusals import Conflict
from ..rules.rounds import Round
from ..rules.sides import Pair
from .matches.commands import Command
from .matches.scoring import record_round
from .schedule.drawing import decide_tie, draw

SIMULATOR = OPERATOR.agreeing()
# Trees and birds, so that nobody takes them for real people.
_FIRST = ("Alder", "Birch", "Cedar", "Elm", "Hazel", "Larch", "Maple", "Rowan", "Willow", "Yew")
_LAST = ("Finch", "Heron", "Kestrel", "Lark", "Plover", "Robin", "Swift", "Teal", "Wren")
CLUBS = ("North Hall", "Riverside", "Old Mill", "")


def made_up_entrants(count: int, team_size: int = 1) -> list[Entrant]:
    def person(index: int) -> Person:
        lap = index // (len(_FIRST) * len(_LAST))
        name = f"{_FIRST[index % len(_FIRST)]} {_LAST[index % len(_LAST)]}"
        return Person(f"{name} {lap + 1}" if lap else name, CLUBS[index % len(CLUBS)])

    return [
        Entrant(tuple(person(team * team_size + seat) for seat in range(team_size)))
        for team in range(count)
    ]


def made_up_round(format: Format, rng: Random) -> Round:
    resting: list[Point] = []

    def side() -> Discs:
        twenties = min(rng.choice((0, 0, 1, 1, 2, 3)), format.discs)
        first = len(resting)
        for _disc in range(rng.randint(0, min(4, format.discs - twenties))):
            distance, angle = rng.uniform(40, LIMITS[5] - 5), rng.uniform(0, math.tau)
            place = Point(
                round(distance * math.cos(angle), 1), round(distance * math.sin(angle), 1)
            )
            if all(math.dist(place, other) > 2 * DISC_RADIUS for other in resting):
                resting.append(place)
        return Discs(tuple(resting[first:]), twenties)

    return Round(Pair(side(), side()))


def play_round(match_id: int, rng: Random) -> bool:
    """Whether the match goes on after it."""
    match = Match.objects.get(pk=match_id)
    command = Command(uuid.uuid4().hex, match.version)
    answer = record_round(SIMULATOR, match, command, made_up_round(match.match_format, rng))
    return bool(answer.summary["state"] == Match.State.PLAYING)


def play_match(match_id: int, rng: Random) -> None:
    while play_round(match_id, rng):
        pass


def move_on(tournament: Tournament, rng: Random) -> None:
    """Do what an organizer would between slots: settle a tie, or make the next draw."""
    step = next_step(load_event(tournament.pk))
    if step.kind == "decide" and step.stage:
        tie = step.ties[0]
        decide_tie(SIMULATOR, step.stage.stage, rng.sample(tie, len(tie)), "shoot-out")
    elif step.kind == "draw":
        draw(SIMULATOR, tournament, seed=rng.randrange(1_000_000))


def play_stage(tournament: Tournament, rng: Random) -> None:
    """Play every match that has been drawn."""
    matches = tournament.matches.current().filter(state__in=("ready", "playing"))
    while match_id := matches.values_list("pk", flat=True).first():
        play_match(match_id, rng)


def play_to_the_end(tournament: Tournament, rng: Random) -> None:
    while (step := next_step(load_event(tournament.pk))).kind != "done":
        if step.kind not in ("play", "decide", "draw"):
            raise Conflict(step.sentence)
        play_stage(tournament, rng)
        move_on(tournament, rng)
