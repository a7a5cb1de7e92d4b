"""Inserts or updates any number of rows of one model in a single statement.

Django's `bulk_create` and `bulk_update` compile every value by itself, which for a large import
holds the write lock for many seconds. Here the values go as one JSON array, which both databases
can read as a table. A value that all the rows share is sent only once.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import Any, TypeVar

from django.db import connection, models

Row = TypeVar("Row", bound=models.Model)
Field = Any  # Django's fields are generic only to the type checker.

# The array as a table, in order. Each `value` is one row's own array.
_TABLE = {
    "sqlite": "json_each(%s)",
    "postgresql": "jsonb_array_elements(%s::jsonb) WITH ORDINALITY AS each (value, n) ORDER BY n",
}
_SAME_IN_JSON = (models.IntegerField, models.BooleanField, models.CharField, models.ForeignKey)


def chunks(values: Sequence[Any], parameters_each: int = 1) -> Iterator[Sequence[Any]]:
    """As many at a time as one statement can take: older SQLite has 999 parameters at most."""
    size = 900 // parameters_each
    return (values[start : start + size] for start in range(0, len(values), size))


def insert_rows(rows: Sequence[models.Model]) -> None:
    """Each row is given its id."""
    meta = rows[0]._meta
    fields: list[Field] = [field for field in meta.concrete_fields if not field.primary_key]
    columns = ", ".join(_quoted(field.column) for field in fields)
    select, parameters = _select(rows, fields)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {_quoted(meta.db_table)} ({columns}) {select} RETURNING id", parameters
        )
        # Ids rise in the order of insertion, but RETURNING promises no order.
        ids = sorted(cursor.fetchall())
    alias = connection.alias
    for row, (pk,) in zip(rows, ids, strict=True):
        row.id = pk  # type: ignore[attr-defined]
        row._state.adding, row._state.db = False, alias


def update_columns(names: Mapping[Row, Collection[str]]) -> None:
    """Stores just the named fields of each row, in one statement for each set of names."""
    alike = defaultdict(list)
    for row, own in names.items():
        alike[type(row), frozenset(own)].append(row)
    for (model, own), rows in alike.items():
        fields: list[Field] = [model._meta.get_field(name) for name in sorted(own)]
        select, parameters = _select(rows, [model._meta.pk, *fields])
        table, columns = _quoted(model._meta.db_table), [_quoted(f.column) for f in fields]
        with connection.cursor() as cursor:
            cursor.execute(
                f"UPDATE {table} SET {', '.join(f'{name} = new.{name}' for name in columns)} "
                f"FROM ({select}) AS new WHERE {table}.id = new.id",
                parameters,
            )


def _select(rows: Sequence[models.Model], fields: Sequence[Field]) -> tuple[str, list[Any]]:
    """A query that gives those fields of the rows, in order."""
    is_sqlite = connection.vendor == "sqlite"
    # From the instance's dictionary, which is several times quicker than by attribute.
    records = map(itemgetter(*(field.attname for field in fields)), map(vars, rows))
    cells, shared = [], []
    varying: list[Sequence[Any]] = [range(len(rows))]  # So that there is always a column.
    for field, values in zip(fields, zip(*records, strict=True), strict=True):
        if values.count(values[0]) == len(values):
            cell = "%s"
            shared.append(field.get_db_prep_save(values[0], connection))
        else:
            at = len(varying)
            cell = f"json_extract(value, '$[{at}]')" if is_sqlite else f"(value ->> {at})"
            varying.append(_for_json(field, values))
        # A cast would cut a text that is too long, where storing it is refused.
        if not (is_sqlite or isinstance(field, models.CharField)):
            cell = f"CAST({cell} AS {field.db_type(connection)})"
        cells.append(f"{cell} AS {_quoted(field.column)}")
    array = json.dumps(list(zip(*varying, strict=True)), ensure_ascii=False, separators=(",", ":"))
    return f"SELECT {', '.join(cells)} FROM {_TABLE[connection.vendor]}", [*shared, array]


def _for_json(field: Field, values: Sequence[Any]) -> Sequence[Any]:
    if isinstance(field, _SAME_IN_JSON):
        return values
    if isinstance(field, models.JSONField):
        return [None if value is None else json.dumps(value) for value in values]
    given = set(values) - {None}
    texts = {value: str(field.get_db_prep_save(value, connection)) for value in given}
    return list(map(texts.get, values))


def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)
