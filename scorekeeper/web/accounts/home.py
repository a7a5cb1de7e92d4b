from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ...models import Meeting, Organization, Organizer, Tournament
from ...queries.listings import listings
from ...queries.name_order import in_name_order
from ...queries.rights import events_run_by, meetings_run_by
from ...services.accounts.organizers import is_first_organizer, setup_secret
from ..demo import demo_context
from ..kitchen.starting import kitchen_context
from ..organizer.event_forms import QuickMatchForm

EVENTS_ON_A_PAGE = 20
# Few enough to keep the quick match in reach on a phone.
OWN_EVENTS_ON_A_PAGE = 6
QUICK_MATCHES_SHOWN = 5


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    events = Tournament.objects.filter(is_private=False)
    meetings = Meeting.objects.filter(is_private=False)
    context: dict[str, Any] = {"form": QuickMatchForm()}
    if isinstance(user := request.user, Organizer):
        own_events, own_meetings = events_run_by(user), meetings_run_by(user)
        events, meetings = events.exclude(pk__in=own_events), meetings.exclude(pk__in=own_meetings)
        # Last week's night must not be pushed off the page by those that are planned.
        nearest = sorted(listings(own_events, own_meetings), key=lambda each: each.days_away)
        own = Paginator(nearest, OWN_EVENTS_ON_A_PAGE)
        context["own"] = own.get_page(request.GET.get("own"))
        context["is_first_organizer"] = is_first_organizer(user)
        quick = own_events.filter(is_quick_match=True)
        context["quick_matches"] = quick[:QUICK_MATCHES_SHOWN]
    else:
        context["needs_setup"] = setup_secret() is not None
        context |= kitchen_context(request)
    if settings.IS_DEMO:
        context["demo"] = demo_context()
    named = Organization.objects.exclude(name="")
    public = Tournament.objects.filter(is_private=False, is_quick_match=False)
    context["organizations"] = in_name_order(named.filter(pk__in=public.values("organization")))
    pages = Paginator(listings(events, meetings), EVENTS_ON_A_PAGE)
    context["public"] = pages.get_page(request.GET.get("page"))
    return render(request, "accounts/home.html", context)
