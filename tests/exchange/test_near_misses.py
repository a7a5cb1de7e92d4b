"""A name that is nearly somebody's does not become a new person unasked."""

import pytest
from django.core.management import CommandError

from scorekeeper.models import Player, Tournament
from scorekeeper.queries.spellings import Lookalikes
from scorekeeper.services.entrants.players import edit_player, merge_players
from scorekeeper.services.events.tournaments import create_tournament
from tests.events import make_event, table
from tests.exchange.previews import BACKEND, names, save

FOUR = ["Elm Lark", "Yew Wren", "Fir Teal", "Oak Rook"]


@pytest.fixture
def bring(run, saved):
    def bring(kind, text, *options, slug="test-open"):
        return run(f"import_{kind}", saved(text), "--tournament", slug, *options)

    return bring


@pytest.mark.parametrize("name", ["Fir Teel", "Teal, Fir", "F. Teal", "Fír Teal", "Fir"])
def test_a_likely_misspelling_joins_a_drawn_stage_only_with_yes(bring, actor, name):
    event, text = make_event(actor, FOUR), f"{name} 6-2 Oak Rook"
    with pytest.raises(CommandError, match=f"“{name}” would join .* may mean Fir Teal.*--yes"):
        bring("results", text)
    assert names(event) == FOUR
    assert f"“{name}” may be a misspelling of Fir Teal" in bring("results", text, "--yes").err
    assert names(event) == [*FOUR, name]


def test_a_relative_or_an_opponent_is_no_misspelling(bring, actor):
    event = make_event(actor, FOUR)
    said = bring("results", "Ash Teal 6-2 Oak Rook\nElm Park 4-4 Elm Lark")
    assert ("misspelling" in said.err, names(event)[4:]) == (False, ["Ash Teal", "Elm Park"])


def test_the_roster_and_the_file_itself_are_matched_too(bring, actor):
    make_event(actor, FOUR)
    said = bring("results", "Fir Teel 6-2 Ash Dove\nAsh Dove 4-4 Box\nAsh Dov 8-0 Ivy", slug="next")
    assert "Row 1: “Fir Teel” may be a misspelling of Fir Teal" in said.err
    assert "Row 3: “Ash Dov” may be a misspelling of Ash Dove" in said.err
    assert "misspelling of Oak Rook" in bring("entrants", "Oak Rock", slug="third").err


@pytest.mark.parametrize("text", ["Fir Teel 6-2 Oak Rook", "Elm & Fir Teel 6-2 Oak Rook / Yew"])
def test_a_file_from_before_a_name_was_mended_counts_once(bring, actor, text):
    bring("results", text)
    edit_player(actor, Player.objects.get(name="Fir Teel"), "Fiona Greenwing", "")
    assert "Matches: 0. Rounds: 0. New entrants: 0." in bring("results", text).out
    assert "Already entered: 1" in bring("entrants", text.split(" 6")[0]).out


def test_a_merged_spelling_is_that_player_but_a_stand_ins_name_is_asked_about(bring, actor):
    make_event(actor, FOUR)
    bring("entrants", "Fir Teel", slug="second")
    merge_players(actor, *(Player.objects.get(name=name) for name in ("Fir Teal", "Fir Teel")))
    edit_player(actor, Player.objects.get(name="Oak Rook"), "Ash Dove", "")
    said = bring("entrants", "Fir Teel\nOak Rook", slug="third")
    assert names(Tournament.objects.get(slug="third")) == ["Fir Teal", "Oak Rook"]
    assert "“Oak Rook” may be a misspelling of Ash Dove" in said.err


def test_the_preview_asks_and_follows_the_answer(desk, actor):
    event = make_event(actor, FOUR)
    preview = desk.post("/t/test-open/import/results/", {"text": "Teel, Fir 6-2 Oak Roo"})
    assert (save(desk, preview).status_code, names(event)) == (200, FOUR)
    answers = {"is:Teel, Fir": "Fir Teal", "is:Oak Roo": "Oak Roo"}
    assert save(desk, save(desk, preview, **answers), **answers).status_code == 302
    scored = {name: points for _rank, name, points in table(event) if points}
    assert (names(event), scored) == ([*FOUR, "Oak Roo"], {"Fir Teal": 6, "Oak Roo": 2})


def test_names_are_mended_in_the_preview(desk, actor):
    make_event(actor, FOUR)
    event = create_tournament(actor, name="Next")
    preview = desk.post("/t/next/import/entrants/", {"text": "Fir Teel\nAsh Dvoe\n#REF!"})
    mended = {"likely-0": "Fir Teal", "name-1": "Ash Dove", "name-2": "Box Kite"}
    save(desk, preview, line=[0, 1, 2], **mended)
    assert (names(event), Player.objects.count()) == (["Fir Teal", "Ash Dove", "Box Kite"], 6)


def test_a_co_organizer_is_not_told_of_the_owners_other_players(client, actor, stranger):
    make_event(actor, FOUR)
    create_tournament(actor, name="Next").organizers.add(stranger)
    client.force_login(stranger, BACKEND)
    for kind, text in (("entrants", "Fir Teel"), ("results", "Fir Teel 6-2 Ash")):
        page = client.post(f"/t/next/import/{kind}/", {"text": text}).text
        assert ("Fir Teel" in page, "Fir Teal" in page) == (True, False)


@pytest.mark.django_db(transaction=True)
def test_a_browser_assigns_columns_and_answers_a_near_miss(server, open_page, organizer, actor):
    event = make_event(actor, FOUR)
    page = open_page("phone", as_organizer=organizer)
    page.goto(f"{server.url}/t/test-open/import/results/")
    page.get_by_label("Paste the results").fill("Player 1,Player 2,Tulos\nFir Teel,Oak Rook,6-2")
    page.get_by_role("button", name="Preview").click()
    with page.expect_navigation():
        page.locator("[name=column]").last.select_option("points")
    with page.expect_navigation():
        page.get_by_label("It is Fir Teal").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Save the results").click()
    assert (names(event), table(event)[0]) == (FOUR, (1, "Fir Teal", 6))


@pytest.mark.parametrize(
    ("name", "written", "is_near"),
    [
        ("Jürgen Müller", "Juergen Mueller", True),
        ("Jan van der Berg", "Jan vd Berg", True),
        ("Jan van der Berg", "Jan v.d. Berg", True),
        ("Sean O'Brien", "Sean OBrian", True),
        ("Mary McDonald", "Mary Mac Donald", True),
        ("Jan van der Berg", "Jan de Vries", False),
        ("Mary McDonald", "Mark Miller", False),
    ],
)
def test_a_slip_may_run_over_several_words(name, written, is_near):
    assert Lookalikes([name]).near(written) == ([name] if is_near else [])
