from django.urls import path

from . import views

app_name = "player"
urlpatterns = [
    path("t/<slug:slug>/find/", views.find, name="find"),
    path("t/<slug:slug>/team/<int:team_id>/", views.team, name="team"),
    path("t/<slug:slug>/player/<int:player_id>/", views.person, name="person"),
    path("t/<slug:slug>/record/<int:player_id>/", views.record, name="record"),
]
