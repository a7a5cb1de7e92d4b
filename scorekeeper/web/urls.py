from django.urls import include, path

from . import data_health
from .language import choose_language

urlpatterns = [
    path("language/<slug:code>/", choose_language, name="language"),
    path("data-health/", data_health.notice, name="data-health"),
    path("", include("scorekeeper.web.accounts.urls")),
    path("", include("scorekeeper.web.referee.urls")),
    path("", include("scorekeeper.web.kitchen.urls")),
    path("", include("scorekeeper.web.organizer.urls")),
    path("", include("scorekeeper.web.organizations.urls")),
    path("", include("scorekeeper.web.ratings.urls")),
    path("", include("scorekeeper.web.meetings.urls")),
    path("", include("scorekeeper.web.seasons.urls")),
    path("", include("scorekeeper.web.entries.urls")),
    path("", include("scorekeeper.web.mirroring.urls")),
    path("", include("scorekeeper.web.files.urls")),
    path("", include("scorekeeper.web.public.urls")),
    path("", include("scorekeeper.web.player.urls")),
    path("", include("scorekeeper.web.paper.urls")),
]
