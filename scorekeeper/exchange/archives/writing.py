"""Writes an event or a meeting as an archive of the latest version."""

import datetime
import json
import uuid
from decimal import Decimal
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext as _

from ...models import Appearance, Incident, Meeting, Member, Player, Registration, Tournament
from ...queries.consistent import consistent_read
from ...rules.refusals import TooLarge
from ...services.importing.archive_import import PARTS, Ids, renumber
from . import versions
from .versions import KIND, MEETING_KIND, MEETING_VERSIONS, MODELS, VERSIONS, Archive, fields_of


def write_archive(tournament: Tournament) -> bytes:
    with consistent_read():
        stored = _read(Tournament.objects.get(pk=tournament.pk))
    return _file(_archive(*stored))


def write_meeting_archive(meeting: Meeting) -> bytes:
    version = max(MEETING_VERSIONS)
    with consistent_read():
        meeting = Meeting.objects.get(pk=meeting.pk)
        stored = [_read(division) for division in meeting.divisions.order_by("pk")]
    divisions = [_archive(*each) for each in stored]
    settings = {name: getattr(meeting, name) for name in MEETING_VERSIONS[version].split()}
    return _file(
        {"kind": MEETING_KIND, "version": version, "meeting": settings, "divisions": divisions}
    )


def _read(tournament: Tournament) -> tuple[Tournament, dict[str, list[Any]]]:
    return tournament, {
        part: list(stored_rows(model, tournament)) for part, model in MODELS.items()
    }


def _archive(tournament: Tournament, rows: dict[str, list[Any]]) -> Archive:
    ids: Ids = {MODELS[p]: {row.pk: n for n, row in enumerate(own, 1)} for p, own in rows.items()}
    settings = {name: getattr(tournament, name) for name in fields_of("tournament")}
    archive: Archive = {"kind": KIND, "version": max(VERSIONS), "tournament": settings}
    for part, own in rows.items():
        for row in own:
            renumber(row, ids)
        fields = fields_of(part)
        archive[part] = [
            {"id": number, **{name: getattr(row, f.attname) for name, f in fields.items()}}
            for number, row in enumerate(own, 1)
        ]
    return archive


def _file(archive: Archive) -> bytes:
    data = json.dumps(archive, ensure_ascii=False, separators=(",", ":"), default=as_text).encode()
    if len(data) > versions.MOST_MEGABYTES * 2**20:
        message = _("This event is too large for an archive (%(most)d MB). Make a backup instead.")
        raise TooLarge(message % {"most": versions.MOST_MEGABYTES})
    return data


def stored_rows(model: type[models.Model], tournament: Tournament) -> models.QuerySet[Any]:
    if model is not Player:
        return model._default_manager.filter(**{PARTS[model]: tournament}).order_by("pk")
    involved = Q()
    for part in (Member, Appearance, Incident, Registration):
        involved |= Q(pk__in=stored_rows(part, tournament).order_by().values("player"))
    return Player.objects.filter(involved).order_by("pk")


def as_text(value: datetime.date | datetime.time | uuid.UUID | Decimal) -> str:
    return str(value) if isinstance(value, uuid.UUID | Decimal) else value.isoformat()
