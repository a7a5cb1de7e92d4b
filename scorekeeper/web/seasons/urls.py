from django.urls import include, path

from . import pages, settings

_of_a_season = [
    path("", pages.table, name="table"),
    path("page/<int:number>/", pages.table, name="page"),
    path("projector/", pages.projector, name="projector"),
    path("print/<int:number>/", pages.printout, name="print"),
    path("table.<slug:kind>", pages.export, name="export"),
    path("settings/", settings.settings, name="settings"),
    path("settings/tournaments/", settings.change_events, name="events"),
    path("settings/publish/", settings.publish, name="publish"),
    path("settings/final/", settings.final, name="final"),
    path("settings/delete/", settings.delete, name="delete"),
]

urlpatterns = [
    path("seasons/", settings.overview, name="seasons"),
    path("s/<slug:season>/", include((_of_a_season, "season"))),
]
