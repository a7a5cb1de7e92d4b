"""Large changes are worked out with no lock, while referees go on saving."""

from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext

from scorekeeper.exchange.results.reading import lay_out_results, read_results
from scorekeeper.exchange.tabular.grid import Source
from scorekeeper.models import Appearance, Match, Round
from scorekeeper.queries.event import load_event
from scorekeeper.rules.refusals import Conflict
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.importing import progress
from scorekeeper.services.importing.parsed_results import BadRows
from scorekeeper.services.importing.results import import_results, preview_results
from scorekeeper.services.schedule import late_entries
from scorekeeper.services.schedule.late_entries import fit_in_team
from scorekeeper.services.take_back import take_back
from tests.events import entrant, make_event, match_of, play, points, result, stage

HEADER = "side_a,side_b,round,points_a,points_b\n"


def parsed(tournament, rows):
    return read_results(lay_out_results(Source(HEADER + rows))[0], tournament).stages


def drawn_games(*pairs):
    return "\n".join(f"{a},{b},{number},1,1" for a, b in pairs for number in range(1, 5))


def on_another_connection(action):
    def run():
        try:
            action()
        finally:
            connections.close_all()

    # Not waited for on leaving: behind a lock that this thread holds, it would never end.
    pool = ThreadPoolExecutor(1)
    pool.submit(run).result(timeout=15)
    pool.shutdown()


@pytest.fixture
def meanwhile(monkeypatch):
    """A Progress that runs the next action each time an import has checked its first match."""
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "SECONDS_BETWEEN", 0)

    def meanwhile(*actions):
        waiting = list(actions)
        return progress.Progress(
            lambda step: step.done == 1 and waiting and on_another_connection(waiting.pop(0))
        )

    return meanwhile


def saving(actor, tournament, *names):
    return lambda: play(actor, match_of(tournament, *names), points(1, 1))


@pytest.mark.django_db(transaction=True)
def test_a_round_saved_on_another_board_during_an_import_stops_neither(actor, meanwhile):
    tournament = make_event(actor)
    saves = meanwhile(*[saving(actor, tournament, "P3", "P4")] * 2)
    import_results(actor, tournament, parsed(tournament, drawn_games(("P1", "P2"))), progress=saves)
    # The second save would have come with a second attempt.
    assert match_of(tournament, "P3", "P4").rounds_played == 1
    assert match_of(tournament, "P1", "P2").is_finished


@pytest.mark.django_db(transaction=True)
def test_an_import_goes_on_from_a_round_saved_meanwhile(actor, meanwhile):
    tournament = make_event(actor)
    save = meanwhile(saving(actor, tournament, "P1", "P2"))
    stages = parsed(tournament, drawn_games(("P1", "P2")))
    assert import_results(actor, tournament, stages, progress=save).rounds == 3
    assert (Round.objects.count(), Appearance.objects.count()) == (4, 2)


@pytest.mark.django_db(transaction=True)
def test_an_import_never_overwrites_a_round_saved_meanwhile(actor, meanwhile):
    tournament = make_event(actor)
    save = meanwhile(saving(actor, tournament, "P1", "P2"))
    with pytest.raises(BadRows, match=r"Row 2: Round 1 of .* is stored as 1 – 1"):
        import_results(
            actor, tournament, parsed(tournament, "P1,P2,1,2,0\nP3,P4,1,2,0"), progress=save
        )
    assert Round.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_team_entered_during_an_import_is_not_entered_again(actor, meanwhile):
    tournament = make_event(actor)
    entry = meanwhile(lambda: add_entrants(actor, tournament, [entrant("Elm")]))
    import_results(actor, tournament, parsed(tournament, "P1,Elm,,6,2"), progress=entry)
    assert tournament.teams.count() == 5


@pytest.mark.django_db(transaction=True)
def test_a_final_gets_one_side_from_an_import_and_one_from_a_referee(actor, meanwhile):
    tournament = make_event(actor, 4, stage("single_elimination"))
    save = meanwhile(lambda: result(actor, tournament, "P2", "P3"))
    import_results(actor, tournament, parsed(tournament, "P1,P4,,6,2"), progress=save)
    assert match_of(tournament, "P1", "P2").state == "ready"


def test_a_preview_only_reads(actor):
    tournament = make_event(actor, 4, stage("single_elimination"))
    stages = parsed(tournament, "P3,P1,,5,3\nP1,P4,,8,0\nP2,P3,,2,6")
    with CaptureQueriesContext(connection) as queries:
        assert preview_results(actor, tournament, stages).matches == 3
    assert all(q["sql"].startswith("SELECT") and " FOR " not in q["sql"] for q in queries)


def statements_under_the_lock(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return len(queries) - [query["sql"].split()[0] for query in queries].index("SAVEPOINT")


@pytest.mark.parametrize("drawn", [True, False])
def test_a_larger_import_needs_no_more_statements_under_the_lock(actor, drawn):
    def statements(teams):
        names = [f"P{teams}-{number}" for number in range(teams)]
        tournament = make_event(actor, names if drawn else ["Elm"], drawn=drawn)
        stages = parsed(tournament, drawn_games(*combinations(names, 2)))
        return statements_under_the_lock(lambda: import_results(actor, tournament, stages))

    assert statements(20) == statements(3)


def pool_with_a_latecomer(actor, teams):
    tournament = make_event(actor, teams)
    play(actor, tournament.matches.first(), points(1, 1))
    return tournament, *add_entrants(actor, tournament, [entrant("Late")])


def schedule(tournament):
    return set(tournament.matches.current().values_list("pk", "slot", "board", "first_seat"))


def test_a_late_entry_moves_matches_in_bulk_and_can_be_taken_back(actor):
    tournament, late = pool_with_a_latecomer(actor, 30)
    before = schedule(tournament)
    statements = statements_under_the_lock(lambda: fit_in_team(actor.agreeing(), late))
    assert len(before - schedule(tournament)) > 50
    assert statements < 25
    take_back(actor, tournament.log.first())
    assert schedule(tournament) == before


def scoring_what_moves(monkeypatch, actor, tournament, times):
    """While a late entry is being worked out, a match that it moves begins."""
    fit_in, begun = late_entries.fit_in, []

    def overtaken(newcomer, teams, started, unplayed, *rest):
        wanted = fit_in(newcomer, teams, started, unplayed, *rest)
        slots = {pairing.teams: pairing.slot for pairing in wanted}
        if len(begun) < times:
            moved = next(pairing for pairing in unplayed if slots[pairing.teams] != pairing.slot)
            match = Match.objects.get(team_a__in=moved.teams, team_b__in=moved.teams)
            begun.append(play(actor, match, points(1, 1)))
        return wanted

    monkeypatch.setattr(late_entries, "fit_in", overtaken)
    return begun


def test_a_match_that_begins_during_a_late_entry_stays_where_it_is(actor, monkeypatch):
    tournament, late = pool_with_a_latecomer(actor, 8)
    begun = scoring_what_moves(monkeypatch, actor, tournament, times=1)
    fit_in_team(actor.agreeing(), late)
    assert {(m.pk, m.slot, m.board, m.first_seat) for m in begun} < schedule(tournament)
    assert len(load_event(tournament.pk).matches) == 36


def test_a_late_entry_that_is_overtaken_every_time_gives_up(actor, monkeypatch):
    tournament, late = pool_with_a_latecomer(actor, 20)
    scoring_what_moves(monkeypatch, actor, tournament, times=5)
    with pytest.raises(Conflict, match="Try again"):
        fit_in_team(actor.agreeing(), late)
    assert not late.entries.exists()
