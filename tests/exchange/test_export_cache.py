import time

from scorekeeper.exchange.export_cache import export_file
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.simulation import made_up_entrants
from tests.events import make_event, play_by_seed


def exported(tournament, name="results", asked_at=None):
    tournament.refresh_from_db()
    return export_file(tournament, name, "csv", asked_at or time.monotonic())


def test_a_file_is_built_once_while_nothing_changes(actor, django_assert_num_queries):
    tournament = make_event(actor, ["Elm", "Yew"])
    first = exported(tournament)
    with django_assert_num_queries(0):
        assert export_file(tournament, "results", "csv", time.monotonic()) == first


def test_a_file_has_what_was_saved_before_it_was_asked_for_and_need_have_no_more(actor):
    tournament = make_event(actor, ["Elm", "Yew"])
    queued_at = time.monotonic() - 1
    before = exported(tournament)
    play_by_seed(actor, tournament)
    assert exported(tournament, asked_at=queued_at) == before
    assert exported(tournament) != before


def test_a_new_entrant_is_in_the_next_file(actor):
    tournament = make_event(actor, ["Elm", "Yew"], drawn=False)
    assert len(exported(tournament, "entrants").splitlines()) == 3
    add_entrants(actor, tournament, made_up_entrants(1))
    assert len(exported(tournament, "entrants").splitlines()) == 4
