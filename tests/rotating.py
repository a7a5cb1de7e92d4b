"""Sets up and plays a night of rotating partners, always through the services."""

from collections import Counter

from scorekeeper.models import Match
from scorekeeper.queries.event import load_event
from scorekeeper.queries.progress import next_step
from scorekeeper.rules.entries import WholeGame
from scorekeeper.rules.rounds import Round
from scorekeeper.rules.sides import Pair
from scorekeeper.services.matches import scoring
from scorekeeper.services.schedule.drawing import decide_tie, draw

from .events import command, make_event, stage


def rotating(format="tournament", **settings):
    return stage("rotating_partners", format, **settings)


def make_night(actor, names=8, *later_stages, slots=None, format="tournament", **settings):
    """Drawn, unless `drawn=False`. `names` may be a number, as for `make_event`."""
    return make_event(actor, names, rotating(format, slots=slots), *later_stages, **settings)


def play_night(actor, tournament, until_slot=None):
    """Plays what is drawn. The side with the best seed wins, with twenties that part most ties."""
    while True:
        event = load_event(tournament.pk)
        ready = [m for m in event.matches if m.is_open and m.slot <= (until_slot or m.slot)]
        if not ready:
            return event
        for info in ready:
            best = Pair(*(min(event.teams[team].seed for team in side) for side in info.sides))
            won = 100 if info.match_format.pays_difference else 8
            twenties = Pair(*(max(5 - seed, 0) for seed in best))
            a = WholeGame(won * (best.a < best.b), twenties.a * (best.a < best.b))
            b = WholeGame(won * (best.b < best.a), twenties.b * (best.b < best.a))
            match = Match.objects.get(pk=info.id)
            scoring.record_card(actor, match, command(match), [Round(Pair(a, b))])


def played_night(actor, names=8, **settings):
    """A finished tournament, which P1 (the first name) has won."""
    tournament = make_night(actor, names, **settings)
    play_night(actor, tournament)
    tournament.refresh_from_db()
    return tournament


def draw_knockout(actor, night):
    """Ties that hold it up go to whoever entered first."""
    while (step := next_step(load_event(night.pk))).kind == "decide":
        decide_tie(actor, step.stage.stage, sorted(step.ties[0]), "ruling")
    draw(actor, night)


def matches(night):
    return load_event(night.pk).matches


def first_match(night):
    return Match.objects.get(pk=matches(night)[0].id)


def games(night):
    event = load_event(night.pk)
    return Counter(event.teams[t].name for match in event.matches for t in match.everyone)
