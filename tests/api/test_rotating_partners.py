"""Rotating partners, as a program sees it."""

NAMES = ["Ash", "Elm", "Fir", "Oak", "Yew"]


def test_sides_are_two_names_and_standings_are_single_players(api):
    match = api.start(NAMES, "rotating_partners", stage={"slots": 3})
    assert [each["slot"] for each in api.matches()] == [1, 2, 3]

    won = api.win(match)
    a, b = won["side_a"].split(" / "), won["side_b"].split(" / ")
    assert api.get(f"/matches/{match['id']}").json()["seats"] == [a[0], b[0], a[1], b[1]]
    rows = api.get("/tournaments/open/standings").json()["standings"]
    assert {row["name"]: row["points"] for row in rows} == {n: 2 * (n in a) for n in NAMES}


def test_pairs_cannot_enter(api):
    answer = api.create(["A / B", "C / D"], "rotating_partners", team_size=2)

    assert answer.status_code == 422
    assert "singles entries" in answer.json()["detail"]
