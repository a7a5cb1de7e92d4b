"""The meeting's one check-in. It is live, so that two doors can work from it at once."""

from collections.abc import Collection
from datetime import date

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from ...access.actors import Actor
from ...live.parts import Part
from ...models import Meeting
from ...queries.meetings.people import Attendee, attendees
from ...queries.meetings.state import MeetingState, load_meeting
from ...queries.roster import Person
from ...services.change import writing
from ...services.meetings import check_in as door
from ...services.registrations.deciding import set_paid
from ..entries.at_the_door import Fee, fees_by_player, posted_payment
from ..in_place import is_in_place
from ..organizer.form_handling import (
    posted,
    posted_numbers,
    refusal_as_message,
    refusal_beside,
    whole_number,
)
from .desk import live_answer
from .forms import WalkInForm
from .lookups import for_its_staff, meeting_region, state_for_screen, to_staff_page
from .parts import glance, value_part


def _day(state: MeetingState, text: str) -> date:
    return next((day for day in state.days if day.isoformat() == text), state.day)


def check_in_screen(live_id: int, argument: str) -> list[Part]:
    """The argument is a day. Each person is a part, so a tap sends only their row."""
    state = state_for_screen(live_id, for_staff=True)
    day = _day(state, argument)
    if argument not in ("", day.isoformat()):
        raise LookupError(argument)
    counts = []
    for event in state.divisions:
        if event.tournament.date == day and not event.is_complete:
            attendance = [team.attendance for team in event.teams.values()]
            counts.append((glance(event), attendance.count("here"), attendance.count("expected")))
    fees = fees_by_player(state)
    return [
        value_part(f"door-{day}", "staff/door_counts.html", counts=counts, slug=state.meeting.slug),
        *(
            _row(state.meeting, attendee, day, fees.get(attendee.player.id))
            for attendee in attendees(state).values()
            if any(entry.event.tournament.date == day for entry in attendee.entries)
        ),
    ]


def _row(meeting: Meeting, attendee: Attendee, day: date, fee: Fee | None) -> Part:
    due = attendee.at_the_door(day)
    return value_part(
        f"door-{day}-{attendee.player.id}",
        "staff/door_row.html",
        "door-row",
        slug=meeting.slug,
        player=attendee.player,
        entries=[
            (e.event.tournament.name, e.has_arrived, e.team.is_gone, e.event.tournament.date == day)
            for e in attendee.entries
        ],
        fee=fee,
        is_due=bool(due),
        is_here=all(entry.has_arrived for entry in due),
    )


@for_its_staff
def check_in_page(request: HttpRequest, actor: Actor, meeting: Meeting) -> HttpResponse:
    if is_in_place(request):
        return live_answer(request)
    state = load_meeting(meeting, for_staff=True)
    day = _day(state, request.GET.get("day", ""))
    offered = [event.tournament for event in state.divisions if door.takes_entrants(event)]
    form = WalkInForm(posted(request), offered, attendees(state).values())
    if form.is_valid():
        with refusal_beside(form):
            person, ids = form.person(), form.cleaned_data["divisions"]
            door.enter_person(actor, meeting, person, ids, form.partner())
            messages.success(request, _("Entered %(name)s.") % {"name": person.name})
            _say_if_drawn(request, state, ids)
            return _back_to_the_list(request, meeting)
    context = {
        "meeting": meeting,
        "tab": "check-in",
        "live": meeting_region(meeting, "check-in", check_in_screen, day),
        "day": day,
        "days": state.days,
        "form": form if offered else None,
    }
    return render(request, "staff/check_in.html", context)


def _say_if_drawn(request: HttpRequest, state: MeetingState, joined: Collection[int]) -> None:
    for event in state.divisions:
        if event.tournament.pk in joined and event.drawn:
            sentence = _("%(name)s has been drawn. Choose “Fit them in” at the desk.")
            messages.warning(request, sentence % {"name": event.tournament.name})


def _back_to_the_list(request: HttpRequest, meeting: Meeting) -> HttpResponse:
    query = {"day": day} if (day := request.POST.get("day", "")[:10]) else {}
    return redirect(reverse("staff:check-in", args=[meeting.slug], query=query))


@require_POST
@for_its_staff
def arrive(request: HttpRequest, actor: Actor, meeting: Meeting) -> HttpResponse:
    """The button's name is the new attendance, and its value the player."""
    day = _day(load_meeting(meeting, for_staff=True), request.POST.get("day", ""))
    with refusal_as_message(request):
        is_here = "here" in request.POST
        player_id = whole_number(request.POST.get("here" if is_here else "expected", ""))
        door.check_in_person(actor, meeting, player_id, day, is_here=is_here)
    return _back_to_the_list(request, meeting)


@require_POST
@for_its_staff
def pay(request: HttpRequest, actor: Actor, meeting: Meeting) -> HttpResponse:
    """For all of a person's divisions."""
    with refusal_as_message(request), writing():
        ids, has_paid = posted_payment(request)
        for division in meeting.divisions.order_by("pk"):
            if own := list(division.registrations.filter(pk__in=ids).values_list("pk", flat=True)):
                set_paid(actor, division, own, has_paid)
    return _back_to_the_list(request, meeting)


@for_its_staff
def attendee_page(
    request: HttpRequest, actor: Actor, meeting: Meeting, player_id: int
) -> HttpResponse:
    state = load_meeting(meeting, for_staff=True)
    if (attendee := attendees(state).get(player_id)) is None:
        messages.error(request, _("That person is not entered in any division now."))
        return _back_to_the_list(request, meeting)
    if request.method == "POST":
        with refusal_as_message(request):
            messages.success(request, _change(request, actor, meeting, attendee))
            _say_if_drawn(
                request,
                state,
                [*posted_numbers(request, "joins"), *posted_numbers(request, "late")],
            )
            return _back_to_the_list(request, meeting)
        return to_staff_page("attendee", meeting, player_id)
    own = [entry.event for entry in attendee.entries]
    context = {
        "meeting": meeting,
        "tab": "check-in",
        "attendee": attendee,
        "others": [
            e.tournament for e in state.divisions if e not in own and door.takes_entrants(e)
        ],
    }
    return render(request, "staff/attendee.html", context)


def _change(request: HttpRequest, actor: Actor, meeting: Meeting, attendee: Attendee) -> str:
    """A form names the division that they leave, the one that they join, or both."""
    player, words = attendee.player, {"name": attendee.player.name}
    leaves, joins = (next(iter(posted_numbers(request, n)), None) for n in ("leaves", "joins"))
    for division_id in posted_numbers(request, "late"):
        door.check_in_late(actor, meeting, player.id, division_id)
        return _("Checked in %(teams)s.") % {"teams": player.name}
    if leaves and joins:
        door.move_person(actor, meeting, player.id, leaves, joins)
        words["division"] = meeting.divisions.get(pk=joins).name
        return _("Moved %(name)s to %(division)s.") % words
    if leaves:
        door.remove_person(actor, meeting, player.id, leaves)
        return _("Took %(name)s out of that division.") % words
    door.enter_person(actor, meeting, Person(player.name, player_id=player.id), [joins or 0])
    return _("Entered %(name)s.") % words
