"""Creates a meeting, changes its settings, and deletes it."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Meeting, Organization, ScoringLink, Tournament, Uplink
from ...models.meeting import LONGEST_NOTES, MOST_DIVISIONS
from ...models.tournament import MOST_BOARDS
from ...queries.calendar import today_in
from ...queries.event import load_event
from ...queries.meetings.state import has_begun
from ...rules.names import tidy, tidy_lines
from ...rules.refusals import Conflict, Invalid, TooLarge
from ..accounts.organizations import organization_for
from ..announcing import announce
from ..change import IsMirror, check_consent, organizing, writing
from ..events.tournaments import check_is_in_meeting, edit_tournament
from ..mirroring.divisions import absorb_divisions
from ..slugs import free_slug
from ..validation import check_fields, check_range, check_time_zone
from .membership import changing_meeting, leave_meeting

SETTINGS = (
    "name",
    "first_day",
    "last_day",
    "time_zone",
    "venue",
    "notes",
    "is_private",
    "board_count",
    "club_best",
)
MOST_COUNTED = 50


def create_meeting(
    actor: Actor,
    divisions: Sequence[Tournament] = (),
    *,
    organization: Organization | None = None,
    **settings: Any,
) -> Meeting:
    """For an officer. Days, time zone and privacy that are not given are those of `divisions`."""
    usual: dict[str, Any] = {"time_zone": "UTC"}
    if divisions:
        organization = organization or divisions[0].organization
        usual["time_zone"] = divisions[0].time_zone
        usual["is_private"] = all(division.is_private for division in divisions)
    settings = usual | settings
    check_time_zone(settings["time_zone"])
    days = [division.date for division in divisions] or [today_in(settings["time_zone"])]
    settings.setdefault("first_day", min(days))
    settings.setdefault("last_day", settings["first_day"])
    with writing():
        organization = organization or organization_for(actor)
        actor.check_is_officer_of(organization.pk)
        meeting = open_meeting(actor, organization, **settings)
        for division in dict.fromkeys(divisions):
            gather(actor, meeting, division)
        return Meeting.objects.get(pk=meeting.pk)


def open_meeting(actor: Actor, organization: Organization, **settings: Any) -> Meeting:
    """The caller checks the actor's rights. Without a slug, one is made from the name."""
    meeting = Meeting(organization=organization, **settings)
    check_settings(meeting)
    with writing():
        meeting.slug = meeting.slug or free_slug(meeting.name, Meeting)
        check_fields(meeting, ["slug"])
        try:
            with transaction.atomic():
                meeting.save()
        except IntegrityError as error:
            message = _("There is already a meeting at “%(slug)s”.")
            raise Conflict(message % {"slug": meeting.slug}) from error
        if actor.organizer and not actor.is_on_staff_of(meeting):
            meeting.organizers.add(actor.organizer)
        ScoringLink.objects.create(meeting=meeting)
    return meeting


def check_settings(meeting: Meeting) -> None:
    meeting.name, meeting.venue = tidy(meeting.name), tidy(meeting.venue)
    meeting.notes = tidy_lines(meeting.notes)
    if not meeting.name:
        raise Invalid(_("A name cannot be empty."))
    check_range(meeting.board_count, 1, MOST_BOARDS, _("The number of boards"))
    check_range(meeting.club_best, 1, MOST_COUNTED, _("The number of players who count"))
    check_range(len(meeting.notes), 0, LONGEST_NOTES, _("The length of the notes"))
    check_fields(meeting, SETTINGS)
    check_time_zone(meeting.time_zone)
    for day in (meeting.first_day, meeting.last_day):
        check_range(day.year, 1900, 2999, _("The year"))
    if meeting.last_day < meeting.first_day:
        raise Invalid(_("The last day is before the first."))


def check_room_for(divisions: int) -> None:
    if divisions > MOST_DIVISIONS:
        raise TooLarge(_("A meeting has at most %(most)d divisions.") % {"most": MOST_DIVISIONS})


def edit_meeting(actor: Actor, meeting: Meeting, **settings: Any) -> None:
    """Divisions follow its time zone and privacy, and its days until play has begun."""
    with changing_meeting(actor, meeting.pk) as meeting:
        was = {name: getattr(meeting, name) for name in SETTINGS}
        for name, value in settings.items():
            setattr(meeting, name, value)
        check_settings(meeting)
        meeting.save()
        if all(getattr(meeting, name) == was[name] for name in SETTINGS):
            return
        divisions = list(meeting.divisions.order_by("pk"))
        shift = meeting.first_day - was["first_day"]
        has_moved = shift == meeting.last_day - was["last_day"] or not all(
            meeting.first_day <= division.date <= meeting.last_day for division in divisions
        )
        if not has_moved or any(has_begun(load_event(division.pk)) for division in divisions):
            shift = timedelta()
        following: dict[str, Any] = {"time_zone": meeting.time_zone}
        if meeting.is_private != was["is_private"]:
            following["is_private"] = meeting.is_private
            if not meeting.is_private and divisions:
                names = ", ".join(division.name for division in divisions)
                check_consent(actor, [_("These become public too: %(names)s.") % {"names": names}])
        for division in divisions:
            edit_tournament(actor, division, date=division.date + shift, **following)
            with organizing(actor, division.pk) as change:
                check_is_in_meeting(change.tournament)
                change.log("meeting-changed")


def gather(actor: Actor, meeting: Meeting, tournament: Tournament) -> None:
    """It keeps its address, its co-organizers and its links.

    The days stretch to take it in. In a private meeting it becomes private.
    """
    with changing_meeting(actor, meeting.pk) as meeting, organizing(actor, tournament.pk) as change:
        tournament, named = change.tournament, {"name": change.tournament.name}
        if tournament.meeting_id not in (None, meeting.pk):
            raise Conflict(_("%(name)s is a division of another meeting.") % named)
        if tournament.is_quick_match:
            raise Invalid(_("A quick match cannot be a division."))
        if tournament.organization_id != meeting.organization_id:
            raise Invalid(_("%(name)s belongs to another organization.") % named)
        check_room_for(meeting.divisions.exclude(pk=tournament.pk).count() + 1)
        meeting.first_day = min(meeting.first_day, tournament.date)
        meeting.last_day = max(meeting.last_day, tournament.date)
        check_settings(meeting)
        if tournament.meeting_id is None or meeting.is_private > tournament.is_private:
            change.log("settings" if tournament.meeting_id else "joined-meeting")
        tournament.meeting, tournament.time_zone = meeting, meeting.time_zone
        tournament.is_private |= meeting.is_private
        tournament.save(update_fields=["meeting", "time_zone", "is_private"])
        if uplink := Uplink.objects.filter(meeting=meeting).first():
            absorb_divisions(uplink)


def take_out(actor: Actor, meeting: Meeting, division: Tournament) -> None:
    """It goes on as an event of its own. The staff have seen its links, so stay in view there."""
    actor.check_is_officer_of(meeting.organization_id)
    with changing_meeting(actor, meeting.pk) as meeting:
        is_ours = meeting.divisions.filter(pk=division.pk).exists()
        if is_ours:
            sentence = _(
                "%(name)s goes on as an event of its own. The meeting's cards and links stop "
                "scoring in it."
            )
            check_consent(actor, [sentence % {"name": division.name}])
            _release(actor, meeting, division)
            meeting.refresh_from_db()


def _release(actor: Actor, meeting: Meeting, division: Tournament) -> None:
    leave_meeting(division)
    with organizing(actor, division.pk) as change:
        division.organizers.add(*meeting.organizers.all())
        change.log("left-meeting")


def delete_meeting(actor: Actor, meeting: Meeting) -> None:
    """No result is lost: its divisions go on as events of their own."""
    actor.check_is_officer_of(meeting.organization_id)
    sentence = _(
        "The page and the cards of %(name)s stop working. Its divisions are kept, as events of "
        "their own."
    )
    check_consent(actor, [sentence % {"name": meeting.name}])
    with writing():
        for locked in Meeting.objects.select_for_update().filter(pk=meeting.pk):
            if locked.is_mirror:
                raise IsMirror(locked)
            for division in locked.divisions.order_by("pk"):
                _release(actor, locked, division)
            announce(locked.live_id, locked.version + 1)
            locked.delete()
