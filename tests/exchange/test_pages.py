import io
import re

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scorekeeper.access.tokens import bearer_of
from scorekeeper.models import Round, Tournament
from scorekeeper.services.events.tournaments import create_tournament
from tests.events import make_event, play_by_seed, result, stage
from tests.exchange.previews import BACKEND, names, save

RESULTS = "side_a,side_b,round,points_a,points_b\nElm,Yew,,6,2"


@pytest.fixture
def empty(actor):
    return create_tournament(actor, [stage()], name="Test Open")


def test_a_preview_saves_nothing_and_then_saves_what_it_counted(desk, empty):
    preview = desk.post("/t/test-open/import/entrants/", {"text": "<b>Elm\nYew\nyew\nYéw"})
    assert "&lt;b&gt;Elm" in preview.text
    assert "may be a duplicate of row 2" in preview.text
    assert (preview.context["ticked"], names(empty)) == ({0, 1, 3}, [])
    assert save(desk, preview).url == "/t/test-open/entrants/"
    assert names(empty) == ["<b>Elm", "Yew", "Yéw"]


def test_a_namesake_can_be_ticked_in_beside_one_who_is_entered(desk, actor):
    tournament = make_event(actor, ["Elm", "Yew"], drawn=False)
    preview = desk.post("/t/test-open/import/entrants/", {"text": "Elm\nElm"})
    save(desk, preview, line=[1])
    assert names(tournament) == ["Elm", "Yew", "Elm (2)"]


def test_a_choice_that_changes_the_preview_is_shown_before_it_is_saved(desk, empty):
    file = SimpleUploadedFile("list.csv", "Gergő\nYew".encode("cp1250"))
    preview = desk.post("/t/test-open/import/entrants/", {"file": file})
    assert "The encoding is a guess" in preview.text
    again = save(desk, preview, encoding="cp1250")
    assert "The preview has changed" in again.text
    save(desk, again, encoding="cp1250")
    assert names(empty) == ["Gergő", "Yew"]


def test_bad_rows_are_left_out_only_on_request(desk, empty):
    preview = desk.post("/t/test-open/import/entrants/", {"text": "name,club\nElm,\n,Old Mill"})
    assert "Row 3: There is no name." in preview.text
    assert (save(desk, preview).status_code, names(empty)) == (422, [])
    save(desk, preview, without_bad_rows="on")
    assert names(empty) == ["Elm"]


def test_columns_that_cannot_be_followed_keep_the_list_on_screen(desk, empty):
    preview = desk.post("/t/test-open/import/entrants/", {"text": "name,club\nElm,North"})
    again = save(desk, preview, column=["club", "club"])
    assert ("both given as club" in again.text, "Elm" in again.text, names(empty)) == (
        True,
        True,
        [],
    )


def test_results_are_previewed_and_then_saved(desk, empty):
    preview = desk.post("/t/test-open/import/results/", {"text": RESULTS})
    assert (preview.context["report"].teams, Round.objects.count()) == (["Elm", "Yew"], 0)
    assert save(desk, preview, format="race-5").status_code == 409
    assert Round.objects.count() == 0
    assert save(desk, preview).status_code == 302
    assert Round.objects.count() == 1


def test_results_with_a_bad_row_cannot_be_saved(desk, empty):
    preview = desk.post("/t/test-open/import/results/", {"text": RESULTS + "\nElm,Fir,1,2,2"})
    assert "Row 3: A round pays" in preview.text
    assert 'name="save"' not in preview.text


@pytest.mark.parametrize(
    "path", ["files/", "files/archive.json", "import/entrants/", "import/results/"]
)
def test_the_pages_are_for_the_events_organizers(client, empty, organizer, stranger, path):
    statuses = [client.get(f"/t/test-open/{path}").status_code]
    for user in (stranger, organizer):
        client.force_login(user, BACKEND)
        statuses.append(client.get(f"/t/test-open/{path}").status_code)
    assert statuses == [302, 403, 200]


def test_exports_keep_accents_and_never_hold_a_formula(client, actor):
    play_by_seed(actor, make_event(actor, ["=Elm+1", "Iñaki"]))
    text = client.get("/t/test-open/export/standings.csv").content.decode()
    assert text.startswith("\ufeffstage,")
    assert text.endswith(",1,'=Elm+1,1,8,0\r\nRound robin,,2,Iñaki,1,0,0\r\n")
    book = openpyxl.load_workbook(io.BytesIO(client.get("/t/test-open/export/places.xlsx").content))
    assert (book.active["B2"].value, book.active["B2"].data_type) == ("=Elm+1", "s")


def test_pool_winners_and_twenties_are_exported(client, actor):
    tournament = make_event(actor, ["Elm", "Yew"])
    assert client.get("/t/test-open/export/winners.csv").text.splitlines()[1:] == []
    result(actor, tournament, "Elm", "Yew", (6, 2), twenties=(3, 7))
    winners, twenties = (
        client.get(f"/t/test-open/export/{name}.csv").text.splitlines()[1:]
        for name in ("winners", "twenties")
    )
    assert winners == ["Round robin,,Elm,"]
    assert twenties == ["1,Yew,,7,Round robin", "2,Elm,,3,Round robin"]


def test_a_private_event_has_no_exports_for_outsiders(client, actor):
    make_event(actor, is_private=True)
    assert client.get("/t/test-open/export/entrants.csv").status_code == 404


def test_a_blank_sheet_can_be_filled_in_and_imported(desk, actor):
    tournament = create_tournament(actor, name="Test Open", team_size=2)
    filled = desk.get("/blank/doubles.csv").content + b"Elm,Yew,Old Mill,The Pegs"
    file = SimpleUploadedFile("doubles.csv", filled)
    save(desk, desk.post("/t/test-open/import/entrants/", {"file": file}))
    assert names(tournament) == ["The Pegs"]


def test_an_archive_is_downloaded_and_opened(desk, actor):
    make_event(actor)
    file = SimpleUploadedFile("event.json", desk.get("/t/test-open/files/archive.json").content)
    assert desk.post("/archive/", {"file": file}).url == "/t/test-open-2/desk/"
    assert desk.post("/archive/", {"file": SimpleUploadedFile("x", b"{}")}).status_code == 422
    assert Tournament.objects.count() == 2


def test_only_the_first_organizer_downloads_the_whole_installation(desk, stranger):
    assert desk.get("/backup/").content.startswith(b"PK")
    desk.force_login(stranger, BACKEND)
    assert desk.get("/backup/").status_code == 403


def test_a_token_is_shown_once_and_revoked_only_by_its_owner(desk, organizer, stranger):
    token = re.search(r"crok_[\w-]+", desk.post("/tokens/", {"label": "Tablet"}).text)[0]
    assert token not in desk.get("/tokens/").text
    for user, is_revoked in ((stranger, False), (organizer, True)):
        desk.force_login(user, BACKEND)
        desk.post("/tokens/", {"revoke": organizer.api_tokens.get().pk})
        assert (bearer_of(token) is None) == is_revoked


@pytest.mark.django_db(transaction=True)
def test_a_pasted_list_is_reread_and_saved_in_a_browser(server, open_page, organizer, empty):
    page = open_page("phone", as_organizer=organizer)
    page.goto(f"{server.url}/t/test-open/import/entrants/")
    page.get_by_label("Paste the players").fill("Elm,North\nYew,South\nFir,West")
    page.get_by_role("button", name="Preview").click()
    with page.expect_navigation():
        page.get_by_label("Column 2").select_option("club")
    page.get_by_label("Yew", exact=True).uncheck()
    with page.expect_navigation():
        page.get_by_role("button", name="Add entrants 2").click()
    assert names(empty) == ["Elm", "Fir"]


def test_columns_that_cannot_be_told_are_assigned_in_the_preview(desk, empty):
    preview = desk.post("/t/test-open/import/entrants/", {"text": "Kuka,Luku\nElm,15\nYew,14"})
    assert ("“Kuka”, “Luku”" in preview.text, 'name="save"' in preview.text) == (True, False)
    save(desk, save(desk, preview, column=["name", "-"]))
    assert names(empty) == ["Elm", "Yew"]
