"""Workbooks, and events left in all sorts of states."""

import io
from contextlib import suppress
from random import Random

import openpyxl

from scorekeeper.models import Match, Team
from scorekeeper.queries.event import load_event
from scorekeeper.queries.progress import next_step
from scorekeeper.rules.entries import Points, Total
from scorekeeper.rules.refusals import Conflict
from scorekeeper.rules.rounds import Round, points_award
from scorekeeper.rules.shots import Shot
from scorekeeper.rules.sides import Pair
from scorekeeper.services import simulation
from scorekeeper.services.entrants import withdrawals
from scorekeeper.services.matches import scoring, shots
from scorekeeper.services.simulation import SIMULATOR
from tests.events import command, make_event, stage

KINDS = ["round_robin", "fixed_games", "swiss", "single_elimination", "double_elimination"]
FORMATS = ["classic target=30", "tournament rounds=2", "race-3 even", "best-of-3 target=2"]
NAMES = ["Iñaki Wren", "=Elm+1", "<b>Yew", 'Al "Ace", Jr.', "Győző; Teal", "'=Fir", "-Oak", "Ash"]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def eventful(seed, kind=None, format=None, steps=None):
    """Two stages, played some way, with walkovers, horns, shots and withdrawals."""
    rng = Random(seed)
    kind, format = kind or rng.choice(KINDS), format or rng.choice(FORMATS)
    names = NAMES[: rng.randint(3, 8)]
    if rng.random() < 0.3:
        names = [f"{name} / Partner {number}" for number, name in enumerate(names)]
    stages = [
        stage(kind, format, slots=2, pool_count=rng.randint(1, 2), third_place=rng.random() < 0.5),
        stage(rng.choice(KINDS), rng.choice(FORMATS), slots=1, cut=4, final_format="race-2"),
    ]
    stages[0].walkover_points = rng.choice([None, 1])
    tournament = make_event(SIMULATOR, names, *stages)
    for _step in range(steps or rng.randint(0, 40)):
        event = load_event(tournament.pk)
        if next_step(event).kind == "done":
            break
        if ready := [match for match in event.matches if match.is_open]:
            with suppress(Conflict):
                _play(Match.objects.get(pk=rng.choice(ready[:2]).id), rng)
        else:
            simulation.move_on(tournament, rng)
    return tournament


def _play(match, rng):
    luck, format = rng.random(), match.match_format
    if luck < 0.06:
        outcome = rng.choice([("walkover", "a"), ("forfeit", "b"), ("absent", None)])
        scoring.declare(SIMULATOR, match, command(match), *outcome)
    elif luck < 0.12:
        scoring.end_on_time(SIMULATOR, match, command(match))
    elif luck < 0.16:
        how = rng.choice(["walkovers", "annulled"])
        withdrawals.withdraw(SIMULATOR, Team.objects.get(pk=match.team_a_id), how)
    elif luck < 0.2:
        shots.record_shot(SIMULATOR, match, command(match), Shot(contact=True))
    else:
        for _round in range(rng.randint(1, 4)):
            round = simulation.made_up_round(format, rng)
            if luck > 0.7 and format.pays_difference:
                round = Round(Pair(*map(Total, round.totals)))
            elif luck > 0.7:
                round = Round(Pair(*map(Points, points_award(round.totals), round.twenties)))
            scoring.record_round(SIMULATOR, match, command(match), round)
