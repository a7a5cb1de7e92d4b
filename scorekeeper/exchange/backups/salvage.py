"""Saves what a damaged database holds beyond its backup, as far as that can still be read."""

from contextlib import suppress
from typing import NamedTuple

from django.db import DatabaseError

from ...access.actors import OPERATOR, as_organizer
from ...models import Meeting, Organization, Organizer, Tournament
from ...rules.refusals import Refusal
from ...services.change import writing
from ...services.importing.archive_import import import_archive
from ...services.meetings.meetings import gather
from ..archives.reading import read_archive
from ..archives.writing import write_archive


class Newer(NamedTuple):
    """An event that has changed since the backup. It has no archive if it cannot be read."""

    name: str
    owner_id: int
    organization_id: int
    meeting_id: int | None
    archive: bytes | None


def newer_events(backup_alias: str) -> list[Newer]:
    versions = dict(Tournament.objects.using(backup_alias).values_list("pk", "version"))
    with suppress(DatabaseError, ValueError):
        # A kitchen game would come back as an organizer's, with its players on their roster.
        events = list(
            Tournament.objects.filter(is_set_aside=False).exclude(owner=None).order_by("pk")
        )
        changed = [event for event in events if event.version > versions.get(event.pk, -1)]
        return [
            Newer(
                event.name,
                event.owner_id or 0,
                event.organization_id or 0,
                event.meeting_id,
                _archive_of(event),
            )
            for event in changed
        ]
    return [Newer("any event", 0, 0, None, None)]


def bring_back(event: Newer) -> list[str] | None:
    """In place of the backup's copy, which is set aside. Gives warnings, or None if it failed."""
    organization = Organization.objects.filter(pk=event.organization_id).first()
    owner = Organizer.objects.filter(pk=event.owner_id).first()
    owner = organization.owner if organization else owner
    meeting = Meeting.objects.filter(pk=event.meeting_id or 0).first()
    with suppress(Refusal), writing():
        actor = as_organizer(owner) if owner else OPERATOR
        archived = read_archive(event.archive or b"")
        tournament = import_archive(actor, archived, replace=True, organization=organization)
        warnings = []
        if not owner:
            warnings.append("its owner is not in the backup, so it is the first organizer's now")
        if meeting and meeting.organization_id == tournament.organization_id:
            gather(OPERATOR, meeting, tournament)
        elif event.meeting_id:
            warnings.append("its meeting is not in the backup, so it stands alone now")
        return warnings
    return None


def _archive_of(event: Tournament) -> bytes | None:
    with suppress(DatabaseError, Refusal, LookupError, ValueError):
        return write_archive(event)
    return None
