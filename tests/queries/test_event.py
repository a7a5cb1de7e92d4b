import pytest

from scorekeeper.models import Tournament
from scorekeeper.queries.event import load_event, loading_once
from scorekeeper.queries.info import MATCH_COLUMNS
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.schedule.drawing import draw
from tests.events import entrant, make_event, play_by_seed, stage

pytestmark = pytest.mark.django_db


def test_matches_read_in_plain_sql_are_what_the_orm_reads(actor):
    tournament = make_event(actor, 4, stage(), stage("single_elimination"))
    play_by_seed(actor, tournament)

    def assert_the_same():
        pools = load_event(tournament.pk).pools.values()
        loaded = sorted(match[: len(MATCH_COLUMNS)] for pool in pools for match in pool.matches)
        stored = tournament.matches.current().order_by("pk").values_list(*MATCH_COLUMNS)
        assert repr(loaded) == repr(list(stored))

    assert_the_same()
    draw(actor, tournament, seed=1)
    assert_the_same()


def test_a_tournament_that_changed_after_it_was_read_is_read_again(actor):
    tournament = make_event(actor, 4)
    outdated = Tournament.objects.get(pk=tournament.pk)
    add_entrants(actor, tournament, [entrant("Late")])
    with loading_once(outdated):
        event = load_event(tournament.pk)
    assert len(event.teams) == 5
    assert event.tournament.stamp != outdated.stamp
