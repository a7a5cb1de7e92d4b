"""Filters by any number of ids that are already in hand, as one parameter and with no join.

PostgreSQL takes a table for empty if it last looked while the rows were deleted or uncommitted,
as they are during an import. It then reads the inner side of each join whole for every outer row,
and subqueries three deep take minutes. A plain `__in` list would pass SQLite's limit on parameters.
"""

import json
from collections.abc import Iterable
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db.models import F, Lookup, Value


class _Among(Lookup):
    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        column, parameters = self.process_lhs(compiler, connection)
        if not (ids := self.rhs.value):
            raise EmptyResultSet
        if connection.vendor == "sqlite":
            return f"{column} IN (SELECT value FROM json_each(%s))", [*parameters, json.dumps(ids)]
        return f"{column} = ANY(%s::bigint[])", [*parameters, ids]


def among(column: str, ids: Iterable[int]) -> _Among:
    """For `filter`."""
    return _Among(F(column), Value(list(ids)))
