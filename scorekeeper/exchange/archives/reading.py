"""Reads an archive of any released version."""

import datetime
import json
import math
import re
from collections.abc import Collection
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

from ...models import Meeting
from ...rules.refusals import Invalid
from ...services.importing.archive_import import ArchivedEvent
from ...services.importing.archive_validation import Damaged
from ...services.importing.meeting_import import ArchivedMeeting
from ...services.importing.progress import Progress
from ...services.meetings.meetings import check_room_for
from ..tabular.grid import check_size
from . import versions
from .versions import (
    KIND,
    MEETING_KIND,
    MEETING_VERSIONS,
    MODELS,
    VERSIONS,
    Archive,
    Version,
    fields_of,
)

_TYPES: dict[type, tuple[type, ...]] = {
    models.BooleanField: (bool,),
    models.FloatField: (int, float),
    models.IntegerField: (int,),
    models.ForeignKey: (int,),
}

Field = Any  # Django's fields are generic only to the type checker.


def read_archive(data: bytes, progress: Progress | None = None) -> ArchivedEvent:
    """Checks each value by itself. Whether they fit together is seen as the event is opened."""
    return _event(_parsed(data, KIND), progress)


def read_any_archive(
    data: bytes, progress: Progress | None = None
) -> ArchivedEvent | ArchivedMeeting:
    archive = _parsed(data, KIND, MEETING_KIND)
    return _event(archive, progress) if archive["kind"] == KIND else _meeting(archive, progress)


def _parsed(data: bytes, *kinds: str) -> Archive:
    check_size(len(data), versions.MOST_MEGABYTES)
    try:
        archive = json.loads(data)
    except (ValueError, RecursionError):
        archive = None
    if not isinstance(archive, dict) or archive.get("kind") not in kinds:
        raise Invalid(_("That is not a tournament archive, or it has been cut short."))
    return archive


def _meeting(archive: Archive, progress: Progress | None) -> ArchivedMeeting:
    columns = MEETING_VERSIONS[_version(archive, MEETING_VERSIONS)].split()
    _check_columns(archive.get("meeting"), {*columns}, "meeting")
    fields = {name: Meeting._meta.get_field(name) for name in columns}
    divisions = archive.get("divisions")
    if not isinstance(divisions, list) or not all(isinstance(each, dict) for each in divisions):
        raise _wrong("divisions")
    check_room_for(len(divisions))
    settings = _values(archive["meeting"], fields, "meeting")
    return ArchivedMeeting(settings, [_event(each, progress) for each in divisions])


def _version(archive: Archive, known: Collection[int]) -> int:
    number = archive.get("version")
    if type(number) is not int or number < 1:
        raise _wrong("version")
    if number not in known:
        raise Invalid(_("That archive is from a newer version. Upgrade this installation first."))
    return number


def _event(archive: Archive, progress: Progress | None) -> ArchivedEvent:
    _upgrade(archive)
    settings = _values(archive["tournament"], fields_of("tournament"), "tournament")
    progress = progress or Progress()
    progress.begin(_("Reading rows"), sum(len(archive[part]) for part in MODELS))
    rows = {MODELS[part]: _rows(part, archive, progress) for part in MODELS}
    return ArchivedEvent(settings, rows)


def _upgrade(archive: Archive) -> None:
    """One version at a time, so that each upgrade is given the layout that it was written for."""
    number = _version(archive, VERSIONS)
    _check_layout(archive, VERSIONS[number])
    for later in range(number + 1, max(VERSIONS) + 1):
        if upgrade := VERSIONS[later].upgrade:
            try:
                upgrade(archive)
            except (LookupError, TypeError, ValueError, AttributeError) as error:
                raise Damaged(_("Its parts do not fit together.")) from error
        _check_layout(archive, VERSIONS[later])


def _check_layout(archive: Archive, version: Version) -> None:
    _check_columns(archive.get("tournament"), {*version.columns("tournament")}, "tournament")
    for part in (part for part in version.layout if part != "tournament"):
        if not isinstance(archive.get(part), list):
            raise _wrong(part)
        columns = {"id", *version.columns(part)}
        for index, row in enumerate(archive[part]):
            _check_columns(row, columns, f"{part}[{index}]")


def _check_columns(row: object, columns: set[str], where: str) -> None:
    if not isinstance(row, dict):
        raise _wrong(where)
    if odd := row.keys() ^ columns:
        raise _wrong(f"{where}.{ascii(min(odd)[:40])[1:-1]}")


def _rows(part: str, archive: Archive, progress: Progress) -> dict[int, models.Model]:
    model, fields = MODELS[part], fields_of(part)
    rows: dict[int, models.Model] = {}
    for index, given in enumerate(archive.pop(part)):
        if type(given["id"]) is not int or given["id"] in rows:
            raise _wrong(f"{part}[{index}].id")
        rows[given["id"]] = model(**_values(given, fields, f"{part}[{index}]"))
        progress.advance()
    return rows


def _values(given: dict[str, Any], fields: dict[str, Field], where: str) -> dict[str, Any]:
    values = {}
    for name, field in fields.items():
        try:
            values[field.attname] = checked_value(field, given[name])
        except (ValidationError, ValueError, OverflowError, RecursionError) as error:
            raise _wrong(f"{where}.{name}") from error
    return values


def checked_value(field: Field, given: Any) -> Any:
    if given is None and field.null:
        return None
    if isinstance(field, models.JSONField):
        is_right = type(given) is type(field.get_default() if field.has_default() else [])
        if is_right and field.name in ("earlier_names", "categories"):
            is_right = all(type(name) is str for name in given)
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
    # An event's day may be mistyped, but the times in it come from a clock.
    if isinstance(value, datetime.datetime) and not (value.tzinfo and 1900 <= value.year < 3000):
        raise ValueError
    if isinstance(value, datetime.time) and value.tzinfo:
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
