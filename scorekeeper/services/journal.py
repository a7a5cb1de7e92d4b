"""The names in a log entry's journal, which lists what taking the entry back must restore.

A step is [model, row ids, column, old value, new value]. Journals are stored, so these names never
change. If a model or a field is renamed, its old name stays here and points to the new one.
"""

from typing import NamedTuple

from django.db.models import Model

from .. import models


class Stored(NamedTuple):
    model: type[Model]
    # The field for each stored name.
    fields: dict[str, str]


def _stored(model: type[Model], unchanged: str = "", **renamed: str) -> Stored:
    return Stored(model, {name: name for name in unchanged.split()} | renamed)


MODELS = {
    "alert": _stored(models.Alert, "is_open"),
    "appearance": _stored(models.Appearance, "is_current"),
    "incident": _stored(models.Incident, "is_current"),
    "match": _stored(
        models.Match,
        """is_current slot board format team_a_id team_b_id first_seat light_side seats_swapped_a
        seats_swapped_b declared declared_winner horn_after awaiting partner_a_id partner_b_id""",
    ),
    "member": _stored(models.Member, "is_current awaits_partner"),
    "player": _stored(models.Player, "name club"),
    "pool": _stored(models.Pool, "is_current"),
    "poolentry": _stored(models.PoolEntry, "is_current status"),
    "registration": _stored(models.Registration, "state has_paid"),
    "round": _stored(models.Round, "is_current"),
    "scoringlink": _stored(models.ScoringLink, "is_revoked"),
    "shot": _stored(models.Shot, "is_current"),
    "stage": _stored(
        models.Stage,
        """is_current position name kind format semifinal_format final_format tiebreaks minutes
        walkover_points slots third_place pool_count pool_size grouping cut cut_by draw_seed intake
        boards_float counts_for_twenties pool_sizes tier_playoffs paired_up strong_with_weak""",
    ),
    "team": _stored(
        models.Team,
        "is_current title seed attendance pinned_board categories final_place final_tier",
    ),
    "tiedecision": _stored(models.TieDecision, "is_current"),
}
_STORED_NAMES = {
    (stored.model, field): (name, column)
    for name, stored in MODELS.items()
    for column, field in stored.fields.items()
}


def stored_names(model: type[Model], field: str) -> tuple[str, str]:
    return _STORED_NAMES[model, field]


def field_named(name: str, column: str) -> tuple[type[Model], str]:
    return MODELS[name].model, MODELS[name].fields[column]
