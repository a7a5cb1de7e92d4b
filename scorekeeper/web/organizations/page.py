"""An organization's public page: what is on now, what is coming, and what is past."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from ...models import Match, Organization
from ...queries.listings import listings

PAST_ON_A_PAGE = 20
# A shorter list is quicker to read than to search.
SEARCHED_FROM = 12


def organization_at(address: str) -> Organization:
    if found := Organization.objects.at(address):
        return found
    raise Http404


@require_safe
def page(request: HttpRequest, address: str) -> HttpResponse:
    organization = organization_at(address)
    if address != organization.address:
        return redirect("organization:page", organization.address)
    public = organization.tournaments.filter(is_private=False, is_quick_match=False)
    everything = listings(public, organization.meetings.filter(is_private=False))
    query = request.GET.get("q", "")[:200]
    found = [each for each in everything if each.is_found_by(query)] if query else everything
    past = [each for each in found if not (each.is_today or each.is_coming)]
    context = {
        "organization": organization,
        "now": [each for each in found if each.is_today],
        "coming": [each for each in reversed(found) if each.is_coming],
        "past": Paginator(past, PAST_ON_A_PAGE).get_page(request.GET.get("page")),
        "is_long": len(everything) >= SEARCHED_FROM,
        "query": query,
        "seasons": organization.seasons.filter(is_private=False),
        "has_ratings": Match.objects.filter(tournament__in=public, ending="played").exists(),
        "has_found": bool(found),
    }
    return render(request, "organization/page.html", context)
