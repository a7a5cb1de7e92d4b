"""What lands on each sheet, read back from the PDF that Chromium prints."""

import io
from random import Random

import pytest

from scorekeeper.services.simulation import play_stage
from tests.events import make_event, stage
from tests.web.public.hall import LONGEST_PAIRS, PAIRS, PEOPLE

PdfReader = pytest.importorskip("pypdf").PdfReader
pytestmark = pytest.mark.django_db(transaction=True)


def squeezed(text):
    return "".join(text.split())


def sheets(page, size):
    return [
        squeezed(each.extract_text()) for each in PdfReader(io.BytesIO(page.pdf(format=size))).pages
    ]


@pytest.mark.parametrize(
    ("names", "kind"),
    [
        (PAIRS, "single_elimination"),
        (PEOPLE, "single_elimination"),
        (LONGEST_PAIRS, "double_elimination"),
    ],
    ids=["pairs", "people", "longest-pairs"],
)
def test_no_sheet_ends_within_a_bracket(server, open_page, actor, names, kind):
    tournament = make_event(actor, names, stage(kind, "race-3"))
    play_stage(tournament, Random(1))
    page = open_page()
    page.goto(f"{server.url}/t/{tournament.slug}/paper/brackets/")
    pieces = [piece.locator(".tile").all_text_contents() for piece in page.locator(".tree").all()]

    for size in ("Letter", "A4"):
        printed = sheets(page, size)
        assert all("TestOpen" in sheet for sheet in printed)
        for tiles in pieces:
            assert any(all(squeezed(tile) in sheet for tile in tiles) for sheet in printed), size
    assert page.locator(".scroll").evaluate_all(
        "all => all.every(s => s.scrollWidth <= s.clientWidth)"
    )


def test_every_sheet_of_a_long_list_has_its_headings(server, open_page, actor):
    names = [pair.replace(" /", f" {lap} /") + str(lap) for pair in PAIRS for lap in range(4)]
    tournament = make_event(actor, names, stage("swiss"))
    page = open_page()

    for name, heading, column in (
        ("by-name", "Swiss,slot1", "Against"),
        ("by-board", "Swiss,slot1", "Against"),
        ("standings", "Swiss", "Pts"),
        ("results", "Results", "Pts"),
    ):
        page.goto(f"{server.url}/t/{tournament.slug}/paper/{name}/")
        for size in ("Letter", "A4"):
            printed = sheets(page, size)
            assert len(printed) > 1, name
            for sheet in printed:
                assert all(text in sheet for text in (heading, "TestOpen", column)), (name, size)
                assert "/" in sheet, "A sheet has headings, but nobody on it."
