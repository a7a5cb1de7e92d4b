import json

import pytest

from scorekeeper.access.actors import as_organizer
from scorekeeper.models import Meeting
from scorekeeper.services.accounts.tokens import make_token
from tests.events import make_event, play_by_seed, team
from tests.meetings import in_days, player


@pytest.fixture
def ask(client, organizer):
    token = make_token(organizer)

    def ask(path, body=None, *, anonymous=False):
        headers = {} if anonymous else {"Authorization": f"Bearer {token}"}
        method, text = ("GET", "") if body is None else ("POST", json.dumps(body))
        return client.generic(method, f"/api/v1{path}", text, "application/json", headers=headers)

    return ask


@pytest.fixture
def made(ask, actor):
    for slug, names in (("open", ["Ash", "Elm", "Oak", "Yew"]), ("social", ["Ash", "Fir"])):
        make_event(actor, names, slug=slug, name=slug.title(), drawn=False, date=in_days(7))
    return ask("/meetings", {"slug": "fair", "name": "Fair", "divisions": ["open", "social"]})


def test_a_meeting_is_made_from_tournaments_and_has_its_page(made, ask, client):
    assert made.status_code == 201
    assert [each["slug"] for each in made.json()["divisions"]] == ["open", "social"]
    assert "Social" in client.get("/m/fair/").text
    assert ask("/tournaments/open").json()["meeting"] == "fair"
    assert [each["slug"] for each in ask("/meetings", anonymous=True).json()["meetings"]] == [
        "fair"
    ]
    (own,) = ask("/organizations").json()["organizations"]
    listed = ask(f"/organizations/{own['slug']}", anonymous=True).json()["events"]
    assert [(each["slug"], each["is_meeting"]) for each in listed] == [("fair", True)]


def test_each_refusal_has_its_status_and_makes_nothing(made, ask, stranger):
    for slug, is_private in (("theirs", False), ("hidden", True)):
        make_event(as_organizer(stranger), slug=slug, is_private=is_private)
    for body, status in [
        ({"slug": "fair"}, 409),
        ({"divisions": ["open"]}, 409),
        ({"divisions": ["nothing"]}, 422),
        ({"divisions": ["hidden"]}, 422),
        ({"divisions": ["theirs"]}, 403),
        ({"slug": "no spaces"}, 422),
        ({"name": " "}, 422),
    ]:
        got = ask("/meetings", {"slug": "new", "name": "New", "divisions": [], **body})
        assert (got.status_code, bool(got.json()["detail"])) == (status, True), body
    assert Meeting.objects.count() == 1


def test_a_draw_warns_of_clashes_until_times_and_boards_part_them(made, ask):
    assert len(made.json()["warnings"]) == 2
    assert ask("/meetings/fair", anonymous=True).json()["warnings"] == []
    shared = ask("/meetings/fair/boards", {}).json()
    assert [(d["first_board"], d["board_count"]) for d in shared["divisions"]] == [(1, 2), (3, 1)]
    (warning,) = ask("/tournaments/open/draw", {}).json()["warnings"]
    assert warning == "Needed in both Open and Social at the same time: Ash."

    ask("/meetings/fair/divisions", {"tournament": "open", "starts_at": "09:00"})
    later = ask("/meetings/fair/divisions", {"tournament": "social", "starts_at": "15:00"}).json()
    assert (later["warnings"], later["divisions"][1]["start"]) == ([], f"{in_days(7)}T15:00:00Z")


def test_from_the_door_to_the_results(made, ask, actor):
    (ash,) = ask("/meetings/fair/check-in", {"player": player("Ash")}).json()["people"]
    assert [each["has_arrived"] for each in ash["divisions"]] == [True, True]
    move = {"player": player("Yew"), "leaves": "open", "joins": "social"}
    (yew,) = ask("/meetings/fair/moves", move).json()["people"]
    assert [each["slug"] for each in yew["divisions"]] == ["social"]

    division = Meeting.objects.get().divisions.get(slug="open")
    ask("/tournaments/open/categories", {"name": "Juniors", "entrants": [team(division, "Oak").pk]})
    ask("/tournaments/open/draw", {})
    ash = ask("/meetings/fair/people", anonymous=True).json()["people"][0]
    assert (ash["next"]["division"], ash["next"]["board"]) == ("open", 1)
    play_by_seed(actor, division)
    results = ask("/meetings/fair/results", anonymous=True).json()["divisions"][0]
    assert [own["name"] for own in results["podium"]] == ["Ash", "Elm", "Oak"]
    assert results["categories"] == {"Juniors": [{"place": 1, "name": "Oak", "club": ""}]}
    assert len(ask("/meetings/fair/repeat", {}).json()["divisions"]) == 2
