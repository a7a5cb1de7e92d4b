from django.urls import include, path

from . import officers, page

urlpatterns = [
    path("o/", include(([path("<slug:address>/", page.page, name="page")], "organization"))),
    path("club/", officers.overview, name="officers"),
    path("club/change/", officers.change, name="change-organization"),
    path("club/invite-another/", officers.invite_another, name="invite-organization"),
]
