"""Short ways to set up and play an event, always through the services."""

import uuid

from scorekeeper.models import Match, Stage
from scorekeeper.queries.event import load_event
from scorekeeper.queries.roster import Entrant, Person
from scorekeeper.rules.entries import Points, Total, WholeGame
from scorekeeper.rules.rounds import Round
from scorekeeper.rules.sides import Pair
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.events.stages import copy_of, edit_stage
from scorekeeper.services.events.tournaments import create_tournament
from scorekeeper.services.matches import scoring
from scorekeeper.services.matches.commands import Command
from scorekeeper.services.schedule.drawing import draw


def stage(kind="round_robin", format="tournament", **settings):
    return Stage(kind=kind, format=format, **settings)


def entrant(name):
    """A name, or two with a slash between them."""
    return Entrant(tuple(Person(part.strip()) for part in name.split("/")))


def make_event(actor, names=4, *stages, drawn=True, **settings):
    """`names` may be a number, for P1, P2 and so on in seed order."""
    if isinstance(names, int):
        names = [f"P{seed}" for seed in range(1, names + 1)]
    settings = {"name": "Test Open", "team_size": 2 if "/" in names[0] else 1, **settings}
    tournament = create_tournament(actor, stages or [stage()], **settings)
    add_entrants(actor, tournament, [entrant(name) for name in names])
    if drawn:
        draw(actor, tournament, seed=1)
    tournament.refresh_from_db()
    return tournament


def edit(actor, tournament, position, **settings):
    """Change some settings of the stage at that position."""
    stored = tournament.stages.get(position=position)
    edited = copy_of(stored)
    vars(edited).update(settings)
    edit_stage(actor, stored, edited)


def team(tournament, name):
    return tournament.teams.get(name=name, is_current=True)


def match_of(tournament, *names):
    """The latest match with these teams in it."""
    cards = [m for m in load_event(tournament.pk).matches if set(names) <= {m.name_a, m.name_b}]
    return Match.objects.get(pk=cards[-1].id)


def command(match):
    """A new command against the match's present version."""
    match.refresh_from_db()
    return Command(uuid.uuid4().hex, match.version)


def totals(a, b, twenties=(0, 0)):
    return Round(Pair(Total(a, twenties[0]), Total(b, twenties[1])))


def points(a, b, twenties=(0, 0)):
    return Round(Pair(Points(a, twenties[0]), Points(b, twenties[1])))


def play(actor, match, *rounds):
    for round in rounds:
        scoring.record_round(actor, match, command(match), round)
    match.refresh_from_db()
    return match


def result(actor, tournament, first, second, score=(8, 0), twenties=(0, 0)):
    """Type in a whole game, in place of any earlier score. `first`'s figures come first."""
    match = match_of(tournament, first, second)
    entries = Pair(WholeGame(score[0], twenties[0]), WholeGame(score[1], twenties[1]))
    entries = entries if match.team_a.name == first else entries.swapped()
    scoring.record_card(actor, match, command(match), [Round(entries)])
    match.refresh_from_db()
    return match


def play_by_seed(actor, tournament, score=(8, 0)):
    """The better seed wins every match that has been drawn."""
    while ready := [m for m in load_event(tournament.pk).matches if m.is_open]:
        teams = load_event(tournament.pk).teams
        better, worse = sorted((teams[t] for t in ready[0].teams), key=lambda card: card.seed)
        result(actor, tournament, better.name, worse.name, score)


def table(tournament, stage=-1, pool=0):
    """Rank, name and points of each row."""
    event = load_event(tournament.pk)
    rows = event.drawn[stage].pools[pool].rows
    return [(row.rank, event.teams[row.team].name, row.points) for row in rows]


def pairs(tournament):
    """The sides of each match in the current stage."""
    return [{m.name_a, m.name_b} - {""} for m in load_event(tournament.pk).current.matches]
