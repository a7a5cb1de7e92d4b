"""Setting a mirror up, seeing how it is doing, and changing which end is in charge."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from ...access.actors import Actor
from ...exchange.mirroring.sending import fetch
from ...models import Meeting, Uplink
from ...models.mirroring import Subject, whose
from ...queries.uplinks import (
    NEEDS_A_DECISION,
    Status,
    far_address,
    fault_text,
    status_of,
    uplink_of,
)
from ...services.accounts.organizers import is_first_organizer
from ...services.mirroring import charge, uplinks
from ...services.mirroring.fetching import warnings_after_fetching
from ...services.mirroring.tokens import keep_token, token_for
from ..lookups import for_organizers
from ..organizer.form_handling import posted, refusal_as_message, refusal_beside
from .forms import FarEndForm, FetchForm


def page_of(subject: Subject, page: str) -> str:
    kind = "meeting-" if isinstance(subject, Meeting) else ""
    return reverse(f"mirroring:{kind}{page}", args=[subject.slug])


def _desk_of(subject: Subject) -> str:
    return reverse(
        "staff:desk" if isinstance(subject, Meeting) else "organizer:desk", args=[subject.slug]
    )


def status_context(subject: Subject) -> dict[str, Any]:
    """What templates/mirroring/status.html needs."""
    if (uplink := uplink_of(subject)) is None:
        return {}
    own = {page: page_of(subject, page) for page in ("page", "status")}
    status = status_of(uplink)
    if uplink.is_on and not token_for(uplink.site):  # As after restoring on another computer.
        status = Status("bad", fault_text("no-token", uplink.site))
    return {
        "uplink": uplink,
        "status": status,
        "urls": own,
        "state": f"{status.tone}{uplink.fault}",
    }


@require_safe
@never_cache
def status(request: HttpRequest, actor: Actor, subject: Subject) -> HttpResponse:
    """204 leaves the page as it is."""
    context = status_context(subject)
    shown = request.GET.get("shown", "")
    if context and shown == context["state"]:
        return HttpResponse(status=204)
    own_page = page_of(subject, "page")
    if context and request.headers.get("HX-Current-URL", "").endswith(own_page):
        has_other_buttons = shown.endswith(NEEDS_A_DECISION) != context["state"].endswith(
            NEEDS_A_DECISION
        )
        if has_other_buttons:
            return HttpResponse(status=204, headers={"HX-Redirect": own_page})
    return render(request, "mirroring/status.html", context)


def page(request: HttpRequest, actor: Actor, subject: Subject) -> HttpResponse:
    uplink = uplink_of(subject)
    meeting = (
        None if isinstance(subject, Meeting) or (uplink and uplink.tournament) else subject.meeting
    )
    if meeting and actor.is_on_staff_of(meeting) and request.method != "POST":
        return redirect(page_of(meeting, "page"))
    latest = uplink or Uplink.objects.order_by("pk").last()
    may_connect = is_first_organizer(actor.organizer)
    initial = {"address": latest.site} if latest and may_connect else {}
    form = FarEndForm(posted(request), initial=initial)
    if request.method == "POST":
        uplinks.check_may_connect(actor)
    if form.is_valid():
        with refusal_beside(form):
            site = form.cleaned_data["address"].site
            uplinks.connect(actor, subject, site)
            keep_token(site, form.cleaned_data["token"])
            return redirect(request.path)
    context = {
        **whose(subject),
        "frame": "staff/base.html" if isinstance(subject, Meeting) else "organizer/in_place.html",
        "subject": subject,
        "form": form,
        "may_connect": may_connect,
        "uplink": uplink,
        "far_address": uplink and far_address(uplink, subject),
        "needs_a_decision": uplink and uplink.fault in NEEDS_A_DECISION,
        "change": page_of(subject, "change"),
    }
    return render(request, "mirroring/page.html", context)


@require_POST
def change(request: HttpRequest, actor: Actor, subject: Subject) -> HttpResponse:
    uplinks.check_may_connect(actor)
    if uplink := uplink_of(subject):
        with refusal_as_message(request):
            if "replace" in request.POST and uplink.fault in NEEDS_A_DECISION:
                uplinks.replace_far_end(actor, uplink)
            elif "hand_back" in request.POST:
                uplinks.hand_back(actor, uplink)
            elif "stop" in request.POST:
                uplinks.disconnect(actor, uplink)
            elif "advertise" in request.POST:
                uplinks.advertise(actor, uplink, request.POST["advertise"] == "on")
    return redirect(page_of(subject, "page"))


@require_POST
def take_over(request: HttpRequest, actor: Actor, subject: Subject) -> HttpResponse:
    charge.take_over(actor, subject)
    messages.success(request, _("It is run here now."))
    return redirect(_desk_of(subject))


@for_organizers
def fetch_event(request: HttpRequest, actor: Actor) -> HttpResponse:
    uplinks.check_may_connect(actor)
    form = FetchForm(posted(request))
    if form.is_valid():
        with refusal_beside(form):
            address, token = form.cleaned_data["address"], form.cleaned_data["token"]
            uplink = fetch(actor, address, token)
            keep_token(address.site, token)
            messages.success(request, _("It is run here now."))
            for warning in warnings_after_fetching(uplink):
                messages.warning(request, warning)
            return redirect(_desk_of(uplink.subject))
    return render(request, "mirroring/fetch.html", {"form": form})
