from django.urls import include, path

from ..files import downloads
from . import check_in, desk, pages, scoring, screens, settings, staff

_public = [
    path("", pages.spectate, {"name": "programme", "screen": screens.programme}, "programme"),
    path("results/", pages.spectate, {"name": "results", "screen": screens.results}, "results"),
    path("find/", pages.find, name="find"),
    path("player/<int:player_id>/", pages.person, name="person"),
    path("projector/", pages.projector, name="projector"),
    path("export/reference.xlsx", downloads.meeting_reference, name="reference"),
]
_for_staff = [
    path("desk/", desk.desk, name="desk"),
    path("desk/boards/", desk.share_boards, name="share-boards"),
    path("check-in/", check_in.check_in_page, name="check-in"),
    path("check-in/arrive/", check_in.arrive, name="arrive"),
    path("check-in/pay/", check_in.pay, name="pay"),
    path("check-in/<int:player_id>/", check_in.attendee_page, name="attendee"),
    path("divisions/", settings.division_list, name="divisions"),
    path("divisions/gather/", settings.gather, name="gather"),
    path("divisions/<int:division_id>/take-out/", settings.take_out, name="take-out"),
    path("staff/", staff.staff_page, name="staff"),
    path("staff/cards/", staff.cards, name="cards"),
    path("staff/<int:organizer_id>/remove/", staff.remove, name="remove"),
    path("staff/links/<int:link_id>/revoke/", staff.revoke, name="revoke"),
    path("staff/invitations/", staff.invite, name="invite"),
    path("staff/invitations/<int:invitation_id>/cancel/", staff.cancel_invitation, name="cancel"),
    path("settings/", settings.settings, name="settings"),
    path("settings/repeat/", settings.repeat, name="repeat"),
    path("settings/delete/", settings.delete, name="delete"),
    path("archive.json", settings.archive, name="archive"),
]

urlpatterns = [
    path("new/meeting/", settings.new_meeting, name="new-meeting"),
    path("m/<slug:meeting>/", include((_public, "meeting"))),
    path("m/<slug:meeting>/score/", scoring.follow, name="follow"),
    path("m/<slug:meeting>/", include((_for_staff, "staff"))),
]
