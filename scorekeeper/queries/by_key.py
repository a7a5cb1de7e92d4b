"""The few lookups that every save makes, in plain SQL.

The ORM takes several times longer to build each of these than the database takes to run it. That
came to a quarter of a save, and at the horn every board saves at once.
"""

import json
from collections.abc import Sequence
from typing import Any

from django.db import connection

from ..models import Match, ScoringLink, Tournament


def tournament_at(slug: str) -> Tournament | None:
    sql = "SELECT * FROM scorekeeper_tournament WHERE slug = %s"
    return next(iter(Tournament.objects.raw(sql, [slug])), None)


def locked_tournament(pk: int) -> Tournament:
    """On SQLite, the transaction already holds the only lock there is."""
    lock = "FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
    sql = f"SELECT * FROM scorekeeper_tournament WHERE id = %s {lock}"
    for tournament in Tournament.objects.raw(sql, [pk]):
        return tournament
    raise Tournament.DoesNotExist


def match_in(tournament: Tournament, pk: int) -> Match:
    sql = "SELECT * FROM scorekeeper_match WHERE id = %s AND tournament_id = %s"
    # SQLite cannot be given a larger number.
    for match in Match.objects.raw(sql, [pk, tournament.pk]) if pk < 2**63 else ():
        match.tournament = tournament
        return match
    raise Match.DoesNotExist


def links_with(tournament: Tournament, secrets: Sequence[str]) -> list[ScoringLink]:
    places = ", ".join(["%s"] * len(secrets))
    sql = f"""SELECT * FROM scorekeeper_scoringlink
        WHERE (tournament_id = %s OR meeting_id = %s) AND secret IN ({places})"""
    values = [tournament.pk, tournament.meeting_id or 0, *secrets]
    return list(ScoringLink.objects.raw(sql, values)) if secrets else []


def first_answer(match: Match, command_id: str) -> Any:
    """From its receipt, or None for a command that is new."""
    sql = """SELECT CAST(answer AS text) FROM scorekeeper_receipt
        WHERE match_id = %s AND command_id = %s"""
    with connection.cursor() as cursor:
        cursor.execute(sql, [match.pk, command_id])
        row = cursor.fetchone()
    return json.loads(row[0]) if row else None
