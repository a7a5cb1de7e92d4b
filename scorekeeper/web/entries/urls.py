from django.urls import include, path

from . import entering, managing, own_entry, publicity, terms

_public = [
    path("t/<slug:slug>/enter/", entering.enter, name="enter"),
    path("t/<slug:slug>/poster/", publicity.poster, name="poster"),
    path("t/<slug:slug>/calendar.ics", publicity.calendar, name="calendar"),
    path("m/<slug:meeting>/enter/", entering.enter_meeting, name="meeting"),
    path("m/<slug:meeting>/poster/", publicity.meeting_poster, name="meeting-poster"),
    path("m/<slug:meeting>/calendar.ics", publicity.meeting_calendar, name="meeting-calendar"),
    path("entry/<slug:secret>/", own_entry.own_entry, name="own"),
    path("entry/<slug:secret>/cancel/", own_entry.cancel, name="cancel"),
    path("entry/<slug:secret>/erase/", own_entry.erase, name="erase"),
]
_for_organizers = [
    path("t/<slug:slug>/registrations/", managing.registration_list, name="list"),
    path("t/<slug:slug>/registrations/decide/", managing.decide, name="decide"),
    path("t/<slug:slug>/registrations/pay/", managing.pay, name="pay"),
    path("t/<slug:slug>/registrations/list.<slug:kind>", managing.export, name="export"),
    path("t/<slug:slug>/registrations/settings/", terms.settings, name="settings"),
    path("m/<slug:meeting>/registrations/", terms.meeting_settings, name="meeting"),
    path("m/<slug:meeting>/registrations/erase/", terms.meeting_erase, name="meeting-erase"),
    path(
        "m/<slug:meeting>/registrations/list.<slug:kind>",
        terms.meeting_export,
        name="meeting-export",
    ),
]

urlpatterns = [
    path("", include((_public, "entries"))),
    path("", include((_for_organizers, "registrations"))),
]
