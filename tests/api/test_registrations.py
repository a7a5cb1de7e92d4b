import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.models import Tournament
from scorekeeper.services.accounts.tokens import make_token
from tests.entries import lists, make_open
from tests.harness.servers import on_test_database

ROUTE = "/api/v1/tournaments/open/registrations"


def post(client, body, path=ROUTE, **headers):
    return client.post(path, body, content_type="application/json", headers=headers)


def test_a_program_opens_entries_and_anyone_enters(client, organizer):
    event = {"slug": "open", "name": "Open", "team_size": 2, "stages": [{"kind": "swiss"}]}
    event["registration"] = {"capacity": 1, "fee": 7.5, "closes_on": "2999-01-01"}
    bearer = f"Bearer {make_token(organizer)}"
    assert post(client, event, "/api/v1/tournaments", Authorization=bearer).status_code == 201

    bodies = [
        {"name": "Elm", "email": "elm@example.org", "partner": "Yew", "club": "Old Mill"},
        {"name": "Fir", "email": "fir@example.org", "partner": None},
        {"name": "Yew", "email": "yew@example.org", "partner": "Elm"},
        {"name": "Fir", "email": "fir@example.org"},
    ]
    answers = [post(client, body) for body in bodies]
    assert {answer.status_code for answer in answers} == {201}
    told = [answer.json() for answer in answers]
    assert [(each["state"], each["position"], each["partner"]) for each in told] == [
        ("entered", None, "Yew"),
        ("waiting", 1, None),
        ("entered", None, "Elm"),
        ("waiting", 1, None),
    ]
    assert "You are on the waiting list" in client.get(told[1]["link"]).text
    assert told[3]["link"] is None
    described = client.get("/api/v1/tournaments/open", headers={"Authorization": bearer})
    left = {"phase": "open", "capacity": 1, "places_left": 0, "waiting": 1}
    assert described.json()["registration"] == left
    assert not any("example.org" in answer.text for answer in (*answers, described))


@pytest.mark.parametrize(
    ("terms", "body", "status", "cause"),
    [
        ({}, {"email": "elm@example"}, 422, "not an e-mail address"),
        ({}, {"name": " "}, 422, "cannot be empty"),
        ({"takes_entries": False}, {}, 409, "takes no entries"),
    ],
)
def test_a_refusal_names_its_cause(client, actor, terms, body, status, cause):
    make_open(actor, **terms)
    answer = post(client, {"name": "Elm", "email": "elm@example.org", **body})
    assert answer.status_code == status
    assert cause in answer.json()["detail"]


def test_a_rush_through_two_servers_fills_the_last_place_once(
    transactional_db, actor, server, start_server
):
    make_open(actor, 3)
    servers = [server, start_server(env=on_test_database())]

    def enter(number):
        # Everyone taps twice, once at each server.
        body = json.dumps({"name": f"Player {number // 2}", "email": f"p{number // 2}@example.org"})
        reply = servers[number % 2].request(ROUTE, "POST", body)
        return reply.status, json.loads(reply.body).get("state")

    with ThreadPoolExecutor(40) as pool:
        answers = list(pool.map(enter, range(40)))

    assert Counter(answers) == {(201, "entered"): 6, (201, "waiting"): 34}
    assert answers[::2] == answers[1::2]
    entered, waiting = lists(Tournament.objects.get())
    assert (len(entered), len(waiting), len({*entered, *waiting})) == (3, 17, 20)
