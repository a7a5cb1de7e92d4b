"""A meeting's staff, its referees' links, and the cards for its boards."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from ...access.actors import Actor, link_name
from ...access.addresses import hall_address
from ...models import Meeting, Organizer
from ...queries.meetings.state import load_meeting
from ...queries.meetings.timetable import highest_board
from ...queries.name_order import in_name_order
from ...services.meetings import staff
from ..mirroring.public import spectators_address
from ..organizer.form_handling import posted, refusal_as_message, refusal_beside
from ..organizer.links import LinkForm
from .lookups import for_its_staff, to_staff_page


@for_its_staff
def staff_page(request: HttpRequest, actor: Actor, meeting: Meeting) -> HttpResponse:
    form = LinkForm(posted(request))
    if form.is_valid():
        with refusal_beside(form):
            staff.make_meeting_link(actor, meeting, **form.cleaned_data)
            return to_staff_page("staff", meeting)
    links = [(link, link_name(link)) for link in meeting.links.filter(is_revoked=False)]
    cards = [(link, name) for link, name in links if len(link.boards) == 1 and not link.label]
    officers = meeting.organization.officers.all()
    helpers = meeting.organizers.exclude(pk__in=officers)
    context = {
        "meeting": meeting,
        "tab": "staff",
        "form": form,
        "address": hall_address(request),
        "links": [each for each in reversed(links) if each not in cards],
        "cards": cards,
        "officers": in_name_order(officers, Organizer.get_username),
        "helpers": in_name_order(helpers, Organizer.get_username),
        "invitations": meeting.invitations.filter(is_spent=False).order_by("pk"),
    }
    return render(request, "staff/staff.html", context)


@require_POST
@for_its_staff
def invite(request: HttpRequest, actor: Actor, meeting: Meeting) -> HttpResponse:
    staff.invite_staff(actor, meeting)
    return to_staff_page("staff", meeting)


@require_POST
@for_its_staff
def cancel_invitation(
    request: HttpRequest, actor: Actor, meeting: Meeting, invitation_id: int
) -> HttpResponse:
    invitation = get_object_or_404(meeting.invitations, pk=invitation_id)
    staff.cancel_staff_invitation(actor, meeting, invitation.pk)
    return to_staff_page("staff", meeting)


@require_POST
@for_its_staff
def remove(request: HttpRequest, actor: Actor, meeting: Meeting, organizer_id: int) -> HttpResponse:
    with refusal_as_message(request):
        helper = get_object_or_404(meeting.organizers, pk=organizer_id)
        staff.remove_from_staff(actor, meeting, helper)
    return to_staff_page("staff", meeting) if actor.is_on_staff_of(meeting) else redirect("home")


@require_POST
@for_its_staff
def revoke(request: HttpRequest, actor: Actor, meeting: Meeting, link_id: int) -> HttpResponse:
    link = get_object_or_404(meeting.links, pk=link_id)
    staff.revoke_meeting_link(actor, link)
    messages.success(request, _("Revoked the link “%(name)s”.") % {"name": link_name(link)})
    return to_staff_page("staff", meeting)


@never_cache
@require_safe
@for_its_staff
def cards(request: HttpRequest, actor: Actor, meeting: Meeting) -> HttpResponse:
    address = hall_address(request)
    last = max(meeting.board_count or 1, highest_board(load_meeting(meeting, for_staff=True)))
    links = staff.board_cards(actor, meeting, range(1, last + 1), address)
    context = {
        "meeting": meeting,
        "signs": [
            (link.boards[0], address + reverse("referee:redeem", args=[link.secret]))
            for link in links
        ],
        "public_address": spectators_address(request, meeting),
    }
    return render(request, "paper/boards.html", context)
