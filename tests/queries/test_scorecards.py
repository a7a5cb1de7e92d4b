import sqlite3
from random import Random

import pytest
from django.db import connection, transaction

from scorekeeper.models import Disc, Match, Round
from scorekeeper.queries.ids import among
from scorekeeper.queries.scorecards import scorecards
from scorekeeper.services.simulation import play_match
from tests.events import make_event

TABLES = [model._meta.db_table for model in (Match, Round, Disc)]


def played(actor):
    tournament = make_event(actor, 6)
    for pk in tournament.matches.values_list("pk", flat=True):
        play_match(pk, Random(pk))
    return tournament


def rows_read():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables "
            "WHERE relname = ANY(%s)",
            [TABLES],
        )
        return cursor.fetchone()[0]


# Statistics outlast a rollback, so this test must end by truncating the tables.
@pytest.mark.django_db(transaction=True)
@pytest.mark.skipif(
    connection.vendor != "postgresql", reason="SQLite gathers no statistics unasked"
)
def test_each_row_is_read_once_though_postgresql_takes_the_tables_for_empty(actor):
    with transaction.atomic():
        played(actor)
        transaction.set_rollback(True)
    with transaction.atomic():
        connection.cursor().execute(f"ANALYZE {', '.join(TABLES)}")
        tournament = played(actor)
        stored = Match.objects.count() + Round.objects.count() + Disc.objects.count()

        before = rows_read()
        cards = scorecards(tournament.matches.all(), 1)

        assert [len(card.rounds) for card in cards] == [4] * 15
        assert 0 < rows_read() - before <= stored


def test_ids_may_be_none_or_more_than_a_statement_has_parameters(actor):
    first, second, _third = make_event(actor, 3).matches.order_by("pk")
    too_many = sqlite3.connect(":memory:").getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER) + 1

    assert not Match.objects.filter(among("id", []))
    found = Match.objects.filter(among("id", range(second.pk, second.pk - too_many, -1)))
    assert set(found) == {first, second}
