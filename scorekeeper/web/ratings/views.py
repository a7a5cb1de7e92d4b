"""An organization's public ratings. They are the same for everyone, its officers included."""

from collections import Counter

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from ...exchange.rating_export import COLUMNS, rating_records
from ...exchange.tabular.writers import CONTENT_TYPES, file_bytes
from ...queries.rating_list import latest_public_events, rating_list
from ...queries.ratings import ratings
from ...rules.searching import is_found, spellings
from ...standings.ratings import FEW_GAMES, START
from ..files.downloads import attachment
from ..organizations.page import organization_at
from ..public.wording import place_text

PLAYERS_ON_A_PAGE = 50
# A shorter list is quicker to read than to search.
SEARCHED_FROM = 25


@require_safe
def page(request: HttpRequest, address: str, *, doubles: bool) -> HttpResponse:
    organization = organization_at(address)
    everyone = rating_list(organization.pk, doubles=doubles, language=get_language() or "")
    has_other_kind = bool(ratings(organization.pk, doubles=not doubles))
    if has_other_kind and not (everyone or doubles):
        # A club that plays only doubles has no use for an empty page of singles.
        return page(request, address, doubles=True)
    query = request.GET.get("q", "")[:200]
    found = [
        row for row in everyone if not query or is_found(query, spellings(f"{row.name} {row.club}"))
    ]
    shown = Paginator(found, PLAYERS_ON_A_PAGE).get_page(request.GET.get("page"))
    slugs = latest_public_events([row.id for row in shown])
    sharing = Counter(row.rank for row in everyone)
    context = {
        "organization": organization,
        "doubles": doubles,
        "has_other_kind": has_other_kind,
        "is_long": len(everyone) >= SEARCHED_FROM,
        "query": query,
        "page": shown,
        "rows": [
            (place_text(row.rank, sharing[row.rank] > 1), row, slugs.get(row.id)) for row in shown
        ],
        "has_few_games": any(row.rating.is_provisional for row in shown),
        "few_games": FEW_GAMES,
        "start": round(START),
    }
    return render(request, "ratings/page.html", context)


@require_safe
def download(request: HttpRequest, address: str, *, doubles: bool) -> HttpResponse:
    organization = organization_at(address)
    records = rating_records(rating_list(organization.pk, doubles=doubles))
    name = f"{organization.address}-{'doubles' if doubles else 'singles'}-ratings.csv"
    return attachment(file_bytes("csv", name, COLUMNS, records), name, CONTENT_TYPES["csv"])
