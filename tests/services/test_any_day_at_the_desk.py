"""Random organizer's actions. The rules always hold, and what was announced is what happened.

The event is read straight from its rows here, and not by the code that finds effects.
"""

from collections import Counter
from random import Random

import pytest

from scorekeeper.exchange.archives.reading import read_archive
from scorekeeper.exchange.archives.writing import write_archive
from scorekeeper.models import Member, Player, PoolEntry
from scorekeeper.queries.event import load_event
from scorekeeper.queries.outlook import prospects
from scorekeeper.queries.places import places
from scorekeeper.queries.progress import next_step
from scorekeeper.rules.entries import WholeGame
from scorekeeper.rules.refusals import Refusal
from scorekeeper.rules.rounds import Round
from scorekeeper.rules.sides import Pair
from scorekeeper.services.change import NeedsConsent, dry_run
from scorekeeper.services.entrants import entering, withdrawals
from scorekeeper.services.entrants.players import merge_players
from scorekeeper.services.events import stages
from scorekeeper.services.events.tournaments import edit_tournament
from scorekeeper.services.importing.archive_import import import_archive
from scorekeeper.services.matches import scoring, undoing
from scorekeeper.services.schedule import drawing
from scorekeeper.services.schedule.boards import move_match
from scorekeeper.services.schedule.late_entries import fit_in_team
from scorekeeper.services.schedule.shortening import shorten_stage
from scorekeeper.services.take_back import take_back
from tests.events import command, entrant, make_event, points, stage

OPEN = ("ready", "playing")
ACTIONS = 70


class Day:
    """Each action gives a service, its arguments, and the id of the match that it edits."""

    def __init__(self, actor, seed):
        self.lot = lot = Random(seed)
        kind = ("round_robin", "swiss", "fixed_games", "single_elimination")[seed % 4]
        first = stage(kind, slots=2, pool_count=lot.choice([1, 1, 2]))
        last = stage("single_elimination", cut=lot.choice([2, 4]))
        boards = lot.choice([None, 2, 4])
        size = lot.randint(4, 5)
        self.event = make_event(actor, size, first, last, drawn=False, board_count=boards)

    def team(self):
        return self.lot.choice(list(self.event.teams.current()))

    def match(self, *states):
        matches = self.event.matches.current().filter(state__in=states).exclude(team_b=None)
        return self.lot.choice(list(matches.exclude(team_a=None)))

    def on(self, match, service, *arguments):
        return service, (match, command(match), *arguments), match.pk

    def card(self, *states):
        won, twenties = self.lot.choice([0, 2, 3, 6, 8]), self.lot.randint(0, 9)
        game = Round(Pair(WholeGame(won, twenties), WholeGame(8 - won, twenties)))
        return self.on(self.match(*states), scoring.record_card, [game])

    def go_on(self):
        step = next_step(load_event(self.event.pk))
        if step.kind == "decide":
            return drawing.decide_tie, (step.stage.stage, step.ties[0], "ruling"), None
        if step.kind == "draw":
            seed = self.lot.randrange(99)
            return lambda actor: drawing.draw(actor, self.event, seed=seed), (), None
        return self.card(*OPEN)

    def back(self):
        entries = self.event.log.exclude(journal=None).filter(taken_back=False)
        entry = self.lot.choice(list(entries[: self.lot.choice([1, 3, 30])]))
        return take_back, (entry,), entry.match_id

    def move(self):
        match = self.match(*OPEN)
        return move_match, (match, self.lot.randint(1, 3)), match.pk

    def edit_stage(self):
        stored = self.lot.choice(list(self.event.stages.current()))
        edited = stages.copy_of(stored)
        setattr(edited, self.lot.choice(["slots", "walkover_points"]), self.lot.randint(1, 3))
        return stages.edit_stage, (stored, edited), None

    def boards(self):
        count = self.lot.choice([None, 1, 2, 3])
        return lambda actor: edit_tournament(actor, self.event, board_count=count), (), None

    def action(self):
        lot, event, players = (
            self.lot,
            self.event,
            list(Player.objects.filter(organization=self.event.organization).order_by("pk")),
        )
        plain = [
            lambda: (entering.add_entrants, event, [entrant(f"Late {lot.randrange(99)}")]),
            lambda: (fit_in_team, [*event.teams.current()][-1]),
            lambda: (fit_in_team, [*event.teams.current()][-1]),
            lambda: (entering.remove_entrant, lot.choice([*event.teams.current()][3:])),
            lambda: (entering.check_in, event, [self.team().pk], lot.choice(["here", "absent"])),
            lambda: (entering.pin, self.team(), lot.choice([None, 1, 3])),
            lambda: (withdrawals.withdraw, self.team(), lot.choice(["walkovers", "annulled"])),
            lambda: (withdrawals.reinstate, lot.choice([*event.teams.filter(attendance="left")])),
            lambda: (merge_players, players[0], lot.choice(players[3:])),
            lambda: (shorten_stage, event, lot.randint(1, 3)),
            lambda: (drawing.set_aside_draw, lot.choice([*event.stages.all()])),
        ]
        scored = [
            lambda: self.card("finished"),
            lambda: self.on(self.match("finished", "playing"), undoing.undo),
            lambda: self.on(self.match(*OPEN), scoring.record_round, points(2, 0)),
            lambda: self.on(self.match(*OPEN, "finished"), scoring.declare, "walkover", "b"),
        ]
        others = [*[self.go_on] * 16, *[self.back] * 5, self.move, self.edit_stage, self.boards]
        while True:
            try:
                make = lot.choice(plain + scored + others)
                made = make()
            except IndexError:  # There is nothing of that kind to choose from.
                continue
            return (made[0], made[1:], None) if make in plain else made


def rows_of(tournament):
    matches = tournament.matches.current().select_related("team_a", "team_b", "pool__stage")
    return {match.pk: match for match in matches}


def facts(match):
    return (
        match.slot,
        match.team_a_id,
        match.team_b_id,
        match.ending,
        match.points_a,
        match.points_b,
    )


def standing(tournament):
    """Names by what is sure of them: "through", "out" or "first"."""
    event, sure = load_event(tournament.pk), set()
    for pool in event.current.pools if event.current else ():
        for team, outlook in prospects(event, pool).outlooks.items():
            if outlook.status != "open" and not event.teams[team].is_gone:
                sure.add((pool.stage.pk, outlook.status, team))
    if event.is_complete:
        sure |= {(0, "first", place.team.id) for place in places(event) if place.place == 1}
    return event, sure


def check_the_rules(tournament):
    members = Member.objects.current().filter(team__tournament=tournament, team__is_current=True)
    assert max(Counter(members.values_list("player", flat=True)).values(), default=1) == 1
    for entry in PoolEntry.objects.current().filter(team__tournament=tournament):
        assert entry.team.is_current
        assert entry.team.attendance != "absent"
    seats, boards = Counter(), Counter()
    for match in rows_of(tournament).values():
        own = match.pool.stage
        seats.update((own.pk, match.slot, t) for t in (match.team_a_id, match.team_b_id) if t)
        if match.board and match.state in OPEN:
            boards[own.pk, 0 if own.boards_float else match.slot, match.board] += 1
        assert own.kind != "swiss" or match.slot <= own.slots
    assert max([1, *seats.values(), *boards.values()]) == 1


def check_announcement(told, was, now, edited):
    """Each match that changed is named, and none that is named stayed as it was."""
    stages_kept = {m.pool.stage_id for m in was.values()} & {m.pool.stage_id for m in now.values()}
    changed, kept = set(), set()
    for pk in (was.keys() | now.keys()) - {edited}:
        old, new = was.get(pk), now.get(pk)
        match = old or new
        if not (match.team_a and match.team_b and match.pool.stage_id in stages_kept):
            continue
        is_moved = old and new and old.board not in (None, new.board) and new.state in OPEN
        is_same = old and new and facts(old) == facts(new) and not is_moved
        (kept if is_same else changed).add(f"{match.team_a} v {match.team_b} ")
    told = " ".join(told.replace(".", " ").split()) + " "
    assert not [title for title in changed if title not in told], told
    titles = {
        f"{m.team_a} v {m.team_b} "
        for m in (*was.values(), *now.values())
        if m.pk == edited or m.pk not in was or m.pk not in now or facts(was[m.pk]) != facts(m)
    }
    assert not [title for title in kept - changed - titles if title in told], told


@pytest.mark.parametrize("seed", range(8))
def test_any_day_at_the_desk(actor, desk, seed):
    day, outcomes = Day(actor, seed), Counter()
    tournament = day.event
    for _action in range(ACTIONS):
        service, arguments, edited = day.action()
        was, (before, sure), told = rows_of(tournament), standing(tournament), ""
        is_ordinary = edited in was and not was[edited].is_finished and service is not move_match
        try:
            try:
                service(desk, *arguments)
            except NeedsConsent as question:
                assert load_event(tournament.pk).tournament.version == before.tournament.version
                told = " ".join(question.consequences)
                service(desk.agreeing(question.token), *arguments)
        except NeedsConsent:
            pytest.fail(f"It asked again after: {told}")
        except Refusal:
            assert not told
            assert {pk: facts(m) for pk, m in rows_of(tournament).items()} == {
                pk: facts(m) for pk, m in was.items()
            }
            continue
        outcomes[bool(told)] += 1
        check_the_rules(tournament)
        after, now_sure = standing(tournament)
        is_a_draw = tournament.log.first().action in ("drawn", "slot-drawn")
        if is_ordinary or is_a_draw or service in (drawing.decide_tie, merge_players):
            continue
        check_announcement(told, was, rows_of(tournament), edited)
        if len(before.drawn) == len(after.drawn):
            teams = (after.teams[team] for _stage, _what, team in sure ^ now_sure)
            assert not [team for team in teams if not team.is_gone and team.name not in told], told
    assert set(outcomes) == {True, False}
    with dry_run():
        import_archive(actor, read_archive(write_archive(tournament)), replace=True)
