"""One sender lives through a day of random play, and the mirror misses no row of it."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from scorekeeper.access.actors import as_link
from scorekeeper.exchange.archives.writing import stored_rows
from scorekeeper.exchange.mirroring.wire import FIELDS, TOURNAMENT_FIELDS
from scorekeeper.models import Disc, Incident, Player, Team
from scorekeeper.queries.history import History
from scorekeeper.queries.scorecards import scorecard
from scorekeeper.rules import rounds
from scorekeeper.rules.board import Point
from scorekeeper.rules.entries import Discs
from scorekeeper.rules.refusals import Refusal
from scorekeeper.rules.shots import Shot
from scorekeeper.rules.sides import Pair
from scorekeeper.services.accounts.links import player_links
from scorekeeper.services.events import clock
from scorekeeper.services.matches import alerts, scoring, seating, shots, undoing
from scorekeeper.services.mirroring.rows import ids_from
from tests.events import command, make_event, points, stage
from tests.services.test_any_day_at_the_desk import OPEN, Day

TURNS = 30
SHAPES = {
    "tiers": lambda: (
        6,
        stage(grouping="tiers", pool_count=2),
        stage("single_elimination", cut=2, grouping="same_pools", tier_playoffs={"A": {"cut": 3}}),
    ),
    "swiss": lambda: (5, stage("swiss", slots=2), stage("single_elimination", cut=4)),
    "double": lambda: (5, stage("double_elimination")),
    "rotating": lambda: (8, stage("rotating_partners", slots=2)),
}


class Play(Day):
    """Referees and players at the boards, beside the desk."""

    def __init__(self, actor, shape):

        self.actor, self.lot = actor, Random(shape)
        size, *stages = SHAPES[shape]()
        own = {"board_count": self.lot.choice([2, 2, None]), "player_scoring": "confirm"}
        self.event = make_event(actor, size, *stages, **own)

    def at_a_board(self):
        lot, match = self.lot, self.match(*OPEN, *["finished"] * (self.lot.random() < 0.3))
        who, seen = self.actor, command(match)
        if lot.random() < 0.3:
            link = player_links(who, self.event)[lot.choice([match.team_a_id, match.team_b_id])]
            who = as_link(link)
        history = History(scorecard(match, 1))
        discs = rounds.Round(Pair(Discs((Point(lot.uniform(40, 250), 0),), 1), Discs((), 0)))
        penalty = lot.choice(Incident.Penalty.values)
        plays = [
            lambda: scoring.record_round(who, match, seen, discs),
            lambda: scoring.record_round(who, match, seen, points(0, 2)),
            lambda: scoring.record_card(who, match, seen, [points(2, 0)] * 4),
            lambda: scoring.swap_round(who, match, seen, 1),
            lambda: scoring.end_on_time(who, match, seen),
            lambda: shots.record_shot(who, match, seen, Shot()),
            lambda: shots.record_incident(who, match, seen, 0, "left-chair", penalty),
            lambda: shots.record_incident(who, match, seen, 1, "left-chair", "warning"),
            lambda: shots.remove_incident(who, match, seen.id, lot.choice([*history.incidents])),
            lambda: undoing.undo(who, match, seen),
            lambda: undoing.undo(who, match, seen, history.done[0].step.id),
            lambda: undoing.redo(who, match, seen, history.undone[0].step.id),
            lambda: undoing.redo(who, match, seen, history.undone[0].step.id),
            lambda: alerts.confirm_result(who, match, seen),
            lambda: alerts.dispute(who, match, seen.id),
            lambda: seating.arrange(
                who,
                match,
                seen.id,
                light_side=lot.choice("ab"),
                seats_swapped=Pair(False, False),
                first_seat=1,
            ),
        ]
        lot.choice(plays)()

    def step(self):
        with suppress(Refusal, IndexError):
            chance = self.lot.random()
            if chance < 0.6:
                self.at_a_board()
            elif chance < 0.62:
                clock.start(self.actor, self.event, 8)
            else:
                service, arguments, _match = self.action()
                service(self.actor, *arguments)


def all_rows(tournament, ids=None):
    """With `ids`, under the ids that they have at the mirror."""
    tournament.refresh_from_db()
    found = {
        "settings": Counter(
            (n, repr(getattr(tournament, n))) for n in TOURNAMENT_FIELDS if n != "slug"
        )
    }

    def renumbered(teams):
        return list(map(renumbered, teams)) if isinstance(teams, list) else ids[Team][teams]

    def value(field, stored):
        if ids and field.name in ("intake", "order"):
            return renumbered(stored)
        own = ids and field.is_relation and stored and ids.get(field.related_model)
        return own.get(stored, "missing") if own else stored

    for model, fields in FIELDS.items():
        if model is Disc:
            rows = stored_rows(Disc, tournament).values_list(
                "round__number", "round__is_current", "side", "x", "y"
            )
            found["discs"] = Counter(rows)
            continue
        # A player may be one that the hosted roster had already.
        own = [f for f in fields if model is not Player or f.name in ("name", "club")]
        found[model.__name__] = Counter(
            repr([(f.name, value(f, getattr(row, f.attname))) for f in own])
            for row in stored_rows(model, tournament)
        )
    return found


@pytest.mark.parametrize("shape", SHAPES)
def test_a_sender_that_lives_all_day_misses_nothing(actor, hosted, shape):
    play = Play(actor.agreeing(), shape)
    sender = hosted.mirror(play.event)
    for _turn in range(TURNS):
        for _step in range(play.lot.choice([1, 1, 3])):
            play.step()
        sender.send()
        mirror = hosted.of(play.event)
        assert all_rows(mirror) == all_rows(play.event, ids_from(mirror.mirror.ids))
