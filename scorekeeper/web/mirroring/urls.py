from django.urls import path

from ..lookups import for_its_organizers
from ..meetings.lookups import for_its_staff
from . import desk

_PAGES = (
    ("", desk.page, "page"),
    ("status/", desk.status, "status"),
    ("change/", desk.change, "change"),
    ("take-over/", desk.take_over, "take-over"),
)

app_name = "mirroring"
urlpatterns = [
    path("fetch/", desk.fetch_event, name="fetch"),
    *(
        path(f"t/<slug:slug>/mirror/{route}", for_its_organizers(view), name=name)
        for route, view, name in _PAGES
    ),
    *(
        path(f"m/<slug:meeting>/mirror/{route}", for_its_staff(view), name=f"meeting-{name}")
        for route, view, name in _PAGES
    ),
]
