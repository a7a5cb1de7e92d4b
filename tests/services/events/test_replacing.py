"""An archive takes the place of an event whose cards are already printed."""

import pytest
from playwright.sync_api import expect

from scorekeeper.access.actors import as_link, as_organizer
from scorekeeper.exchange.archives.reading import read_archive
from scorekeeper.exchange.archives.writing import write_archive
from scorekeeper.models import Round, Tournament
from scorekeeper.queries.careers import careers
from scorekeeper.queries.records import events_of
from scorekeeper.queries.regulars import last_event
from scorekeeper.queries.roster import Person
from scorekeeper.rules.refusals import NotAllowed
from scorekeeper.services.accounts import links, organizers
from scorekeeper.services.change import SetAside
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.entrants.players import edit_player
from scorekeeper.services.entrants.withdrawals import substitute
from scorekeeper.services.events.deleting import delete_tournament
from scorekeeper.services.events.repeating import repeat_tournament
from scorekeeper.services.events.replacing import put_back, warning_after
from scorekeeper.services.events.tournaments import edit_tournament
from scorekeeper.services.importing.archive_import import import_archive
from scorekeeper.services.matches import undoing
from scorekeeper.services.schedule.late_entries import fit_in_team
from tests.events import (
    command,
    entrant,
    make_event,
    match_of,
    play,
    play_by_seed,
    result,
    stage,
    team,
    totals,
)
from tests.harness.browsers import session_cookie
from tests.web.referee.tablet import open_link


@pytest.fixture
def old(actor):
    return make_event(actor, 2, stage(format="classic"), player_scoring="on")


def replace(actor, event, archive=None):
    new = import_archive(actor, read_archive(archive or write_archive(event)), replace=True)
    event.refresh_from_db()
    return new


def save_round(client, link, match):
    body = {"command_id": "c", "version": match.version, "a": {"total": 45}, "b": {"total": 25}}
    headers = {"Authorization": f"Bearer {link.secret}"}
    path = f"/api/v1/matches/{match.pk}/rounds"
    return client.post(path, body, content_type="application/json", headers=headers)


@pytest.mark.parametrize("kind", ["event", "board", "player"])
def test_a_printed_card_scores_in_the_real_event_only(actor, client, old, kind):
    link = {
        "event": old.links.get(),
        "board": links.board_links(actor, old, [1])[0],
        "player": links.player_links(actor, old)[team(old, "P2").pk],
    }[kind]
    new = replace(actor, replace(actor, old))

    refused = save_round(client, link, match_of(old))
    assert (refused.status_code, "set aside" in refused.json()["detail"]) == (409, True)
    assert client.post(f"/r/{link.secret}/").url.startswith("/t/test-open/score/")
    assert save_round(client, link, match_of(new)).status_code == 200
    assert Round.objects.get().match.tournament == new


def test_the_card_of_a_team_that_the_archive_lacks_is_refused_with_the_reason(actor, client, old):
    archive = write_archive(old)
    (late,) = add_entrants(actor, old, [entrant("Elm")])
    fit_in_team(actor.agreeing(), late)
    link = links.player_links(actor, old)[late.pk]
    replace(actor, old, archive)

    page = client.get(f"/r/{link.secret}/")
    assert (page.status_code, "set aside" in page.text) == (409, True)
    assert save_round(client, link, match_of(old, "Elm")).status_code == 409
    client.force_login(actor.organizer, "django.contrib.auth.backends.ModelBackend")
    theirs = client.post(f"/t/test-open/score/{match_of(old, 'Elm').pk}/")
    assert (theirs.status_code, "set aside" in theirs.text) == (409, True)


def test_a_teams_card_outlasts_a_substitution(actor, old):
    archive, changed = write_archive(old), team(old, "P2")
    substitute(actor.agreeing(), changed, changed.players.get().pk, Person("Elm"))
    link = links.player_links(actor, old)[changed.pk]
    new = replace(actor, old, archive)
    assert new.links.get(secret=link.secret).team.name == "P2"


def test_an_older_archive_undoes_no_correction_and_names_the_scores_that_it_lacks(actor, old):
    current = replace(actor, old)
    assert warning_after(current) == ""
    play(actor, match_of(current), totals(5, 0))
    undoing.undo(actor, match_of(current), command(match_of(current)))
    archive = write_archive(current)
    edit_player(actor, actor.organizer.players.get(name="P1"), "Elm", "Old Mill")
    play(actor, match_of(current), totals(45, 25))

    assert "(20–0)" in warning_after(replace(actor, current, archive))
    assert actor.organizer.players.get(club="Old Mill").name == "Elm"


def test_a_copy_gets_its_address_and_cards_back_after_its_successor_is_deleted(actor, old):
    link = old.links.get()
    delete_tournament(actor, replace(actor, old))
    back = put_back(actor, old)
    assert (back.slug, back.name, back.is_private) == ("test-open", "Test Open", False)
    assert back.links.get() == link


def test_a_revoked_link_stays_revoked_and_an_invitation_leads_to_the_real_event(actor, old):
    link, invitation = old.links.get(), organizers.invite(actor, old)
    links.revoke_link(actor, link)
    new = replace(actor, old)
    assert [(each, each.is_revoked) for each in new.links.all()] == [(link, True)]
    assert new.invitations.get() == invitation


@pytest.mark.parametrize("replacing", [True, False], ids=["replaced", "both kept"])
def test_no_game_counts_twice_in_a_players_record(actor, replacing):
    event = make_event(actor, 3)
    play_by_seed(actor, event)
    new = import_archive(actor, read_archive(write_archive(event)), replace=replacing)

    result(actor.agreeing(), new, "P1", "P2", (6, 2))
    player = actor.organizer.players.get(name="P1").pk
    (career,) = careers(player, events_of(player))
    assert (career.matches.played, list(career.by_event)) == (2, [new])


def test_a_copy_takes_no_change_but_its_players_can_be_renamed(actor, old):
    new = replace(actor, old)
    with pytest.raises(SetAside):
        play(actor, match_of(old), totals(45, 25))
    with pytest.raises(SetAside):
        edit_tournament(actor, old, is_private=False)
    edit_player(actor, actor.organizer.players.get(name="P1"), "Elm", "")
    assert team(new, "Elm")

    week_after = repeat_tournament(actor, new)
    new.delete()
    week_after.refresh_from_db()
    assert last_event(week_after, actor.organizer) is None


def test_a_copy_that_was_replaced_by_mistake_is_put_back_with_its_cards(actor, stranger, old):
    stale, (card,) = write_archive(old), links.board_links(actor, old, [1])
    play(actor, match_of(old), totals(45, 25))
    mistake = replace(actor, old, stale)
    with pytest.raises(NotAllowed):
        put_back(as_organizer(stranger), old)

    back = put_back(actor, old)
    card.refresh_from_db()
    assert (back.slug, back.name, back.is_private) == ("test-open", "Test Open", False)
    assert play(as_link(card), match_of(old), totals(10, 0)).score_a == 30
    assert Tournament.objects.get(is_set_aside=True, replaced_by=back) == mistake


def test_open_screens_follow_the_address(transactional_db, server, watch, actor, old):
    cookie = {"Cookie": f"sessionid={session_cookie(actor.organizer)}"}
    desk = watch(server, "/t/test-open/live?screen=desk", cookie)
    desk.next()
    replace(actor, old)
    assert desk.next() is None


def test_a_tablet_on_the_old_match_goes_on_in_the_new(
    transactional_db, server, open_page, actor, old
):
    tablet = open_link(open_page, server, old.links.get())
    tablet.save_totals(45, 25)
    tablet.shows(20, 0)
    tablet.page.context.set_offline(True)
    tablet.save_totals(10, 0)
    new = replace(actor, old)
    tablet.page.context.set_offline(False)
    tablet.shows(30, 0)
    expect(tablet.page).to_have_url(f"{server.url}/t/test-open/score/{match_of(new).pk}/")
    tablet.save_totals(0, 5)
    tablet.shows(30, 5)
    assert (match_of(new).rounds_played, match_of(old).rounds_played) == (3, 1)


def test_a_tablet_that_is_ahead_of_the_archive_shows_the_real_score(
    transactional_db, server, open_page, actor, old
):
    archive, tablet = write_archive(old), open_link(open_page, server, old.links.get())
    tablet.save_totals(45, 25)
    tablet.shows(20, 0)
    new = replace(actor, old, archive)
    tablet.shows(0, 0)
    tablet.save_totals(10, 0)
    tablet.shows(10, 0)
    assert match_of(new).score_a == 10
