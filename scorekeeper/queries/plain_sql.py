"""For the few reads behind every page, where the ORM takes longer to build a query and to convert
its rows than the database takes to answer it. The SQL must suit both SQLite and PostgreSQL.
"""

from collections.abc import Sequence
from typing import Any

from django.db import connection


def fetch(sql: str, *parameters: int) -> list[Any]:
    """Rows as the driver gives them: from SQLite, a boolean is 0 or 1."""
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def placeholders(values: Sequence[object]) -> str:
    """For `IN (...)`, which PostgreSQL refuses if it is empty."""
    return ", ".join(["%s"] * len(values))
