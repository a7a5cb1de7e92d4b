"""Puts a live screen into the frame of an event's public pages."""

import gzip
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import patch_cache_control
from django.utils.formats import date_format
from django.utils.text import slugify
from django.utils.translation import gettext as _

from ...access.addresses import hall_address
from ...live.parts import Part, Screen, render_part
from ...live.region import Region, region
from ...models import Tournament
from ...queries.categories import categories
from ...queries.event import load_event, loading_once
from ...queries.event_state import Event
from ...queries.places import places
from ..compression import accepts_gzip
from ..entries.announcement import announcement_line
from ..lookups import visitor


def live_region(tournament: Tournament, name: str, screen: Screen, argument: object = "") -> Region:
    try:
        parts = screen(tournament.pk, str(argument))
    except (LookupError, ObjectDoesNotExist) as error:
        raise Http404 from error
    return region(tournament, name if argument == "" else f"{name}:{argument}", parts)


def frame_context(request: HttpRequest, tournament: Tournament, tab: str) -> dict[str, Any]:
    """What templates/public/base.html needs."""
    event, meeting = load_event(tournament.pk), tournament.meeting
    if meeting and meeting.is_private and not visitor(request).may_watch_meeting(meeting):
        meeting = None
    return {
        "event": event,
        "tournament": tournament,
        "tab": tab,
        "run_by": tournament.organization,
        "part_of": meeting,
        "counts_in": [] if tournament.is_private else tournament.seasons.filter(is_private=False),
        "has_pools": any(not stage_state.stage.is_bracket for stage_state in event.stages),
        "has_brackets": any(stage_state.stage.is_bracket for stage_state in event.stages),
        "places_say_more": _places_say_more(event),
        "organizes": visitor(request).organizes(tournament),
        "address": hall_address(request),
        "description": _description(event),
    }


def _places_say_more(event: Event) -> bool:
    """In an event of one table, such as a club night, the places are its standings."""
    if len(event.stages) != 1 or event.stages[0].stage.is_bracket:
        return True
    return len(event.pools) > 1 or bool(categories(event))


def spectator_page(
    request: HttpRequest, tournament: Tournament, name: str, screen: Screen, argument: object = ""
) -> HttpResponse:
    """Everyone without a session sees the same page, so it is rendered once for each version."""

    def render() -> str:
        with loading_once(tournament):
            live = live_region(tournament, name, screen, argument)
            context = {**frame_context(request, tournament, name), "live": live}
        return render_to_string("public/base.html", context, request)

    if settings.SESSION_COOKIE_NAME in request.COOKIES:
        response = HttpResponse(render())
    else:
        stamp = (tournament.stamp, tournament.version, request.get_host(), request.path)
        page = Part(slugify(f"page-{name}-{argument}"), stamp, render)
        response = _shared_response(request, render_part(tournament.pk, page))
    patch_cache_control(response, private=True, no_cache=True)
    return response


def _shared_response(request: HttpRequest, html: str) -> HttpResponse:
    if not accepts_gzip(request.headers.get("Accept-Encoding", "")):
        return HttpResponse(html)
    headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return HttpResponse(_compressed(html), headers=headers)


@lru_cache(maxsize=16)
def _compressed(html: str) -> bytes:
    """Cached, since compressing is most of the work in serving a page that is already rendered."""
    return gzip.compress(html.encode(), compresslevel=5)


def _description(event: Event) -> str:
    """For the preview that a chat shows of a link."""
    words = {"date": date_format(event.tournament.date)}
    if not (event.drawn or event.is_complete):
        return announcement_line(event)
    if not event.is_complete:
        return _("Live crokinole standings, %(date)s.") % words
    words["winner"] = ", ".join(own.team.name for own in places(event) if own.place == 1)
    if event.has_only_places:
        won = _("Won by %(winner)s on %(date)s.") if words["winner"] else _("Played on %(date)s.")
        return won % words
    if not words["winner"]:
        return _("Played on %(date)s. Final places and every result.") % words
    return _("Won by %(winner)s on %(date)s. Final places and every result.") % words
