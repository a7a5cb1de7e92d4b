from django.urls import path

from . import photos, redeeming, rematch, views

app_name = "referee"
urlpatterns = [
    path("r/<slug:secret>/", redeeming.redeem, name="redeem"),
    path("t/<slug:slug>/score/", views.boards, name="boards"),
    path("t/<slug:slug>/score/matches/", views.matches, name="matches"),
    path("t/<slug:slug>/score/again/", rematch.rematch, name="rematch"),
    path("t/<slug:slug>/score/board/<int:board>/", views.boards, name="board"),
    path("t/<slug:slug>/score/<int:match_id>/", views.match, name="match"),
    path("t/<slug:slug>/score/<int:match_id>/photos/", photos.photos, name="photos"),
    path("t/<slug:slug>/score/<int:match_id>/photos/count/", photos.count, name="count"),
    path("t/<slug:slug>/score/<int:match_id>/photos/<slug:name>.jpg", photos.photo, name="photo"),
]
