"""The page on which an organization is named, and its officers come and go."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from ...access.actors import Actor
from ...access.addresses import hall_address
from ...models import Invitation, Organization, Organizer
from ...queries.name_order import in_name_order
from ...services.accounts import organizations
from ...services.accounts.organizers import is_first_organizer
from ...services.change import writing
from ..lookups import for_organizers
from ..organizer.form_handling import refusal_as_message, signed_in, whole_number


@require_safe
@for_organizers
def overview(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Of all that the organizer is an officer of. It offers one to somebody who has none."""
    own = Organization.objects.of(signed_in(actor).pk)
    context: dict[str, object] = {
        "organizations": [
            (
                each,
                in_name_order(each.officers.all(), Organizer.get_username),
                each.invitations.filter(is_spent=False),
            )
            for each in own
        ],
        "address": hall_address(request),
    }
    if is_first_organizer(actor.organizer):
        context["is_first_organizer"] = True
        context["invited"] = Invitation.objects.for_new_organizations().filter(is_spent=False)
    return render(request, "organization/officers.html", context)


@require_POST
@for_organizers
def change(request: HttpRequest, actor: Actor) -> HttpResponse:
    """The button's name says what to do."""
    form = request.POST
    with refusal_as_message(request), writing():
        organization = organizations.organization_for(actor, form.get("organization", ""))
        if "invite" in form:
            organizations.invite_officer(actor, organization)
        elif "cancel" in form:
            organizations.cancel_officer_invitation(
                actor, organization, whole_number(form["cancel"])
            )
        elif action := next((name for name in _TO_AN_OFFICER if name in form), None):
            officer = get_object_or_404(organization.officers, pk=whole_number(form[action]))
            _TO_AN_OFFICER[action](actor, organization, officer)
        else:
            organizations.rename_organization(actor, organization, form.get("name", ""))
            messages.success(request, _("Saved."))
    return redirect("officers")


_TO_AN_OFFICER = {
    "remove": organizations.remove_officer,
    "hand_over": organizations.hand_over_organization,
}


@require_POST
@for_organizers
def invite_another(request: HttpRequest, actor: Actor) -> HttpResponse:
    if "cancel" in request.POST:
        organizations.cancel_organization_invitation(actor, whole_number(request.POST["cancel"]))
    else:
        organizations.invite_organization(actor)
    return redirect("officers")
