"""The names in a log entry's journal, which lists what taking the entry back must restore.

A step is [table, row ids, column, old value, new value]. Journals are stored, so these names never
change. If a model or a field is renamed, its old name stays here and points to the new one.
"""

from typing import NamedTuple

from django.db.models import Model

from .. import models


class Table(NamedTuple):
    model: type[Model]
    # The field for each stored name.
    fields: dict[str, str]


def _table(model: type[Model], unchanged: str = "", **renamed: str) -> Table:
    return Table(model, {name: name for name in unchanged.split()} | renamed)


TABLES = {
    "alert": _table(models.Alert, "is_open"),
    "appearance": _table(models.Appearance, "is_current"),
    "incident": _table(models.Incident, "is_current"),
    "match": _table(
        models.Match,
        """is_current slot board format team_a_id team_b_id first_seat light_side seats_swapped_a
        seats_swapped_b declared declared_winner horn_after awaiting""",
    ),
    "member": _table(models.Member, "is_current"),
    "pool": _table(models.Pool, "is_current"),
    "poolentry": _table(models.PoolEntry, "is_current status"),
    "round": _table(models.Round, "is_current"),
    "scoringlink": _table(models.ScoringLink, "is_revoked"),
    "shot": _table(models.Shot, "is_current"),
    "stage": _table(
        models.Stage,
        """is_current position name kind format semifinal_format final_format tiebreaks minutes
        walkover_points slots third_place pool_count pool_size grouping cut cut_by draw_seed intake
        boards_float""",
    ),
    "team": _table(models.Team, "is_current title seed attendance pinned_board"),
    "tiedecision": _table(models.TieDecision, "is_current"),
}
_STORED_NAMES = {
    (table.model, field): (name, column)
    for name, table in TABLES.items()
    for column, field in table.fields.items()
}


def stored_names(model: type[Model], field: str) -> tuple[str, str]:
    return _STORED_NAMES[model, field]


def field_named(table: str, column: str) -> tuple[type[Model], str]:
    return TABLES[table].model, TABLES[table].fields[column]
