from django.urls import path
from django.views.generic import TemplateView

_frame = TemplateView.as_view(template_name="base.html")

app_name = "paper"
urlpatterns = [
    path("t/<slug:slug>/paper/", _frame, name="index"),
    path("t/<slug:slug>/paper/boards/", _frame, name="boards"),
    path("t/<slug:slug>/paper/scorecards/", _frame, name="scorecards"),
]
