from datetime import date

import pytest
from django.core import serializers
from django.utils import translation

from scorekeeper.access.actors import as_organizer
from scorekeeper.models import Organization, Organizer, Player, Tournament
from scorekeeper.queries.calendar import today_in
from scorekeeper.queries.regulars import regulars
from scorekeeper.rules.refusals import Conflict, Invalid, NotAllowed
from scorekeeper.services.accounts import organizations, organizers
from scorekeeper.services.change import NeedsConsent
from scorekeeper.services.entrants.entering import check_in
from scorekeeper.services.events.dated_names import dated
from scorekeeper.services.events.deleting import delete_tournament
from scorekeeper.services.events.repeating import repeat_tournament
from scorekeeper.services.events.tournaments import edit_tournament
from tests.events import make_event, team


@pytest.fixture
def night(actor):
    return make_event(actor, name="Club night", date=date(2020, 1, 7), is_private=True)


@pytest.fixture
def deputy(actor, night, stranger):
    organizations.become_officer(organizations.invite_officer(actor, night.organization), stranger)
    return as_organizer(stranger)


def last_time(tournament, actor):
    return [player.name for player in regulars(tournament, actor.organizer).of_last_event]


def test_an_officer_repeats_the_night_with_its_regulars_and_the_owner_runs_it(actor, night, deputy):
    tonight = repeat_tournament(deputy, night)

    assert (tonight.organization, tonight.owner) == (night.organization, actor.organizer)
    assert last_time(tonight, deputy) == ["P1", "P2", "P3", "P4"]
    assert actor.organizes(tonight)
    assert make_event(deputy, name="Their own idea").organization == night.organization
    assert Player.objects.count() == 4


def test_a_co_organizer_who_repeats_it_helps_with_the_new_one_and_with_no_other(
    actor, night, stranger
):
    other = make_event(actor, ["Secret Sam", "Hidden Hal"], is_private=True)
    organizers.accept_invitation(organizers.invite(actor, night), stranger)
    helper = as_organizer(stranger)
    tonight = repeat_tournament(helper, night)

    assert (actor.organizes(tonight), helper.organizes(tonight)) == (True, True)
    assert not helper.organizes(other)
    assert last_time(tonight, helper) == ["P1", "P2", "P3", "P4"]
    assert regulars(tonight, stranger).others == []
    with pytest.raises(NotAllowed):
        delete_tournament(helper, night)


def test_last_time_is_the_night_that_is_repeated_and_only_those_who_came(actor):
    night = make_event(actor, drawn=False, date=date(2020, 1, 7))
    check_in(actor, night, [team(night, "P4").pk], "absent")
    make_event(actor, ["Elm", "Yew"], name="Saturday open", date=date(2020, 1, 11))
    snowed_off = repeat_tournament(actor, night)

    assert last_time(repeat_tournament(actor, snowed_off), actor) == ["P1", "P2", "P3"]
    assert last_time(make_event(actor, ["Fir"], drawn=False), actor) == []


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Club night", "Club night · 5 Jan 2027"),
        ("Club night · 22 Dec 2026", "Club night · 5 Jan 2027"),
        ("Club night 2026-12-22", "Club night 2027-01-05"),
        ("22nd December at the Mill", "5th January at the Mill"),
        ("Noche del 22 de diciembre", "Noche del 5 de enero"),
        ("Night Dec 22nd, 2026", "Night Jan 5th, 2027"),
        ("Night Dec. 22", "Night Jan. 5"),
        ("Night 22 Dec 26", "Night 5 Jan 27"),
        ("Night 22-12-2026", "Night 05-01-2027"),
        ("Night 22.12.26", "Night 05.01.27"),
        ("Winter league 2026-27", "Winter league 2026-27 · 5 Jan 2027"),
        ("Table 122/12", "Table 122/12 · 5 Jan 2027"),
        ("N" * 200, f"{'N' * 187} · 5 Jan 2027"),
    ],
)
def test_repeat_dates_the_name(name, expected):
    assert dated(name, date(2026, 12, 22), date(2027, 1, 5)) == expected


def test_a_name_is_dated_once_whatever_the_day_or_the_language():
    day, week_on = date(2026, 12, 1), date(2026, 12, 8)
    name = dated("League 2026", day, day)
    assert name == dated(name, day, day) == "League 2026 · 1 Dec 2026"
    with translation.override("eu"):
        in_basque = dated("Liga", day, day)
    assert dated(in_basque, day, week_on) == in_basque.replace("1", "8", 1)


def test_a_yearly_event_only_gets_its_new_year():
    assert dated("Spring Open 2026", date(2026, 3, 14), date(2027, 3, 13)) == "Spring Open 2027"


def test_deleting_a_night_that_never_was_keeps_the_chain_to_last_time(actor, night, stranger):
    organizers.accept_invitation(organizers.invite(actor, night), stranger)
    mistake = repeat_tournament(as_organizer(stranger), night)
    tonight = repeat_tournament(actor, mistake)
    delete_tournament(as_organizer(stranger), mistake)
    tonight.refresh_from_db()
    assert len(last_time(tonight, actor)) == 4


def test_the_day_in_a_repeated_name_follows_its_date(actor, night):
    tonight = repeat_tournament(actor, night)
    assert tonight.date == today_in("UTC")
    edit_tournament(actor, tonight, date=date(2040, 2, 3), name=tonight.name)
    tonight.refresh_from_db()
    assert tonight.name == "Club night · 3 Feb 2040"


def test_a_club_is_handed_over_whole_and_apart_from_the_new_owners_own(actor, night, stranger):
    deputy = as_organizer(stranger)
    own = make_event(deputy, is_private=True)
    club = night.organization
    with pytest.raises(Conflict, match="Only an officer"):
        organizations.hand_over_organization(actor, club, stranger)
    organizations.become_officer(organizations.invite_officer(actor, club), stranger)
    with pytest.raises(NotAllowed):
        organizations.hand_over_organization(deputy.agreeing(), club, stranger)

    organizations.hand_over_organization(actor.agreeing(), club, stranger)
    night.refresh_from_db()
    assert (night.owner, [*night.organizers.all()]) == (stranger, [stranger])
    assert make_event(deputy, 2, drawn=False).organization == own.organization
    assert (club.players.count(), own.organization.players.count()) == (4, 4)
    assert (actor.organizes(night), actor.organizes(own)) == (True, False)

    organizations.remove_officer(deputy.agreeing(), club, actor.organizer)
    assert not actor.organizes(night)


def test_a_removed_officer_keeps_no_link_invitation_or_place_as_co_organizer(actor, night, deputy):
    organizers.accept_invitation(organizers.invite(deputy, night), deputy.organizer)
    invitation, secret = organizers.invite(deputy, night), night.links.get().secret
    with pytest.raises(Conflict, match="is an officer"):
        organizers.remove_organizer(actor.agreeing(), night, deputy.organizer)
    with pytest.raises(NeedsConsent, match="all of them are replaced"):
        organizations.remove_officer(actor, night.organization, deputy.organizer)
    organizations.remove_officer(actor.agreeing(), night.organization, deputy.organizer)

    assert not deputy.organizes(night)
    assert night.links.get(is_revoked=False).secret != secret
    with pytest.raises(NotAllowed):
        organizers.accept_invitation(invitation, deputy.organizer)
    with pytest.raises(Conflict, match="owner cannot be removed"):
        organizations.remove_officer(actor.agreeing(), night.organization, actor.organizer)


def test_an_invited_organization_shares_nothing_with_the_first(actor, night, stranger):
    with pytest.raises(NotAllowed):
        organizations.invite_organization(as_organizer(stranger))
    invitation, guest = organizations.invite_organization(actor), Organizer(username="guest")
    tour = organizations.found_organization(invitation, guest, "Maple Tour")
    theirs = make_event(as_organizer(guest), is_private=True)

    assert (theirs.organization, tour.slug) == (tour, "maple-tour")
    assert (actor.organizes(theirs), as_organizer(guest).organizes(night)) == (False, False)
    assert Player.objects.count() == 8
    with pytest.raises(Invalid, match="no organization"):
        organizations.organization_for(actor, "maple-tour")
    with pytest.raises(NotAllowed):
        organizations.found_organization(invitation, stranger, "Again")


def test_a_program_that_names_only_an_owner_still_gets_their_roster(actor, night, stranger):
    Player.objects.bulk_create([Player(owner=actor.organizer, name="Elm")])
    theirs = Tournament.objects.create(owner=stranger, slug="theirs", name="Theirs")

    assert "Elm" in [player.name for player in regulars(night, actor.organizer).others]
    assert theirs.organization == Organization.objects.get(officers=stranger)
    assert list(stranger.owned_tournaments.all()) == [theirs]


def test_a_program_that_changes_an_owner_moves_every_right_with_it(actor, night, stranger):
    Player(owner=stranger, name="Elm").full_clean()
    night.owner = stranger
    night.full_clean()
    night.save()
    night.organizers.set([stranger])
    Player.objects.filter(owner=actor.organizer).update(owner=stranger)

    assert not actor.organizes(night)
    assert as_organizer(stranger).is_officer_of(night.organization_id)
    assert night.organization.players.count() == 4
    actor.organizer.owned_tournaments.add(night)
    night.refresh_from_db()
    assert actor.is_officer_of(night.organization_id)
    night.delete()
    actor.organizer.delete()


def test_a_fixture_of_the_first_release_is_its_owners(stranger):
    row = {"model": "scorekeeper.player", "fields": {"owner": stranger.pk, "name": "Elm"}}
    for each in serializers.deserialize("python", [row]):
        each.save()
    assert Organization.objects.get(officers=stranger).players.get().name == "Elm"


def test_an_organizer_who_takes_up_another_clubs_invitation_names_what_they_have(actor, stranger):
    theirs = make_event(as_organizer(stranger))
    invitation = organizations.invite_organization(actor)
    assert organizations.found_organization(invitation, stranger, "Tour") == theirs.organization
