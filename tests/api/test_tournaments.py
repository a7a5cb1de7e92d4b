import pytest

from scorekeeper.models import Player, Tournament
from scorekeeper.services.accounts.links import make_link
from scorekeeper.services.accounts.tokens import make_token
from tests.harness.servers import manage

FIVE = ["P1", "P2", "P3", "P4", "P5"]


@pytest.mark.parametrize(
    ("kind", "stage", "count"),
    [
        ("round_robin", {}, 10),
        ("round_robin", {"pools": 2, "tiebreaks": ["wins"]}, 4),
        ("fixed_games", {"slots": 2}, 5),
        ("swiss", {"slots": 3}, 6),
        ("single_elimination", {}, 4),
        ("double_elimination", {}, 8),
    ],
)
def test_every_kind_of_stage_is_played_to_its_end(api, kind, stage, count):
    api.create(FIVE, kind, stage=stage)
    while api.post("/tournaments/open/draw").status_code == 200:
        while ready := [match for match in api.matches() if match["state"] == "ready"]:
            api.win(ready[-1], "a" if ready[-1]["side_a"] < ready[-1]["side_b"] else "b")
    assert [match["state"] for match in api.matches()] == ["finished"] * count
    places = api.get("/tournaments/open/places").json()
    assert (places["is_final"], places["places"][0]["name"]) == (True, "P1")
    assert len(api.get("/tournaments/open/standings").json()["standings"]) == 5


def test_pool_sizes_tiers_and_the_twenties_prize_can_be_set(api):
    playoffs = {
        "kind": "single_elimination",
        "grouping": "same_pools",
        "counts_for_twenties": False,
    }
    stages = [
        {"kind": "round_robin", "name": "Pools", "grouping": "tiers", "pool_sizes": [2, 3]},
        {**playoffs, "tier_playoffs": {"B": {"cut": 0}}},
    ]
    api.start(FIVE, stages=stages)
    for match in api.matches():
        api.win(match, "a" if match["side_a"] < match["side_b"] else "b")
    (final,) = api.post("/tournaments/open/draw").json()["matches"]
    assert (final["side_a"], final["side_b"]) == ("P1", "P2")
    assert api.get("/tournaments/open/twenties").json()["stages"] == ["Pools"]


def test_a_side_is_null_while_it_is_unknown(api):
    api.start(FIVE, "single_elimination")
    final = api.matches()[-1]
    assert (final["state"], final["side_a"], final["side_b"]) == ("waiting", None, None)


def test_a_second_draw_is_a_conflict(api):
    api.start()
    assert (api.post("/tournaments/open/draw").status_code, len(api.matches())) == (409, 1)


def test_names_come_back_as_they_were_given_however_the_roster_spells_them(api):
    api.create(["ELM LARK", "Yew"], slug="earlier")
    names = ["Elm Lark & Yew", "=Fir/<b>Ash"]
    entrants = api.create(names, team_size=2).json()["entrants"]
    assert [entrant["name"] for entrant in entrants] == names
    assert Player.objects.count() == 4


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"slug": "no spaces"}, "slug"),
        ({"name": " "}, "name cannot be empty"),
        ({"entrants": ["Elm", ""]}, "name cannot be empty"),
        ({"entrants": ["Elm", 7]}, "entrants.1"),
        ({"kind": "ladder"}, "stages.0.kind"),
        ({"format": "race-0"}, "target"),
        ({"stage": {"pools": 0}}, "number of pools"),
        ({"stage": {"tiebreaks": ["height"]}}, "height"),
        ({"stage": {"tiebrake": []}}, "tiebrake"),
        ({"stages": []}, "stages"),
    ],
)
def test_an_invalid_tournament_is_refused_whole(api, changes, cause):
    answer = api.create(**changes)
    assert (answer.status_code, cause in answer.json()["detail"]) == (422, True)
    assert not Tournament.objects.exists()


def test_a_slug_that_is_taken_is_a_conflict(api):
    assert [api.create().status_code, api.create().status_code] == [201, 409]


@pytest.mark.parametrize("body", ["", "{", "[]", "null", "[" * 100_000], ids=len)
def test_a_body_that_is_no_json_object_is_invalid(api, body):
    answer = api.post("/tournaments", body)
    assert (answer.status_code, type(answer.json()["detail"])) == (422, str)


def test_a_tie_at_the_cut_holds_up_the_draw_until_it_is_decided(api):
    stages = [
        {"kind": "round_robin", "format": "tournament rounds=1"},
        {"kind": "single_elimination"},
    ]
    api.send(api.start(stages=stages), a={"points": 1}, b={"points": 1})
    assert api.post("/tournaments/open/draw").status_code == 409
    step = api.get("/tournaments/open").json()["next"]
    api.post(
        "/tournaments/open/decisions", {"stage": step["stage"], "order": step["ties"][0][::-1]}
    )
    assert api.post("/tournaments/open/draw").json()["matches"][0]["side_a"] == "Yew"


def test_anyone_reads_but_only_its_organizers_write(api, calling, stranger):
    match = api.start()
    outsiders = [calling(), calling("crok_unknown"), calling(make_token(stranger))]
    assert calling().matches() == [match]
    assert [each.send(match, "undo").status_code for each in outsiders] == [401, 401, 403]
    assert [each.post("/tournaments/open/draw").status_code for each in outsiders] == [
        401,
        401,
        403,
    ]


def test_a_wrong_method_is_refused_with_the_right_one(api):
    api.start()
    answer = api.get("/tournaments/open/draw")
    assert (answer.status_code, answer["Allow"]) == (405, "POST")
    assert answer.json() == {"detail": "This address takes only POST."}


def test_a_private_event_does_not_exist_for_outsiders(api, calling, stranger):
    match = api.start(is_private=True)
    for outsider in (calling(), calling(make_token(stranger))):
        for path in ("/tournaments/open", "/tournaments/open/standings", f"/matches/{match['id']}"):
            assert outsider.get(path).status_code == 404
        assert outsider.get("/tournaments").json() == {"tournaments": []}
    assert len(api.get("/tournaments").json()["tournaments"]) == 1


def test_a_scoring_link_is_a_token_for_its_own_boards(api, calling, actor):
    api.start(FIVE)
    device = calling(make_link(actor, Tournament.objects.get(), [1]).secret)
    assert [device.win(match).get("winner") for match in api.matches()[:2]] == ["a", None]
    assert device.create(slug="another").status_code == 403


def test_an_unknown_route_is_refused_in_json(api):
    assert "no such route" in api.post("/nowhere").json()["detail"]


def test_the_token_command_works_on_a_new_database_and_revokes(tmp_path):
    assert manage(tmp_path, "api_token", "--label", "Tablet").stdout.startswith("crok_")
    manage(tmp_path, "api_token", "--revoke", "1")
    assert manage(tmp_path, "api_token", "--list").stdout.endswith("revoked\tTablet\n")


@pytest.mark.django_db(transaction=True)
def test_the_docs_page_works_offline_and_under_the_content_security_policy(server, open_page):
    page = open_page()
    page.goto(f"{server.url}/api/v1/docs")
    page.get_by_text("List Tournaments").click()
    page.get_by_role("button", name="Try it out").click()
    with page.expect_response("**/api/v1/tournaments") as asked:
        page.get_by_role("button", name="Execute").click()
    assert (asked.value.json(), page.problems) == ({"tournaments": []}, [])
