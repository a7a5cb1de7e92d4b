"""How a season's table is drawn."""

import pytest

from tests.harness.servers import on_test_database
from tests.seasons import make_season, night

pytest.importorskip("playwright.sync_api")


def test_row_lines_run_under_the_names(transactional_db, actor, start_server, open_page):
    season = make_season(actor)
    names = ["Ane Li", "Bartholomew Featherstonehaugh", "María José Etxeberria", "Cy Oak"]
    night(actor, season, names)
    page = open_page("phone")
    page.goto(f"{start_server(env=on_test_database()).url}/s/{season.slug}/")
    # The names stay put as scores slide, and whether they cover a line depends on rounding.
    for width in (360, 1280):
        page.set_viewport_size({"width": width, "height": 900})
        for cell in page.locator(".season tbody th").all():
            box = cell.bounding_box()
            strip = {"y": int(box["y"]) - 2, "width": 1, "height": 5}
            under, beside = (
                page.screenshot(clip=strip | {"x": int(box["x"]) + x}) for x in (3, -3)
            )
            assert under == beside, (width, cell.inner_text())
