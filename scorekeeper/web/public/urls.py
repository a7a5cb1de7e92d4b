from django.urls import URLPattern, path

from ...live.parts import Screen
from . import screens, views


def _screen(route: str, screen: Screen) -> URLPattern:
    name = screen.__name__
    return path(f"t/<slug:slug>/{route}", views.spectate, {"name": name, "screen": screen}, name)


app_name = "public"
urlpatterns = [
    _screen("", screens.standings),
    _screen("standings/<int:stage>/", screens.standings),
    _screen("schedule/", screens.matches),
    _screen("schedule/<int:stage>/", screens.matches),
    _screen("cross-tables/", screens.crosstables),
    _screen("cross-tables/<int:stage>/", screens.crosstables),
    _screen("brackets/", screens.brackets),
    _screen("twenties/", screens.twenties),
    _screen("places/", screens.places),
    path("t/<slug:slug>/watch/<int:match_id>/", views.match, name="match"),
    path("t/<slug:slug>/watch/<int:match_id>/round/<int:number>/", views.replay, name="replay"),
    path("t/<slug:slug>/watch/<int:match_id>/photos/<slug:name>.jpg", views.photo, name="photo"),
    path("t/<slug:slug>/projector/", views.projector, name="projector"),
    path("t/<slug:slug>/strip/<int:board>/", views.strip, name="strip"),
    path("t/<slug:slug>/rules/", views.rules, name="rules"),
    path("rules/", views.rules, name="rules"),
]
