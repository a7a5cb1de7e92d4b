"""Counting a photo, each time in a real process."""

import io
import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation
from PIL import Image

from scorekeeper.exchange.confined import run_confined
from scorekeeper.exchange.pictures import counting
from scorekeeper.models import Match
from scorekeeper.photos.counting import count
from scorekeeper.photos.found import MOST_BYTES
from scorekeeper.queries.photos import photographed_rounds
from scorekeeper.rules.refusals import Invalid
from scorekeeper.services.accounts.links import make_link
from scorekeeper.services.accounts.tokens import make_token
from tests.events import make_event, match_of, stage
from tests.pictures import DARK, LIGHT, blank, photo_of


@pytest.fixture
def match(actor):
    return match_of(make_event(actor, 2, stage(format="classic")))


@pytest.fixture
def send(client, organizer, match):
    def post(picture, kind="image/jpeg", token=None, **headers):
        headers["Authorization"] = f"Bearer {token or make_token(organizer)}"
        path = f"/api/v1/matches/{match.pk}/photo"
        return client.generic("POST", path, picture, kind, headers=headers)

    return post


def test_a_count_writes_nothing_and_can_be_posted_as_the_round(send, api, match, organizer):
    token = make_token(organizer)
    with CaptureQueriesContext(connection) as statements:
        found = send(photo_of(*LIGHT, *DARK), token=token).json()
    assert all(each["sql"].startswith("SELECT") for each in statements)
    assert (found["a"]["total"], found["b"]["total"]) == (25, 15)
    assert (found["in_hole"], found["one_colour"], found["near_a_line"]) == (None, False, [])

    entries = {side: {"discs": found[side]["discs"]} for side in "ab"}
    saved = api.send({"id": match.pk, "version": match.version}, **entries, photo=found["photo"])
    assert (saved.json()["score_a"], saved.json()["score_b"]) == (10, 0)
    assert [row.photo for row in photographed_rounds(match)] == [found["photo"]]


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "multipart/form-data"])
def test_a_png_of_any_content_type_follows_the_colours_of_the_match(send, match, kind):
    Match.objects.update(light_side="b")
    png = io.BytesIO()
    Image.open(io.BytesIO(photo_of(*LIGHT, *DARK))).save(png, "PNG")
    found = send(png.getvalue(), kind).json()
    assert (found["a"]["total"], found["b"]["total"]) == (15, 25)


def test_a_disc_in_the_hole_is_in_no_total(send):
    found = send(photo_of(*LIGHT, *DARK, (0, 0, True))).json()
    assert (found["a"]["total"], found["in_hole"]["side"]) == (25, "a")


@pytest.mark.parametrize(
    ("picture", "status", "cause"),
    [
        (lambda: b"", 422, "not a JPEG or PNG"),
        (lambda: b"GIF89a", 422, "not a JPEG or PNG"),
        (lambda: photo_of(*LIGHT, *DARK)[:2000], 422, "damaged"),
        (blank, 422, "No board"),
        (lambda: blank((7000, 7000), "PNG", "RGBA"), 422, "No board"),
        (lambda: blank((9000, 9000), "PNG", "1"), 413, "megapixels"),
        (lambda: blank() + bytes(MOST_BYTES), 413, "15 MB"),
    ],
    ids=["empty", "gif", "cut short", "no board", "the most pixels", "more pixels", "more bytes"],
)
def test_a_refusal_names_its_cause(send, picture, status, cause):
    answer = send(picture())
    assert answer.status_code == status
    assert cause in answer.json()["detail"]


def test_a_refusal_from_the_other_process_is_in_the_senders_language(send):
    with translation.override("es"), pytest.raises(Invalid) as refusal:
        count(blank())
    assert send(blank(), **{"Accept-Language": "es"}).json()["detail"] == str(refusal.value)


def test_rights_come_before_the_picture(send, actor, match, stranger):
    other_board = make_link(actor, make_event(actor, 2, slug="other"))
    tokens = {"unknown": 401, make_token(stranger): 403, other_board.secret: 403}
    assert {token: send(b"", token=token).status_code for token in tokens} == tokens
    assert send(b"", token=make_link(actor, match.tournament).secret).status_code == 422


def test_a_count_that_takes_too_long_is_ended(send, monkeypatch):
    monkeypatch.setattr(counting, "MOST_SECONDS", 0)
    answer = send(photo_of(*LIGHT, *DARK))
    assert (answer.status_code, "too long" in answer.json()["detail"]) == (503, True)


def test_a_count_that_runs_out_of_memory_is_refused(send, monkeypatch):
    pytest.importorskip("resource")
    monkeypatch.setattr(counting, "MOST_MEGABYTES_OF_MEMORY", 250)
    answer = send(blank((7000, 7000), "PNG", "RGBA"))
    assert "could not be counted" in answer.json()["detail"]


def test_a_confined_program_gives_way_and_has_one_thread(tmp_path, monkeypatch):
    os = pytest.importorskip("posix")
    (tmp_path / "probe.py").write_text(
        "import cv2, os\nprint([os.nice(0), cv2.getNumThreads()])\nbytearray(900 * 2**20)"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    done = run_confined("probe", given=b"", megabytes=800, seconds=120, gives_way=True)
    assert json.loads(done.stdout) == [min(os.nice(0) + 5, 19), 1]
    assert b"MemoryError" in done.stderr


def test_the_schema_says_that_the_body_is_a_picture(api):
    route = api.get("/openapi.json").json()["paths"]["/api/v1/matches/{id}/photo"]["post"]
    assert set(route["requestBody"]["content"]) == {"image/jpeg", "image/png"}
