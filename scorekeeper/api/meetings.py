"""The routes under /meetings and /organizations."""

from typing import Any

from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Status

from ..access.actors import Actor
from ..models import Meeting, Organization, Tournament
from ..queries.categories import category_awards
from ..queries.listings import listings
from ..queries.meetings.clubs import clubs
from ..queries.meetings.people import attendees, next_up
from ..queries.meetings.state import MeetingState, load_meeting, start_of
from ..queries.meetings.timetable import clashes
from ..queries.places import Place, places
from ..queries.rights import meetings_run_by
from ..rules.names import sort_key
from ..rules.refusals import Invalid
from ..services.accounts.organizations import organization_for
from ..services.accounts.organizers import owner_for
from ..services.change import writing
from ..services.events.repeating import repeat_meeting
from ..services.events.tournaments import edit_tournament
from ..services.meetings import check_in, divisions, meetings
from . import meeting_answers as answers
from .answers import answering
from .bodies import Consenting
from .callers import NotFound, bearer, caller, seen_meeting, seen_tournament
from .meeting_bodies import Arrival, Move, NewDivision, NewMeeting

Json = dict[str, Any]

router = Router(tags=["Meetings"])


@router.get("/meetings", response=answering(answers.Meetings))
def list_meetings(request: HttpRequest) -> Json:
    """The public ones, and the caller's own, newest first."""
    organizer = caller(request).organizer
    own = Q(pk__in=meetings_run_by(organizer)) if organizer else Q()
    listed = Meeting.objects.filter(Q(is_private=False) | own)
    return {"meetings": listed.values(*answers.MeetingHeading.model_fields)}


@router.post("/meetings", auth=bearer, response=answering(answers.Meeting, 201))
def create_meeting(request: HttpRequest, body: NewMeeting) -> Status[Json]:
    """Gathers tournaments that exist. They keep their addresses and their printed cards."""
    actor = caller(request)
    gathered = [_named(request, slug) for slug in body.divisions]
    settings = body.model_dump(exclude={"divisions", "organization"}, exclude_none=True)
    organization = organization_for(actor, body.organization) if body.organization else None
    meeting = meetings.create_meeting(actor, gathered, organization=organization, **settings)
    return Status(201, _described(actor, meeting))


@router.get("/meetings/{slug:meeting}", response=answering(answers.Meeting))
def read_meeting(request: HttpRequest, meeting: str) -> Json:
    """With its divisions by their start. Its staff are also given `warnings`."""
    return _described(caller(request), seen_meeting(request, meeting))


@router.post("/meetings/{slug:meeting}/divisions", auth=bearer, response=answering(answers.Meeting))
def put_division(request: HttpRequest, meeting: str, body: NewDivision) -> Json:
    """Gathers one more tournament, or changes when a division starts."""
    actor, found = _staff(request, meeting)
    division = _named(request, body.tournament)
    with writing():
        settings = body.model_dump(exclude={"tournament"}, exclude_none=True)
        edit_tournament(actor, division, **settings)
        meetings.gather(actor, found, division)
    return _described(actor, found)


@router.post("/meetings/{slug:meeting}/boards", auth=bearer, response=answering(answers.Meeting))
def share_boards(request: HttpRequest, meeting: str, body: Consenting | None = None) -> Json:
    """Shares the boards out by time. Divisions that are being played keep theirs."""
    actor, found = _staff(request, meeting)
    divisions.share_out_boards(actor.agreeing(body.consent if body else ""), found)
    return _described(actor, found)


@router.post(
    "/meetings/{slug:meeting}/repeat", auth=bearer, response=answering(answers.Meeting, 201)
)
def repeat(request: HttpRequest, meeting: str) -> Status[Json]:
    """The same divisions on the same weekdays next year, with no entrants."""
    actor, found = _staff(request, meeting)
    return Status(201, _described(actor, repeat_meeting(actor, found)))


@router.get("/meetings/{slug:meeting}/people", response=answering(answers.People))
def list_people(request: HttpRequest, meeting: str) -> Json:
    """Everyone by name, with their divisions and their next match in any of them."""
    return _people(_state(caller(request), seen_meeting(request, meeting)))


@router.post("/meetings/{slug:meeting}/check-in", auth=bearer, response=answering(answers.People))
def arrive(request: HttpRequest, meeting: str, body: Arrival) -> Json:
    """For all of one person's divisions that day. Answers with that person."""
    actor, found = _staff(request, meeting)
    check_in.check_in_person(actor, found, body.player, body.day, is_here=body.is_here)
    return _people(_state(actor, found), body.player)


@router.post("/meetings/{slug:meeting}/moves", auth=bearer, response=answering(answers.People))
def move(request: HttpRequest, meeting: str, body: Move) -> Json:
    """Before the draw of the division that they leave. Answers with that person."""
    actor, found = _staff(request, meeting)
    leaves, joins = (_named(request, slug).pk for slug in (body.leaves, body.joins))
    check_in.move_person(actor.agreeing(body.consent), found, body.player, leaves, joins)
    return _people(_state(actor, found), body.player)


@router.get("/meetings/{slug:meeting}/results", response=answering(answers.Results))
def meeting_results(request: HttpRequest, meeting: str) -> Json:
    """Each division's first three and its awards by category, and the table by club."""
    state = _state(caller(request), seen_meeting(request, meeting))

    def placed(own: list[Place]) -> list[Json]:
        return [{"place": p.place, "name": p.team.name, "club": p.team.club} for p in own]

    return {
        "divisions": [
            {
                "slug": event.tournament.slug,
                "is_final": event.is_complete,
                "podium": placed([own for own in places(event) if own.place <= 3]),
                "categories": {name: placed(own) for name, own in category_awards(event)},
            }
            for event in state.divisions
        ],
        "clubs": [
            {
                **row._asdict(),
                "points": float(row.points),
                "counted": [{"name": s.name, "points": float(s.points)} for s in row.counted],
            }
            for row in clubs(state)
        ],
    }


@router.get("/organizations", auth=bearer, response=answering(answers.Organizations))
def list_organizations(request: HttpRequest) -> Json:
    """Those that the caller is an officer of. New events go to the first unless told otherwise."""
    own = Organization.objects.of(owner_for(caller(request)).pk)
    return {"organizations": [{"slug": each.address, "name": each.name} for each in own]}


@router.get("/organizations/{slug:address}", response=answering(answers.Organization))
def read_organization(request: HttpRequest, address: str) -> Json:
    """With its public events and meetings. Its officers see the private ones too."""
    actor = caller(request)
    if (found := Organization.objects.at(address)) is None:
        raise NotFound(_("There is no organization at “%(slug)s”.") % {"slug": address})
    seen = {} if actor.is_officer_of(found.pk) else {"is_private": False}
    listed = listings(found.tournaments.filter(**seen), found.meetings.filter(**seen))
    events = [{**each._asdict(), "is_meeting": each.is_meeting} for each in listed]
    return {"slug": found.address, "name": found.name, "events": events}


def _staff(request: HttpRequest, slug: str) -> tuple[Actor, Meeting]:
    actor, meeting = caller(request), seen_meeting(request, slug)
    actor.check_is_on_staff_of(meeting)
    return actor, meeting


def _named(request: HttpRequest, slug: str) -> Tournament:
    """In a body, a slug that is nobody's is a fault of the body."""
    try:
        return seen_tournament(request, slug)
    except NotFound as refusal:
        raise Invalid(str(refusal)) from refusal


def _state(actor: Actor, meeting: Meeting) -> MeetingState:
    fresh = Meeting.objects.select_related("organization").get(pk=meeting.pk)
    return load_meeting(fresh, for_staff=actor.is_on_staff_of(meeting))


def _described(actor: Actor, meeting: Meeting) -> Json:
    state = _state(actor, meeting)
    own = [name for name in answers.Division.model_fields if name not in ("start", "state")]
    return {
        **{name: getattr(state.meeting, name) for name in ("slug", *meetings.SETTINGS)},
        "organization": state.meeting.organization.address,
        "divisions": [
            {
                **{name: getattr(event.tournament, name) for name in own},
                "start": start_of(event.tournament) if event.tournament.starts_at else None,
                "state": "finished" if event.is_complete else "drawn" if event.drawn else "coming",
            }
            for event in state.divisions
        ],
        "warnings": [c.sentence for c in clashes(state)] if actor.is_on_staff_of(meeting) else [],
    }


def _people(state: MeetingState, only: int | None = None) -> Json:
    following, people = next_up(state), []
    # In one order, whatever language the caller asks for.
    everyone = sorted(attendees(state).values(), key=lambda each: sort_key(each.player.name))
    for player, entries in everyone:
        if only in (None, player.id):
            own = [
                {"slug": e.event.tournament.slug, "team": e.team.id, "has_arrived": e.has_arrived}
                for e in entries
            ]
            up = next(iter(following.get(player.id, ())), None)
            match = up and {
                "division": up.event.tournament.slug,
                **{name: getattr(up.match, name) for name in ("id", "slot", "board", "state")},
            }
            people.append({**player._asdict(), "divisions": own, "next": match})
    return {"people": people}
