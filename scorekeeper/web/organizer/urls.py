from django.urls import path
from django.views.generic import TemplateView

_frame = TemplateView.as_view(template_name="base.html")

app_name = "organizer"
urlpatterns = [
    path("t/<slug:slug>/desk/", _frame, name="desk"),
    path("t/<slug:slug>/entrants/", _frame, name="entrants"),
    path("t/<slug:slug>/desk/matches/<int:match_id>/", _frame, name="match"),
]
