"""Opens a meeting that has come from another installation: whole, or not at all."""

from dataclasses import dataclass
from itertools import product
from typing import Any

from ...access.actors import Actor
from ...models import Meeting, Organization, Tournament
from ..accounts.organizations import organization_for
from ..change import writing
from ..meetings import meetings
from ..meetings.membership import changing_meeting
from ..slugs import free_slug
from .archive_import import ArchivedEvent, import_archive


@dataclass
class ArchivedMeeting:
    settings: dict[str, Any]
    divisions: list[ArchivedEvent]


def open_any(
    actor: Actor, archived: ArchivedEvent | ArchivedMeeting, address: str = "", *, replace: bool
) -> Tournament | Meeting:
    """`address` is that of the organization that is to own it, if not the actor's usual one."""
    organization = organization_for(actor, address) if address else None
    if isinstance(archived, ArchivedMeeting):
        return import_meeting(actor, archived, replace=replace, organization=organization)
    return import_archive(actor, archived, replace=replace, organization=organization)


def events_in(opened: Tournament | Meeting) -> list[Tournament]:
    return list(opened.divisions.all()) if isinstance(opened, Meeting) else [opened]


def import_meeting(
    actor: Actor,
    archived: ArchivedMeeting,
    *,
    replace: bool = False,
    organization: Organization | None = None,
) -> Meeting:
    """If its address is taken it gets another, unless it is to `replace` the meeting that has it.

    That one keeps its staff, its cards and any division that the archive lacks. Each division that
    is replaced is set aside.
    """
    with writing():
        settings = dict(archived.settings)
        slug = settings.pop("slug")
        meeting = Meeting.objects.filter(slug=slug).first()
        if meeting and replace:
            _make_room(actor, meeting, settings)
        else:
            slug = free_slug(slug, Meeting) if meeting else slug
            organization = organization or organization_for(actor)
            meeting = meetings.open_meeting(actor, organization, slug=slug, **settings)
        olds = _counterparts(meeting, archived.divisions) if replace else {}
        for number, event in enumerate(archived.divisions):
            if old := olds.get(number):
                event.settings["slug"] = old.slug
            new = import_archive(actor, event, replace=bool(old), organization=meeting.organization)
            meetings.gather(actor, meeting, new)
        with changing_meeting(actor, meeting.pk) as meeting:
            days = [*meeting.divisions.values_list("date", flat=True)]
            meeting.first_day = min([settings["first_day"], *days])
            meeting.last_day = max([settings["last_day"], *days])
        return meeting


def _make_room(actor: Actor, meeting: Meeting, settings: dict[str, Any]) -> None:
    """Takes the archive's settings, with days enough for both. What is private stays so."""
    days = {
        "first_day": min(meeting.first_day, settings["first_day"]),
        "last_day": max(meeting.last_day, settings["last_day"]),
    }
    is_private = meeting.is_private or settings["is_private"]
    meetings.edit_meeting(actor, meeting, **settings | days | {"is_private": is_private})


def _counterparts(meeting: Meeting, events: list[ArchivedEvent]) -> dict[int, Tournament]:
    """What each archived division replaces here, by its place in the list.

    An address alone proves little: a division gets another where its own is taken.
    """
    own = list(meeting.divisions.order_by("pk"))
    slugs = [event.settings["slug"] for event in events]
    loose = meeting.organization.tournaments.filter(
        meeting=None, is_set_aside=False, slug__in=slugs
    )
    found: dict[int, Tournament] = {}
    for candidates, same in [
        (own, ("slug", "name")),
        (own, ("slug", "team_size")),
        (own, ("name", "team_size")),
        (list(loose), ("slug", "name", "date")),  # It was gathered at the other end.
    ]:
        for (number, event), old in product(enumerate(events), candidates):
            is_free = number not in found and old not in found.values()
            if is_free and all(getattr(old, name) == event.settings[name] for name in same):
                found[number] = old
    return found
