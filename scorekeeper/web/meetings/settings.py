"""Starting a meeting, its settings and divisions, and what is done with it afterwards."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from ...access.actors import Actor
from ...exchange.archives.writing import write_meeting_archive
from ...models import Meeting, Tournament
from ...queries.meetings.state import load_meeting
from ...queries.rights import events_run_by
from ...services.accounts.organizations import organization_for
from ...services.change import writing
from ...services.events.presets import PRESETS
from ...services.events.repeating import repeat_meeting
from ...services.meetings import divisions, meetings
from ..files.downloads import attachment
from ..lookups import for_organizers
from ..organizer.form_handling import (
    posted,
    posted_numbers,
    refusal_as_message,
    refusal_beside,
    signed_in,
)
from .forms import DivisionForm, MeetingForm
from .lookups import for_its_staff, to_staff_page
from .parts import glance

_OFFERED_TO_GATHER = 20


@for_organizers
def new_meeting(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = MeetingForm(posted(request))
    if form.is_valid():
        with refusal_beside(form), writing():
            organization = organization_for(actor, request.POST.get("organization", ""))
            meeting = meetings.create_meeting(actor, organization=organization, **form.settings)
            return to_staff_page("divisions", meeting)
    return render(request, "staff/new_meeting.html", {"form": form})


@for_its_staff
def settings(request: HttpRequest, actor: Actor, meeting: Meeting) -> HttpResponse:
    initial = {name: getattr(meeting, name) for name in meetings.SETTINGS}
    if meeting.last_day == meeting.first_day:
        initial["last_day"] = None
    form = MeetingForm(posted(request), initial=initial)
    if form.is_valid():
        with refusal_beside(form):
            meetings.edit_meeting(actor, meeting, **form.settings)
            messages.success(request, _("The settings are saved."))
            return to_staff_page("settings", meeting)
    context = {
        "meeting": meeting,
        "tab": "settings",
        "form": form,
        "is_officer": actor.is_officer_of(meeting.organization_id),
    }
    return render(request, "staff/settings.html", context)


@for_its_staff
def division_list(request: HttpRequest, actor: Actor, meeting: Meeting) -> HttpResponse:
    state = load_meeting(meeting, for_staff=True)
    last_day = state.days[-1] if state.days else meeting.first_day
    form = DivisionForm(posted(request), initial={"date": last_day, "counts_for_clubs": True})
    if not meeting.club_best:
        del form.fields["counts_for_clubs"]
    if form.is_valid():
        with refusal_beside(form):
            given = dict(form.cleaned_data)
            stages = PRESETS[given.pop("preset")].stages(given["team_size"])
            division = divisions.add_division(actor, meeting, stages, **given)
            messages.success(request, _("Added %(name)s.") % {"name": division.name})
            return to_staff_page("divisions", meeting)
    loose = events_run_by(signed_in(actor)).filter(
        organization=meeting.organization_id, meeting=None, is_quick_match=False, is_set_aside=False
    )
    nearest = sorted(loose, key=lambda event: abs(event.date - meeting.first_day))
    context = {
        "meeting": meeting,
        "tab": "divisions",
        "form": form,
        "divisions": [(event.tournament, glance(event)) for event in state.divisions],
        "loose": nearest[:_OFFERED_TO_GATHER],
        "is_officer": actor.is_officer_of(meeting.organization_id),
    }
    return render(request, "staff/divisions.html", context)


@require_POST
@for_its_staff
def gather(request: HttpRequest, actor: Actor, meeting: Meeting) -> HttpResponse:
    with refusal_as_message(request), writing():
        ticked = events_run_by(signed_in(actor)).filter(pk__in=posted_numbers(request, "event"))
        if not ticked:
            messages.error(request, _("Tick the events that belong to this meeting."))
        for tournament in ticked.order_by("pk"):
            meetings.gather(actor, meeting, tournament)
    return to_staff_page("divisions", meeting)


@require_POST
@for_its_staff
def take_out(
    request: HttpRequest, actor: Actor, meeting: Meeting, division_id: int
) -> HttpResponse:
    meetings.take_out(
        actor, meeting, get_object_or_404(Tournament, meeting=meeting, pk=division_id)
    )
    return to_staff_page("divisions", meeting)


@require_POST
@for_its_staff
def repeat(request: HttpRequest, actor: Actor, meeting: Meeting) -> HttpResponse:
    again = repeat_meeting(actor, meeting)
    messages.success(request, _("This is the new meeting. Check its name and its days."))
    return to_staff_page("settings", again)


@require_POST
@for_its_staff
def delete(request: HttpRequest, actor: Actor, meeting: Meeting) -> HttpResponse:
    meetings.delete_meeting(actor, meeting)
    messages.success(request, _("Deleted %(name)s.") % {"name": meeting.name})
    return redirect("home")


@require_safe
@for_its_staff
def archive(request: HttpRequest, actor: Actor, meeting: Meeting) -> HttpResponse:
    return attachment(write_meeting_archive(meeting), f"{meeting.slug}.json", "application/json")
