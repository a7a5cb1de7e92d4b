from django.urls import include, path

urlpatterns = [
    path("api/v1/", include("scorekeeper.api.urls")),
    path("", include("scorekeeper.web.urls")),
]
