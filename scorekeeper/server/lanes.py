"""Which threads serve a request. Each lane has its own, so a queue in one delays no other."""

import re

from django.urls import Resolver404, resolve

# Routes that anyone may ask for, and whose cost grows with the event.
_PUBLIC_NAMESPACES = {
    "public",
    "player",
    "api",
    "kitchen",
    "meeting",
    "organization",
    "season",
    "ratings",
    "entries",
}
_LONG_PAGES = {"public:crosstables", "public:matches", "api:list_matches", "api:list_people"}
_DOWNLOADS = {
    "files:export",
    "files:archive",
    "files:backup",
    "staff:archive",
    "season:export",
    "meeting:reference",
    "registrations:export",
    "registrations:meeting-export",
}
# By its text, since finding the route would slow every save.
_ENTERS = re.compile(r"/[tm]/[^/]+/enter/$|/entry/|/api/v1/tournaments/[^/]+/registrations$")
TAKES_A_PHOTO = re.compile(r"/t/[\w-]+/score/\d+/photos/count/$|/api/v1/matches/\d+/photo$")

# Where the requests of a signed-in organizer go instead.
FOR_ORGANIZERS = {"public": "pages", "long pages": "pages", "downloads": "organizers' downloads"}
# Past this many requests in a lane, one more is refused. Pages are never refused.
MOST_AT_ONCE = {"downloads": 32, "organizers' downloads": 32, "entries": 500, "photos": 8}


def lane_for(method: str, path: str) -> str:
    """One of `settings.LANE_THREADS`, for a visitor who is not signed in.

    >>> [lane_for("GET", f"/t/open/{rest}") for rest in ("", "score/7/", "export/results.xlsx")]
    ['public', 'pages', 'downloads']
    >>> lane_for("GET", "/api/v1/tournaments/open/matches"), lane_for("GET", "/api/v1/matches/7")
    ('long pages', 'pages')
    """
    if method not in {"GET", "HEAD"}:
        if path.startswith(("/api/v1/mirrors/", "/fetch/")):
            return "mirrors"
        if TAKES_A_PHOTO.match(path):
            return "photos"
        return "entries" if _ENTERS.match(path) else "writes"
    try:
        route = resolve(path)
    except Resolver404:  # Static files too, which a referee's page needs.
        return "pages"
    if route.view_name in _DOWNLOADS:
        return "downloads"
    if route.view_name in _LONG_PAGES or route.namespace in {"paper", "ratings"}:
        return "long pages"
    # A referee's script reads one match before it scores.
    if route.namespace in _PUBLIC_NAMESPACES and route.view_name != "api:read_match":
        return "public"
    return "pages"
