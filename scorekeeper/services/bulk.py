"""Inserts or updates any number of rows of one model in a single statement.

Django's `bulk_create` and `bulk_update` compile every value by itself, which for a large import
holds the write lock for many seconds. Here the values go as one JSON array, which both databases
can read as a table.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from django.db import connection, models

Row = TypeVar("Row", bound=models.Model)
Field = Any  # Django's fields are generic only to the type checker.

_SAME_IN_JSON = (models.IntegerField, models.BooleanField, models.CharField, models.ForeignKey)


def insert_rows(rows: Sequence[models.Model]) -> None:
    """Each row is given its id."""
    model = type(rows[0])
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(_quoted(field.column) for field in fields)
    values = ", ".join(_cell(index, field) for index, field in enumerate(fields))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {_quoted(model._meta.db_table)} ({columns}) "
            f"SELECT {values} FROM {_given()} ORDER BY given.key RETURNING id",
            [_as_json(rows, fields)],
        )
        # Ids rise in the order of insertion, but RETURNING promises no order.
        ids = sorted(cursor.fetchall())
    for row, (pk,) in zip(rows, ids, strict=True):
        row.id = pk  # type: ignore[attr-defined]
        row._state.adding, row._state.db = False, connection.alias


def update_columns(names: Mapping[Row, Collection[str]]) -> None:
    """Stores just the named fields of each row, in one statement for each set of names."""
    alike = defaultdict(list)
    for row, own in names.items():
        alike[type(row), frozenset(own)].append(row)
    for (_model, own), rows in alike.items():
        _update(rows, sorted(own))


def _update(rows: Sequence[models.Model], names: Sequence[str]) -> None:
    meta = rows[0]._meta
    fields: list[Field] = [meta.pk, *map(meta.get_field, names)]
    pk, *values = (_cell(index, field) for index, field in enumerate(fields))
    columns = ", ".join(
        f"{_quoted(field.column)} = {value}"
        for field, value in zip(fields[1:], values, strict=True)
    )
    table = _quoted(meta.db_table)
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {table} SET {columns} FROM {_given()} WHERE {table}.id = {pk}",
            [_as_json(rows, fields)],
        )


def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)


def _given() -> str:
    """The parameter as a table: `value` is one row's array, and `key` its position."""
    if connection.vendor == "sqlite":
        return "json_each(%s) AS given"
    return "jsonb_array_elements(%s::jsonb) WITH ORDINALITY AS given (value, key)"


def _cell(index: int, field: Field) -> str:
    if connection.vendor == "sqlite":
        return f"json_extract(given.value, '$[{index}]')"
    text = f"(given.value ->> {index})"
    # A cast would cut a text that is too long, where storing it is refused.
    return text if isinstance(field, models.CharField) else f"{text}::{field.db_type(connection)}"


def _as_json(rows: Sequence[models.Model], fields: Sequence[Field]) -> str:
    columns = [_prepared(field, list(map(attrgetter(field.attname), rows))) for field in fields]
    return json.dumps(list(zip(*columns, strict=True)), ensure_ascii=False, separators=(",", ":"))


def _prepared(field: Field, values: list[Any]) -> list[Any]:
    if isinstance(field, _SAME_IN_JSON):
        return values
    if isinstance(field, models.JSONField):
        return [None if value is None else json.dumps(value) for value in values]
    given = set(values) - {None}
    texts = {value: str(field.get_db_prep_save(value, connection)) for value in given}
    return list(map(texts.get, values))
