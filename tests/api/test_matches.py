import pytest

A, B = {"twenties": 1, "total": 45}, {"twenties": 0, "total": 25}


@pytest.mark.parametrize(
    "entry",
    [
        {"twenties": 1, "discs": [[12.0, -40.5], [150, 20]]},
        {"twenties": 1, "fifteens": 1, "tens": 1, "fives": 0},
        {"fifteens": 3.0},
        A,
    ],
)
def test_every_form_of_entry_scores_alike(api, entry):
    answer = api.send(api.start(), a=entry, b=B).json()
    assert (answer["score_a"], answer["score_b"], answer["state"]) == (20, 0, "playing")
    assert api.matches() == [answer]


def test_twenties_left_out_of_points_are_not_recorded(api):
    api.send(api.start(format="tournament"), a={"points": 2, "twenties": 3}, b={"points": 0})
    rows = api.get("/tournaments/open/standings").json()["standings"]
    assert [(row["points"], row["twenties"]) for row in rows] == [(2, 3), (0, None)]
    assert api.get("/tournaments/open/twenties").json()["twenties"][0]["twenties"] == 3


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"total": 47}, "fives"),
        ({"twenties": 2, "total": 25}, "less than"),
        ({"fives": 13}, "13 discs"),
        ({"points": 2}, "both sides"),
        ({"total": 45, "tens": 1}, "one form"),
        ({}, "one form"),
        ({"totl": 45}, "a.totl"),
        ({"total": "45"}, "a.total"),
        ({"total": True}, "a.total"),
        ({"total": -5}, "a.total"),
        ({"total": 10**30}, "a.total"),
        ({"total": 1e300}, "a.total"),
        ({"discs": [[float("nan"), 0]]}, "finite"),
        ({"discs": [[10**400, 0]]}, "a.discs"),
        ({"discs": [[1, 2, 3]]}, "a.discs"),
        ({"discs": [[900, 0]]}, "within 385 mm"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_impossible_entry_is_refused_with_the_cause(api, entry, cause):
    match = api.start()
    answer = api.send(match, a=entry, b=B)
    assert (answer.status_code, api.matches()) == (422, [match])
    assert cause in answer.json()["detail"]


def test_a_command_sent_again_gets_its_first_answer(api):
    match = api.start()
    first = api.send(match, command_id="é" * 64, a=A, b=B).json()
    second = api.send(first, a=A, b=B).json()
    assert api.send(match, command_id="é" * 64, a=A, b=B).json() == first
    assert api.matches() == [second]


@pytest.mark.parametrize("command_id", ["", "x" * 65, "\0", "\ud800", 7], ids=ascii)
def test_a_command_id_is_short_text(api, command_id):
    assert api.send(api.start(), command_id=command_id, a=A, b=B).status_code == 422


def test_a_round_is_a_conflict_once_the_match_has_moved_on_or_ended(api):
    match = api.start()
    won = api.win(match)
    assert [api.send(seen, a=A, b=B).status_code for seen in (match, won)] == [409, 409]


@pytest.mark.parametrize("number", [0, 10**30])
def test_an_unknown_match_is_not_found(api, number):
    assert api.send({"id": number, "version": 0}, a=A, b=B).status_code == 404


def test_a_correction_that_reaches_further_asks_first(api):
    semifinal = api.win(api.start(["P1", "P2", "P3"], "single_elimination"))
    api.win(api.matches()[-1])
    correction = {"route": "rounds/1", "method": "PUT", "a": {"total": 0}, "b": {"total": 100}}

    asked = api.send(semifinal, **correction)
    assert (asked.status_code, "is reset" in asked.json()["consequences"][0]) == (409, True)

    api.send(semifinal, **correction, consent=asked.json()["consent"])
    assert (api.matches()[-1]["side_b"], api.matches()[-1]["state"]) == ("P3", "ready")


def test_shots_are_ruled_on_score_the_round_and_can_be_undone(api):
    match = api.start(format="classic discs=1")
    match = api.send(match, "shots", moved=[{"disc": 1, "to": [0, 50]}], starter=0).json()
    assert api.get(f"/matches/{match['id']}").json()["discs"] == [
        {"disc": 1, "side": "a", "at": [0, 50]}
    ]

    match = api.send(match, "shots", moved=[{"disc": 2, "to": "hole"}]).json()
    card = api.get(f"/matches/{match['id']}").json()
    assert [shot["verdict"] for shot in card["shots"]] == ["open", "no-contact"]
    assert (card["rounds"][0]["a"], card["score_a"]) == ({"discs": [[0, 50]], "twenties": 0}, 15)

    assert api.send(match, "undo").json()["score_a"] == 0


@pytest.mark.parametrize(
    ("route", "fields", "ending"),
    [
        ("horn", {}, "time"),
        ("result", {"outcome": "walkover", "winner": "b"}, "walkover"),
        ("incidents", {"seat": 0, "breach": "moved-board", "penalty": "forfeit"}, "forfeit"),
    ],
)
def test_a_match_can_end_without_being_played_out(api, route, fields, ending):
    assert api.send(api.start(), route, **fields).json()["ending"] == ending
