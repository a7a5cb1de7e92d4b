from django.urls import path
from django.views.generic import TemplateView

_frame = TemplateView.as_view(template_name="base.html")

app_name = "player"
urlpatterns = [
    path("t/<slug:slug>/find/", _frame, name="find"),
    path("t/<slug:slug>/team/<int:team_id>/", _frame, name="team"),
]
