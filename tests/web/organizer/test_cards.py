import pytest

from scorekeeper.models import Match
from tests.events import make_event, match_of, play, points, stage, totals

from .pages import PAGE, as_shown, text_of, url

COLUMNS = ("a", "twenties_a", "b", "twenties_b")


def rows(kind, *lines):
    return {
        f"{kind}{number}-{column}": figure
        for number, line in enumerate(lines, 1)
        for column, figure in zip(COLUMNS, line, strict=False)
    }


def two_players(actor, format="tournament", kind="round_robin"):
    return match_of(make_event(actor, 2, stage(kind, format)), "P1", "P2")


def type_in(olga, match, **fields):
    page = olga.post("card", match.tournament, match.pk, **{"version": match.version, **fields})
    match.refresh_from_db()
    return page


@pytest.mark.parametrize(
    ("format", "fields", "expected"),
    [
        ("tournament", rows("game", (6, 9, 2, 0)), (6, 2, 9, 0)),
        ("tournament", rows("game", (5, "", 3)), (5, 3, None, None)),
        ("tournament", rows("round", (2, 1), (0, 2), (1, 0), (2, 0)), (5, 3, 3, None)),
        ("tournament", {**rows("round", (2,), (2,)), "on_time": "on"}, (6, 2, None, None)),
        ("classic", rows("round", (45, 1, 25, 0), (100, 2, 10, 0)), (110, 0, 3, 0)),
        ("classic", rows("game", (105, "", 40)), (105, 40, None, None)),
        ("best-of-3", rows("game", (4, "", 6), (6, "", 4), (1, "", 5)), (1, 2, None, None)),
        ("race-3", rows("round", (2,), (2,)) | rows("game", (4, 5, 0, 1)), (4, 0, 5, 1)),
        ("race-3", rows("round", (2,), (2,)) | rows("game", (4, "", 0)), (4, 0, None, None)),
    ],
)
def test_a_card_is_typed_in(olga, actor, format, fields, expected):
    match = two_players(actor, format)
    type_in(olga, match, **fields)
    assert match.is_finished
    assert (match.score_a, match.score_b, match.twenties_a, match.twenties_b) == expected


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, "Type the result, or the rounds."),
        (rows("game", (6,)), "Result: Give a score for both sides."),
        (rows("game", ("x", "", 2)), "Enter a whole number."),
        (rows("round", (2,), (2, "", 2)), "Round 2: A round pays 2–0, 1–1 or 0–2, not 2–2."),
        (rows("round", *[(2, 1, 0, 0)] * 4) | rows("game", (8, 5, 0, 0)), "do not add up"),
        (rows("round", (2,), (2,)), "At 4–0 this match has not ended."),
        (rows("round", *[(2,)] * 4) | rows("game", (6, "", 2)), "The rounds come to 8–0"),
    ],
)
def test_an_impossible_card_is_refused_and_stays_on_screen(olga, actor, fields, reason):
    match = two_players(actor)
    page = type_in(olga, match, **fields)
    assert reason in text_of(page)
    assert all(page.context["form"][name].value() == str(typed) for name, typed in fields.items())
    assert match.state == "ready"


@pytest.mark.parametrize(
    ("second", "cell"), [((47, "", 5), "round2-a"), ((45, "", "5x"), "round2-b")]
)
def test_the_cursor_of_a_refused_card_is_at_the_fault(olga, actor, second, cell):
    page = type_in(olga, two_players(actor, "classic"), **rows("round", (40, "", 5), second))
    (focused,) = [str(field) for field in page.context["form"] if "autofocus" in str(field)]
    assert f'name="{cell}"' in focused
    assert 'aria-invalid="true"' in focused


def test_a_long_match_is_given_more_rows(olga, actor):
    page = type_in(olga, two_players(actor, "classic"), **rows("round", *[(5, "", 0)] * 12))
    assert "Round 15" in text_of(page)


def test_a_card_sent_twice_counts_once_and_a_stale_one_is_refused(olga, actor):
    match = two_players(actor)
    for _tap in range(2):
        assert "Saved" in type_in(olga, match, version=0, **PAGE, **rows("game", (6, "", 2))).text
    stale = type_in(olga, match, version=0, **rows("game", (2, "", 6)))
    assert "has changed since you last saw it" in stale.text
    assert (match.version, match.score_a) == (1, 6)


def test_a_correction_asks_first_and_keeps_the_rounds_that_were_not_touched(olga, actor):
    match = play(actor, two_players(actor), totals(45, 25), *[points(2, 0)] * 3)
    shown = as_shown(olga.get("card", match.tournament, match.pk).context["form"])
    asked = type_in(olga, match, **{**shown, "round2-a": 0, "round2-b": 2})
    assert "(8–0) is replaced" in text_of(asked)
    olga.go_ahead(asked)
    assert Match.objects.get(pk=match.pk).score_a == 6
    assert match.rounds.get(number=1, is_current=True).total_a == 45


def test_a_result_replaces_the_rounds_of_a_tablet_that_went_flat(olga, actor):
    match = play(actor, two_players(actor), points(2, 0))
    shown = as_shown(olga.get("card", match.tournament, match.pk).context["form"])
    saved = olga.go_ahead(type_in(olga, match, **shown, **rows("game", (5, 7, 3, 4))))
    assert ", 5–3." in text_of(saved)


def test_cards_are_found_by_board_slot_or_name(olga, actor):
    tournament = make_event(actor, ["Iñaki", "Bo", "Cy", "Di"])
    found = olga.get("cards", tournament, board=2, slot=3).context["match"]
    assert (found.board, found.slot) == (2, 3)
    found = olga.get("cards", tournament, name="inaki cy").context["match"]
    assert found == match_of(tournament, "Iñaki", "Cy")
    assert "No match fits" in olga.read("cards", tournament, name="nobody")


def test_a_search_is_followed_until_its_cards_are_in(olga, actor):
    tournament = make_event(actor, 4)
    page = olga.get("cards", tournament, name="P4")
    for _card in range(3):
        assert "P4" in page.context["names"]
        fields = {"version": 0, **rows("game", (4, "", 4))}
        page = olga.client.post(page.redirect_chain[-1][0], fields, follow=True)
    assert page.context["match"].state == "ready"


def test_the_last_card_leads_to_the_desk(olga, actor):
    match = two_players(actor)
    page = type_in(olga, match, **rows("game", (6, "", 2)))
    assert page.redirect_chain[-1][0] == url("desk", match.tournament)
    assert "No card is missing" in olga.read("cards", match.tournament)


@pytest.mark.parametrize(
    ("action", "ending", "winner"),
    [("walkover-a", "walkover", "a"), ("forfeit-b", "forfeit", "b"), ("absent", "absent", "")],
)
def test_a_result_is_declared_and_undone(olga, actor, action, ending, winner):
    match = two_players(actor)
    page = olga.post("change-match", match.tournament, match.pk, action=action, version=0)
    assert (page.context["match"].ending, page.context["match"].winner) == (ending, winner)
    page = olga.post("change-match", match.tournament, match.pk, action="undo", version=1)
    page = olga.go_ahead(page)  # It was the only match, so it had decided first place.
    assert page.context["match"].state == "ready"


def test_a_match_is_moved_to_another_board(olga, actor):
    match = two_players(actor)
    page = olga.post("change-match", match.tournament, match.pk, action="move", board=7)
    assert "moved to board 7" in text_of(page)


def test_the_list_of_matches_can_be_searched(olga, actor):
    tournament = make_event(actor, 4)
    play(actor, match_of(tournament, "P1", "P2"), *[points(1, 1)] * 4)
    assert len(olga.get("matches", tournament).context["page"]) == 6
    assert len(olga.get("matches", tournament, name="p1", missing="on").context["page"]) == 2


@pytest.mark.parametrize(
    ("format", "fields", "reason"),
    [
        ("tournament", rows("round", (2, 0, 0, 8)), "Round 1: A score of 2–0 is impossible"),
        ("tournament", rows("game", (8, 0, 0, 30)), "8–0 is impossible with twenties of 0 and 30"),
        ("classic", rows("game", (105, 999, 40, 0)), "999 twenties are too many"),
    ],
)
def test_a_card_whose_twenties_cannot_be_right_is_refused(olga, actor, format, fields, reason):
    match = two_players(actor, format)
    assert reason in text_of(type_in(olga, match, **fields))
    assert match.state == "ready"
