"""Finding a player, their page at an event, and their record across events."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from ...models import Player, Tournament
from ...queries.event import load_event
from ...queries.event_state import Event
from ...queries.info import TeamInfo
from ...queries.records import events_of
from ..lookups import visitor, watched
from ..public.pages import frame_context, live_region
from .finding import findings
from .record import record_context
from .screens import team_screen


@require_safe
def find(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = watched(request, slug)
    context = frame_context(request, tournament, "")
    query = request.GET.get("q", "")[:200]
    rows = findings(context["event"], query)
    context |= {"query": query, "rows": rows, "has_found": any(row.is_found for row in rows)}
    return render(request, "player/find.html", context | {"is_gone": "from" in request.GET})


@require_safe
def person(request: HttpRequest, slug: str, player_id: int) -> HttpResponse:
    """The address that a phone remembers. It leads to whichever team the person is in now."""
    event = load_event(watched(request, slug).pk)
    if own := _team_of(event, player_id):
        return redirect("player:team", slug, own.id)
    # One who has been merged into another is stored no more, and may have been entered here.
    player = Player.objects.filter(pk=player_id).first()
    if player and not player.teams.filter(tournament=event.tournament).exists():
        raise Http404
    return _led_on(request, reverse("player:find", args=[slug]))


def _team_of(event: Event, player_id: int) -> TeamInfo | None:
    teams = event.teams.values()
    return next((team for team in teams if any(p.id == player_id for p in team.players)), None)


def _after_a_former_team(request: HttpRequest, event: Event, team_id: int) -> HttpResponse:
    """A team of one is dissolved when its player is given a partner."""
    former = get_object_or_404(event.tournament.teams, pk=team_id)
    slug = event.tournament.slug
    for player_id in former.members.current().values_list("player_id", flat=True):
        if own := _team_of(event, player_id):
            return _led_on(
                request, reverse("player:team", args=[slug, own.id]), player=str(player_id)
            )
    return _led_on(request, reverse("player:find", args=[slug]))


def _led_on(request: HttpRequest, path: str, **query: str) -> HttpResponse:
    """Says from where, so that a phone which remembers that address can put it right."""
    return redirect(f"{path}?{urlencode({'from': request.path, **query})}")


@require_safe
def team(request: HttpRequest, slug: str, team_id: int) -> HttpResponse:
    tournament = watched(request, slug)
    context = frame_context(request, tournament, "")
    if team_id not in context["event"].teams:
        return _after_a_former_team(request, context["event"], team_id)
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
    context |= record_context(
        context["tournament"], player_id, events, request.user.pk, is_whole="all" in request.GET
    )
    return render(request, "player/record.html", context)
