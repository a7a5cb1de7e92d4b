from django.urls import path

from . import starting, watching

app_name = "kitchen"
urlpatterns = [
    path("game/", starting.start, name="start"),
    path("game/switch/", starting.switch, name="switch"),
    path("g/<slug:slug>/", watching.watch, name="watch"),
]
