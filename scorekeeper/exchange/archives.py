"""One tournament as versioned JSON: everything in it, and none of the secrets that let anyone in.

Each part is a list of rows under its model's name. Rows are numbered from 1 within the archive.
"""

import datetime
import json
import math
import re
import uuid
from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext as _

from ..access.actors import OPERATOR
from ..models import Appearance, Incident, Member, Player, Tournament
from ..rules.refusals import Invalid
from ..services.arrivals import PARTS, Ids, TravellingEvent, renumber
from ..services.change import changing
from ..services.soundness import Damaged
from ..services.tournaments import SETTINGS
from .grid import check_size

KIND = "crokinole-scorekeeper-archive"
VERSION = 1
MOST_MEGABYTES = 60

_SETTINGS = ("slug", *SETTINGS, "is_quick_match")
# These mean nothing elsewhere. A journal, which takes a change back, is full of local ids.
_LEFT_BEHIND = {"id", "tournament", "owner", "stamp", "journal"}
_TYPES: dict[type, tuple[type, ...]] = {
    models.BooleanField: (bool,),
    models.FloatField: (int, float),
    models.IntegerField: (int,),
    models.ForeignKey: (int,),
}

Field = Any  # Django's fields are generic only to the type checker.


def write_archive(tournament: Tournament) -> bytes:
    with changing(OPERATOR, tournament.pk) as change:  # The lock keeps play out meanwhile.
        rows = {model: list(_stored(model, path, tournament)) for model, path in PARTS.items()}
    ids: Ids = {m: {row.pk: n for n, row in enumerate(own, 1)} for m, own in rows.items()}
    settings = {name: getattr(change.tournament, name) for name in _SETTINGS}
    archive: dict[str, Any] = {"kind": KIND, "version": VERSION, "tournament": settings}
    for model, own in rows.items():
        for row in own:
            renumber(row, ids)
        fields = _fields(model)
        archive[_name(model)] = [
            {"id": number, **{name: getattr(row, f.attname) for name, f in fields.items()}}
            for number, row in enumerate(own, 1)
        ]
    return json.dumps(archive, ensure_ascii=False, separators=(",", ":"), default=_text).encode()


def _stored(model: type[models.Model], path: str, tournament: Tournament) -> Iterable[Any]:
    if path:
        return model._default_manager.filter(**{path: tournament}).order_by("pk")
    involved = Q()
    for part in (Member, Appearance, Incident):
        involved |= Q(pk__in=_stored_players(part, tournament))
    return Player.objects.filter(involved).order_by("pk")


def _stored_players(part: type[models.Model], tournament: Tournament) -> Any:
    return part._default_manager.filter(**{PARTS[part]: tournament}).order_by().values("player")


def _text(value: datetime.date | uuid.UUID) -> str:
    return value.isoformat() if isinstance(value, datetime.date) else str(value)


def _name(model: type[models.Model]) -> str:
    return str(model._meta.model_name)


def _fields(model: type[models.Model]) -> dict[str, Field]:
    return {f.name: f for f in model._meta.concrete_fields if f.name not in _LEFT_BEHIND}


def read_archive(data: bytes) -> TravellingEvent:
    """Checks each value by itself. Whether they fit together is seen as the event is opened."""
    check_size(len(data), MOST_MEGABYTES)
    try:
        archive = json.loads(data)
    except (ValueError, RecursionError):
        archive = None
    if not isinstance(archive, dict) or archive.get("kind") != KIND:
        raise Invalid(_("That is not a tournament archive, or it has been cut short."))
    version = archive.get("version")
    if type(version) is int and version > VERSION:
        raise Invalid(_("That archive is from a newer version. Upgrade this installation first."))
    if version != VERSION:
        raise _wrong("version")
    known = {name: field for name, field in _fields(Tournament).items() if name in _SETTINGS}
    settings = _values(archive.get("tournament"), known, "tournament")
    return TravellingEvent(settings, {model: _rows(model, archive) for model in PARTS})


def _rows(model: type[models.Model], archive: dict[str, Any]) -> dict[int, models.Model]:
    name, fields = _name(model), _fields(model)
    if not isinstance(archive.get(name), list):
        raise _wrong(name)
    rows: dict[int, models.Model] = {}
    for index, given in enumerate(archive[name]):
        number = given.pop("id", None) if isinstance(given, dict) else None
        if type(number) is not int or number in rows:
            raise _wrong(f"{name}[{index}].id")
        rows[number] = model(**_values(given, fields, f"{name}[{index}]"))
    return rows


def _values(given: object, fields: dict[str, Field], where: str) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise _wrong(where)
    if odd := set(given) ^ set(fields):
        raise _wrong(f"{where}.{ascii(min(odd)[:40])[1:-1]}")
    values = {}
    for name, field in fields.items():
        try:
            values[field.attname] = _value(field, given[name])
        except (ValidationError, ValueError, OverflowError, RecursionError) as error:
            raise _wrong(f"{where}.{name}") from error
    return values


def _value(field: Field, given: Any) -> Any:
    if given is None and field.null:
        return None
    if isinstance(field, models.JSONField):
        is_right = type(given) is type(field.get_default() if field.has_default() else [])
    else:
        types = next((t for kind, t in _TYPES.items() if isinstance(field, kind)), (str,))
        is_right = type(given) in types
    if not (is_right and _is_storable(given)):
        raise ValueError
    if field.is_relation or isinstance(field, models.JSONField):
        return given
    # SQLite would take numbers that PostgreSQL has no room for.
    is_small = isinstance(field, models.PositiveSmallIntegerField)
    if type(given) is int and abs(given) > (30_000 if is_small else 10**9):
        raise ValueError
    value = field.clean(given, None) if given != "" or field.choices else field.to_python(given)
    if isinstance(value, datetime.date) and not 1900 <= value.year < 3000:
        raise ValueError
    if isinstance(value, datetime.datetime) and value.tzinfo is None:
        raise ValueError
    return value


def _is_storable(value: object) -> bool:
    if isinstance(value, dict):
        return all(map(_is_storable, (*value, *value.values())))
    if isinstance(value, list):
        return all(map(_is_storable, value))
    if isinstance(value, str):
        return re.search("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]", value) is None
    return not isinstance(value, float) or math.isfinite(value)


def _wrong(where: str) -> Damaged:
    return Damaged(_("Look at %(where)s.") % {"where": where})
