"""As web/lookups.py, for the pages under /m/<slug>/."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Concatenate, ParamSpec

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from ...access.actors import Actor
from ...live.parts import Part, Screen
from ...live.region import Region, region
from ...models import Meeting
from ...queries.meetings.state import MeetingState, load_meeting
from ..lookups import for_organizers, visitor

P = ParamSpec("P")


def watched_meeting(request: HttpRequest, slug: str) -> Meeting:
    meeting = get_object_or_404(Meeting.objects.select_related("organization"), slug=slug)
    if not visitor(request).may_watch_meeting(meeting):
        raise Http404
    return meeting


def for_its_staff(
    view: Callable[Concatenate[HttpRequest, Actor, Meeting, P], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    @for_organizers
    @wraps(view)
    def guarded(
        request: HttpRequest, actor: Actor, /, *args: P.args, **kwargs: P.kwargs
    ) -> HttpResponseBase:
        meeting = watched_meeting(request, str(kwargs.pop("meeting")))
        actor.check_is_on_staff_of(meeting)
        with timezone.override(meeting.time_zone):
            return view(request, actor, meeting, *args, **kwargs)

    return guarded


def state_for_screen(live_id: int, *, for_staff: bool = False) -> MeetingState:
    meeting = Meeting.objects.select_related("organization").get(pk=-live_id)
    return load_meeting(meeting, for_staff=for_staff)


def meeting_region(meeting: Meeting, name: str, screen: Screen, argument: object = "") -> Region:
    try:
        parts: Sequence[Part] = screen(meeting.live_id, str(argument))
    except LookupError as error:
        raise Http404 from error
    return region(meeting, name if argument == "" else f"{name}:{argument}", parts)


def to_staff_page(page: str, meeting: Meeting, *arguments: int) -> HttpResponse:
    return redirect(f"staff:{page}", meeting.slug, *arguments)
