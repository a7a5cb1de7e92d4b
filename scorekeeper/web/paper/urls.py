from django.urls import path

from . import qr_sheets, sheets

app_name = "paper"
urlpatterns = [
    path("t/<slug:slug>/paper/", sheets.index, name="index"),
    path("t/<slug:slug>/paper/by-name/", sheets.by_name, name="by-name"),
    path("t/<slug:slug>/paper/by-board/", sheets.by_board, name="by-board"),
    path("t/<slug:slug>/paper/standings/", sheets.standings, name="standings"),
    path("t/<slug:slug>/paper/brackets/", sheets.brackets, name="brackets"),
    path("t/<slug:slug>/paper/results/", sheets.results, name="results"),
    path("t/<slug:slug>/paper/rules/", sheets.rules, name="rules"),
    path("t/<slug:slug>/paper/boards/", qr_sheets.boards, name="boards"),
    path("t/<slug:slug>/paper/scorecards/", qr_sheets.scorecards, name="scorecards"),
]
