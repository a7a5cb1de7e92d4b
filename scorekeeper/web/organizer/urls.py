from django.urls import URLPattern, URLResolver, include, path

from . import (
    cards,
    categories,
    co_organizers,
    desk,
    draws,
    entrants,
    events,
    links,
    log,
    matches,
    quick_matches,
    roster,
    seeding,
    stages,
    teams,
    ties,
)

_team: list[URLPattern] = [
    path("", teams.team_page, name="team"),
    *(
        path(f"{action}/", teams.change_team, {"action": action}, name=f"{action}-team")
        for action in ("remove", "unpair", "reinstate")
    ),
    path("fit-in/", teams.fit_in, name="fit-in"),
    path("withdraw/", teams.withdraw, name="withdraw"),
    path("link/", links.team_link, name="team-link"),
]
_entrants: list[URLPattern | URLResolver] = [
    path("", entrants.entry_list, name="entrants"),
    path("regulars/", entrants.add_regulars, name="add-regulars"),
    path("check-in/", entrants.check_in, name="check-in"),
    path("check-in/close/", entrants.close_check_in, name="close-check-in"),
    path("pair/", entrants.pair, name="pair"),
    path("categories/", categories.category_list, name="categories"),
    path("seeding/", seeding.seeding, name="seeding"),
    path("<int:team_id>/", include(_team)),
]
_desk = [
    path("", desk.desk, name="desk"),
    path("network/", desk.choose_network, name="network"),
    path("clock/", desk.set_clock, name="clock"),
    path("alerts/<int:alert_id>/close/", desk.close_alert, name="close-alert"),
    path("ties/", ties.ties, name="ties"),
    path("draw/", draws.preview, name="draw"),
    path("draw/swap/", draws.swap, name="swap"),
    path("draw/gone-home/", draws.gone_home, name="gone-home"),
    path("draw/publish/", draws.publish, name="publish"),
    path("put-back/", events.put_back, name="put-back"),
    path("shorten/", stages.shorten, name="shorten"),
    path("top-four/", stages.add_top_four, name="top-four"),
    path("hand-over/", quick_matches.hand_over, name="hand-over"),
    path("cards/", cards.find_card, name="cards"),
    path("cards/<int:match_id>/", cards.card, name="card"),
    path("matches/", matches.match_list, name="matches"),
    path("matches/<int:match_id>/", matches.match_page, name="match"),
    path("matches/<int:match_id>/change/", matches.change_match, name="change-match"),
    path("matches/<int:match_id>/confirm/", matches.confirm, name="confirm"),
    path("links/", links.link_list, name="links"),
    path("links/players/", links.set_player_scoring, name="player-scoring"),
    path("links/<int:link_id>/", links.link_page, name="link"),
    path("links/<int:link_id>/revoke/", links.revoke, name="revoke-link"),
    path("log/", log.log, name="log"),
    path("log/<int:entry_id>/take-back/", log.take_entry_back, name="take-back"),
]
_settings = [
    path("", events.settings, name="settings"),
    path("repeat/", events.repeat, name="repeat"),
    path("delete/", events.delete, name="delete"),
    path("stages/new/", stages.add, name="add-stage"),
    path("stages/<int:stage_id>/", stages.edit, name="stage"),
    path("stages/<int:stage_id>/remove/", stages.remove, name="remove-stage"),
    path("stages/<int:stage_id>/set-aside/", draws.set_aside, name="set-aside"),
    path("stages/<int:stage_id>/let-stand/", draws.let_stand, name="let-stand"),
    path("invitations/", co_organizers.invite, name="invite"),
    path(
        "invitations/<int:invitation_id>/cancel/",
        co_organizers.cancel_invitation,
        name="cancel-invitation",
    ),
    path("organizers/<int:organizer_id>/remove/", co_organizers.remove, name="remove-organizer"),
]

app_name = "organizer"
urlpatterns = [
    path("new/", events.new_event, name="new"),
    path("quick-match/", quick_matches.start, name="quick-match"),
    path("roster/", roster.roster, name="roster"),
    path("roster/<int:player_id>/", roster.player_page, name="player"),
    path("roster/<int:player_id>/merge/", roster.merge, name="merge"),
    path("roster/<int:player_id>/erase/", roster.erase_contact, name="erase-contact"),
    path("t/<slug:slug>/entrants/", include(_entrants)),
    path("t/<slug:slug>/desk/", include(_desk)),
    path("t/<slug:slug>/settings/", include(_settings)),
]
