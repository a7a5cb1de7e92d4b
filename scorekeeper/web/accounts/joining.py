"""Accounts are made only through a secret link, and only by POST, so a preview cannot spend one."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.forms import BaseUserCreationForm
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.forms import BaseForm, Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from ...models import Invitation, Organizer
from ...rules.refusals import NotAllowed
from ...services.accounts import organizations, organizers
from ...services.meetings import staff
from ..organizer.event_forms import name_field
from ..organizer.form_handling import posted, refusal_beside


class AccountForm(BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta(BaseUserCreationForm.Meta):
        model = Organizer
        help_texts = {"username": gettext_lazy("One word. The log shows it beside what you do.")}


class ChangePassword(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/change_password.html"
    success_url = reverse_lazy("home")
    success_message = gettext_lazy("Your password has been changed.")


@never_cache
def set_up(request: HttpRequest, secret: str) -> HttpResponse:
    if not organizers.is_setup_secret(secret):
        if organizers.setup_secret():
            raise NotAllowed(_("That is not the set-up link. Use the one that the server printed."))
        messages.info(request, _("This link has been used. Sign in instead."))
        return redirect("sign-in")
    # A command may have made the first account already, with no password. This takes it over.
    form = AccountForm(posted(request), instance=Organizer.objects.order_by("pk").first())
    if form.is_valid():
        with refusal_beside(form):
            typed = form.cleaned_data
            _sign_in(request, organizers.set_up(secret, typed["username"], typed["password1"]))
            return redirect("home")
    return render(request, "accounts/setup.html", {"form": form})


@never_cache
def accept_invitation(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = Invitation.objects.filter(secret=secret, is_spent=False).first()
    if invitation is None and request.method == "POST" and "username" in request.POST:
        # After a double click the account is there, but the first answer's cookie was dropped.
        messages.info(request, _("This link has been used. Sign in instead."))
        return redirect("sign-in")
    if invitation is None:
        raise NotAllowed(_("This invitation has been used. Ask for a new one."))
    user = request.user if isinstance(request.user, Organizer) else None
    form: BaseForm = Form(posted(request)) if user else AccountForm(posted(request))
    if not (joined := invitation.tournament or invitation.meeting or invitation.organization):
        form.fields["organization"] = name_field(_("The name of your club or tour"))
    if form.is_valid():
        with refusal_beside(form):
            organizer = form.save(commit=False) if isinstance(form, AccountForm) else user
            assert organizer
            response = _accept(invitation, organizer, form.cleaned_data.get("organization", ""))
            if not user:
                _sign_in(request, organizer)
            return response
    return render(request, "accounts/invitation.html", {"form": form, "joined": joined})


def _accept(invitation: Invitation, organizer: Organizer, name: str) -> HttpResponse:
    if invitation.tournament:
        organizers.accept_invitation(invitation, organizer)
        return redirect("organizer:desk", invitation.tournament.slug)
    if invitation.meeting:
        staff.join_staff(invitation, organizer)
        return redirect("staff:desk", invitation.meeting.slug)
    if invitation.organization:
        organizations.become_officer(invitation, organizer)
    else:
        organizations.found_organization(invitation, organizer, name)
    return redirect("home")


def _sign_in(request: HttpRequest, organizer: Organizer) -> None:
    login(request, organizer, backend="django.contrib.auth.backends.ModelBackend")
