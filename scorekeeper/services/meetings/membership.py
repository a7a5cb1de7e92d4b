"""The write path of a meeting's own row. It is locked before any of its divisions."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from ...access.actors import OPERATOR, Actor
from ...models import Meeting, Tournament
from ...models.fields import new_stamp
from ...rules.refusals import Conflict
from ..announcing import announce
from ..change import IsMirror, writing


@contextmanager
def changing_meeting(actor: Actor, meeting_id: int) -> Iterator[Meeting]:
    """Gives the meeting as it is now, to its staff alone, and saves it afterwards."""
    with writing():
        meeting = Meeting.objects.select_for_update(no_key=True).filter(pk=meeting_id).first()
        if meeting is None:
            raise Conflict(_("That meeting has been deleted."))
        actor.check_is_on_staff_of(meeting)
        if meeting.is_mirror:
            raise IsMirror(meeting)
        yield meeting
        meeting.version, meeting.stamp = meeting.version + 1, new_stamp()
        meeting.save()
        announce(meeting.live_id, meeting.version)


def leave_meeting(tournament: Tournament) -> None:
    if not tournament.meeting_id:
        return
    with changing_meeting(OPERATOR, tournament.meeting_id) as meeting:
        for division in meeting.divisions.select_for_update().filter(pk=tournament.pk):
            # Its streams count the divisions' versions in, and that sum must never fall.
            meeting.version += division.version
            meeting.divisions.remove(division)


def pass_division_on(old: Tournament, new: Tournament) -> None:
    """To the copy that takes its place."""
    if not old.meeting_id:
        return
    leave_meeting(old)
    with changing_meeting(OPERATOR, old.meeting_id) as meeting:
        is_in_days = meeting.first_day <= new.date <= meeting.last_day
        new.meeting, new.time_zone = meeting, meeting.time_zone
        new.date = new.date if is_in_days else old.date
        new.save(update_fields=["meeting", "time_zone", "date"])
        Tournament.objects.filter(pk=new.pk).update(stamp=new_stamp())
