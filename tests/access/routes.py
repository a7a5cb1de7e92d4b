"""Every route that the server has, found by asking it, and a fitting request for each."""

import re
from typing import NamedTuple

from django.urls import URLResolver, get_resolver

from scorekeeper.server.front import Front
from scorekeeper.web.screens import MEETING_SCREENS, SCREENS, SEASON_SCREENS

_PARAMETER = re.compile(r"<\w+:(\w+)>")
_SCREEN_ARGUMENTS = {
    "table": ":all",
    "watch": ":<int:match_id>",
    "team": ":<int:team_id>",
    "person": ":<int:player_id>",
    "strip": ":<int:board>",
}


class Route(NamedTuple):
    name: str
    pattern: str

    @property
    def is_api(self):
        return self.name.startswith("api:")

    @property
    def parameters(self):
        return _PARAMETER.findall(self.pattern)

    def path(self, scene, **replaced):
        values = scene.values_for(self.name) | replaced
        return _PARAMETER.sub(lambda found: str(values[found[1]]), self.pattern)


def django_routes(patterns=None, prefix="/", namespace=""):
    for each in patterns or get_resolver().url_patterns:
        pattern = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            inner = f"{each.namespace}:" if each.namespace else namespace
            yield from django_routes(each.url_patterns, pattern, inner)
        elif pattern == "/rules/":
            # It shares its name with an event's rules, which are not for everyone.
            yield Route("rules/", pattern)
        elif each.name is None and pattern.startswith("/api/"):
            yield Route(f"api:{each.callback.__name__}", f"{pattern}unknown")
        else:
            yield Route(f"{namespace}{each.name}", pattern)


def thin_routes():
    """Those that only a real server answers: each screen as a stream and as a poll."""
    yield from (Route(path, path) for path in Front.THIN_ROUTES)
    for kind, prefix, screens in (
        ("screen", "/t/<slug:slug>", SCREENS),
        ("meeting-screen", "/m/<slug:meeting>", MEETING_SCREENS),
        ("season-screen", "/s/<slug:season>", SEASON_SCREENS),
    ):
        for screen in screens:
            stream = f"{prefix}/live?screen={screen}{_SCREEN_ARGUMENTS.get(screen, '')}"
            yield Route(f"{kind}:{screen}", stream)
            yield Route(f"{kind}:{screen}", f"{stream}&poll=")


def body_for(route, scene):
    """Good enough to reach the question of rights, where a body is read before it."""
    command = {"command_id": "walk", "version": scene.match.version}
    round = {**command, "a": {"twenties": 1, "total": 45}, "b": {"discs": [[12.0, -40.5]]}}
    stage = {"kind": "swiss", "format": "classic", "slots": 1, "pools": 1, "minutes": 9}
    event = {"slug": "new", "name": "New", "entrants": ["Elm", "Yew"], "stages": [stage]}
    shot = {"moved": [{"disc": 2, "to": [12, -40]}], "touched": [], "starter": 0}
    player, other = scene.first_player.pk, scene.division.slug
    meeting = {
        "slug": "new",
        "name": "New",
        "first_day": "2031-01-01",
        "notes": "Hi",
        "club_best": 4,
    }
    return {
        "api:create_meeting": {**meeting, "divisions": []},
        "api:list_meetings": meeting,
        "api:put_division": {"tournament": other, "starts_at": "13:00", "shares_clock": True},
        "api:arrive": {"player": player, "day": str(scene.tournament.date), "is_here": True},
        "api:move": {"player": player, "leaves": scene.tournament.slug, "joins": other},
        "api:put_category": {"name": "Juniors", "entrants": [scene.match.team_a_id]},
        "change-organization": {"organization": scene.organization.address, "name": "Club"},
        "referee:match": {**command, "do": "undo"},
        "organizer:merge": {"duplicate": scene.second_player.pk},
        "api:create": {**event, "date": "2031-01-01", "time_zone": "UTC", "board_count": 2},
        "api:list_tournaments": event,
        "api:decide_tie": {"stage": scene.stage.pk, "order": [1, 2], "note": "By lot"},
        "api:record_round": {**round, "starter": 0},
        "api:correct_round": round,
        "api:record_shot": {**command, **shot},
        "api:enter": {"name": "Box Kite", "email": "box@example.org", "club": "Old Mill"},
        "api:undo": command,
        "api:end_on_time": command,
        "api:declare_result": {**command, "outcome": "forfeit", "winner": "a"},
        "api:record_incident": {**command, "seat": 0, "breach": "left-chair", "penalty": "warning"},
    }.get(route.name, {})
