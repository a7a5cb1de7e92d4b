from django.urls import path

from . import views

_SINGLES, _DOUBLES = {"doubles": False}, {"doubles": True}

app_name = "ratings"
urlpatterns = [
    path("o/<slug:address>/ratings/", views.page, _SINGLES, name="singles"),
    path("o/<slug:address>/ratings/doubles/", views.page, _DOUBLES, name="doubles"),
    path("o/<slug:address>/ratings/singles.csv", views.download, _SINGLES, name="singles-csv"),
    path("o/<slug:address>/ratings/doubles.csv", views.download, _DOUBLES, name="doubles-csv"),
]
