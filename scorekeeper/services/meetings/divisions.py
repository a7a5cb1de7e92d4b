"""Adds a division to a meeting, and shares the hall's boards among them."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Meeting, Stage, Tournament
from ...queries.meetings.state import load_meeting
from ...queries.meetings.timetable import board_shares
from ...rules.refusals import Conflict
from ..events.tournaments import create_tournament, edit_tournament
from ..slugs import free_slug
from .meetings import check_room_for
from .membership import changing_meeting


def add_division(
    actor: Actor, meeting: Meeting, stages: Sequence[Stage], name: str, **settings: Any
) -> Tournament:
    with changing_meeting(actor, meeting.pk) as meeting:
        check_room_for(meeting.divisions.count() + 1)
        if meeting.divisions.filter(name__iexact=name.strip()).exists():
            raise Conflict(_("There is a division called %(name)s already.") % {"name": name})
        return create_tournament(
            actor,
            stages,
            slug=free_slug(f"{meeting.slug[:30]} {name}"),
            name=name,
            organization=meeting.organization,
            meeting=meeting,
            time_zone=meeting.time_zone,
            is_private=meeting.is_private,
            **{"date": meeting.first_day, **settings},
        )


def share_out_boards(actor: Actor, meeting: Meeting) -> dict[Tournament, range]:
    """Gives the divisions that it has set boards for."""
    with changing_meeting(actor, meeting.pk) as meeting:
        shares = board_shares(load_meeting(meeting, for_staff=True))
        if shares is None:
            raise Conflict(
                _("There are too few boards to give each division one. Change a start time.")
            )
        given = {event.tournament: boards for event, boards in shares.items()}
        for division in sorted(given, key=lambda division: division.pk):
            boards = given[division]
            edit_tournament(actor, division, first_board=boards[0], board_count=len(boards))
        return given
