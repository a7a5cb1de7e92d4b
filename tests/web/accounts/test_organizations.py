from datetime import date

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from scorekeeper.access.actors import as_organizer
from scorekeeper.models import Invitation, Organization, Organizer, Tournament
from scorekeeper.services.accounts import organizations
from tests.events import make_event
from tests.meetings import in_days, make_division, make_meeting
from tests.web.organizer.pages import Browser, text_of

ACCOUNT = dict.fromkeys(("password1", "password2"), "a long test password")


def test_the_public_page_has_now_coming_and_past_and_a_search_once_it_is_long(client, actor):
    club = make_event(actor, 2, name="Tonight").organization
    make_event(actor, 2, name="Committee only", is_private=True)
    make_division(actor, make_meeting(actor), "Cues", 2)
    make_event(actor, 2, name="Soon", date=in_days(3))
    make_event(actor, 2, name="Søndag Cup", date=date(2019, 3, 3))
    text = text_of(page := client.get(f"/o/{club.pk}/"))

    expected = ["On now", "Tonight", "Coming", "Soon", "Harvest Days", "Past", "Søndag Cup"]
    assert sorted(expected, key=text.index) == expected
    assert not any(word in page.text for word in ("Committee", "Cues", "olga", 'type="search"'))

    for week in range(25):
        Tournament.objects.create(owner=actor.organizer, slug=f"w{week}", date=date(2020, 1, 1))
    organizations.rename_organization(actor, club, "Old Mill")
    page = client.get(f"/o/{club.pk}/", follow=True)
    assert (page.request["PATH_INFO"], "Søndag" in page.text) == ("/o/old-mill/", False)
    for typed in ("sondag", "2019"):
        assert "Søndag Cup" in client.get("/o/old-mill/", {"q": typed}).text


def test_a_deputy_is_invited_made_the_owner_and_sees_the_club(client, actor, organizer):
    night, olga = make_event(actor, name="Club night", is_private=True), Browser(client, organizer)
    client.post("/club/change/", {"invite": ""})
    deputy = Client()
    page = deputy.post(
        f"/invite/{Invitation.objects.get().secret}/", {"username": "dee", **ACCOUNT}, follow=True
    )
    assert "Club night" in page.text
    assert "P1" in deputy.get("/roster/").text
    assert "dee Officer" in olga.read("settings", night)

    dee = Organizer.objects.get(username="dee")
    asked = client.post("/club/change/", {"hand_over": dee.pk})
    assert "dee becomes the owner" in asked.text
    assert "dee Owner" in text_of(olga.go_ahead(asked))


def test_another_club_is_invited_and_starts_empty(client, actor, organizer):
    make_event(actor, name="Club night", is_private=True)
    Browser(client, organizer)
    client.post("/club/invite-another/")
    guest, path = Client(), f"/invite/{Invitation.objects.get().secret}/"
    assert "is required" in guest.post(path, {"username": "gus", **ACCOUNT}).text
    page = guest.post(path, {"username": "gus", "organization": "1999", **ACCOUNT}, follow=True)

    assert "You have no events yet" in page.text
    assert "P1" not in guest.get("/roster/").text
    assert Organization.objects.get(name="1999").slug == "club-1999"


def test_only_an_officer_of_two_is_asked_whose_a_new_event_is(client, actor, organizer, stranger):
    make_event(actor)
    Browser(client, organizer)
    assert "Run by" not in client.get("/new/").text
    tour = make_event(as_organizer(stranger)).organization
    organizations.become_officer(
        organizations.invite_officer(as_organizer(stranger), tour), organizer
    )
    assert "Run by" in client.get("/new/").text

    fields = {"team_size": 1, "first_board": 1, "time_zone": "UTC", "preset": "club-night"}
    client.post("/new/", {**fields, "name": "Tour stop", "organization": tour.address})
    assert Tournament.objects.get(name="Tour stop").organization == tour


def test_commands_act_for_the_first_organizers_organization_unless_told(actor, stranger, tmp_path):
    own, theirs = (make_event(each).organization for each in (actor, as_organizer(stranger)))
    (names := tmp_path / "names.txt").write_text("Elm Lark\nYew Wren\n")
    call_command("import_entrants", str(names), tournament="a")
    call_command("import_entrants", str(names), tournament="b", organization=theirs.address)
    assert [Tournament.objects.get(slug=slug).organization for slug in "ab"] == [own, theirs]
    with pytest.raises(CommandError, match="no organization"):
        call_command("import_entrants", str(names), tournament="c", organization="nobody")


def test_the_weekly_night_is_drawn_in_five_taps_from_the_home_page(
    transactional_db, server, open_page, actor, organizer
):
    make_event(actor, 9, name="Club night", date=date(2020, 1, 7))
    make_event(actor, ["Elm", "Yew"], name="Open day", date=date(2020, 1, 8))
    page = open_page("tablet", as_organizer=organizer)
    page.goto(server.url)
    taps = ("Repeat Club night", "Tick them all", "Add the ticked", "Preview the draw", "Publish")
    for name in taps:
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).tap()
    page.get_by_text("36 matches have no result yet").wait_for()

    assert Tournament.objects.latest("pk").name.startswith("Club night · ")
    assert not any(word in page.inner_text("body").lower() for word in ("meeting", "division"))
