from django.urls import include, path

from .language import choose_language

urlpatterns = [
    path("language/<slug:code>/", choose_language, name="language"),
    path("", include("scorekeeper.web.accounts.urls")),
    path("", include("scorekeeper.web.referee.urls")),
    path("", include("scorekeeper.web.organizer.urls")),
    path("", include("scorekeeper.web.files.urls")),
    path("", include("scorekeeper.web.public.urls")),
    path("", include("scorekeeper.web.player.urls")),
    path("", include("scorekeeper.web.paper.urls")),
]
