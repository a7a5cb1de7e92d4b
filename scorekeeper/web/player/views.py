"""Finding a player, their page at an event, and their record across events."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ...models import Tournament
from ...queries.careers import careers, events_of
from ...queries.info import TeamInfo
from ...rules.names import search_key
from ..lookups import visitor, watched
from ..public.pages import frame_context, live_region
from ..public.parts import by_name
from ..public.paths import Paths
from .record import record_context
from .screens import team_screen


@require_safe
def find(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = watched(request, slug)
    context = frame_context(request, tournament, "")
    query, paths = request.GET.get("q", "")[:200], Paths(tournament)
    words = search_key(query).split()
    keyed = [(team, _key(team)) for team in by_name(context["event"])]
    entrants = [
        (team, paths.team(team.id), key, all(word in key for word in words)) for team, key in keyed
    ]
    has_found = any(is_found for *_entrant, is_found in entrants)
    context |= {"query": query, "entrants": entrants, "has_found": has_found}
    return render(request, "player/find.html", context)


def _key(team: TeamInfo) -> str:
    """A team that was entered under a title is found by its players' names too."""
    others = [player.name for player in team.players if player.name not in team.name]
    return search_key(" ".join([team.name, *others, team.club]))


@require_safe
def team(request: HttpRequest, slug: str, team_id: int) -> HttpResponse:
    tournament = watched(request, slug)
    context = frame_context(request, tournament, "")
    if team_id not in context["event"].teams:
        raise Http404
    context |= {
        "team": context["event"].teams[team_id],
        "live": live_region(tournament, "team", team_screen, team_id),
        "may_score": _holds_link_of(request, tournament, team_id),
    }
    return render(request, "player/team.html", context)


def _holds_link_of(request: HttpRequest, tournament: Tournament, team_id: int) -> bool:
    if tournament.player_scoring == Tournament.PlayerScoring.OFF:
        return False
    links = (actor.link for actor in visitor(request).actors(tournament))
    return any(link and link.team_id == team_id and not link.is_revoked for link in links)


@require_safe
def record(request: HttpRequest, slug: str, player_id: int) -> HttpResponse:
    """Reached through an event that the player is in. It counts only events that may be seen."""
    context = frame_context(request, watched(request, slug), "")
    entered = {p.id: (p, team) for team in context["event"].teams.values() for p in team.players}
    if player_id not in entered:
        raise Http404
    events = [event for event in events_of(player_id) if visitor(request).may_watch(event)]
    context["player"], context["team"] = entered[player_id]
    context["records"] = [record_context(career) for career in careers(player_id, events)]
    return render(request, "player/record.html", context)
