import gzip
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin

from django.conf import settings
from django.templatetags.static import static

SCRIPT = "js/live.js"


def test_a_file_is_compressed_and_may_be_kept_until_an_upgrade(client):
    response = client.get(static(SCRIPT), headers={"Accept-Encoding": "gzip, br"})
    assert (
        gzip.decompress(response.getvalue())
        == (settings.ASSET_DIR / "static" / SCRIPT).read_bytes()
    )
    assert response["Content-Type"].startswith("text/javascript")
    assert "immutable" in response["Cache-Control"]
    assert response["Vary"] == "Accept-Encoding"


def test_a_relative_import_carries_the_same_fingerprint(client):
    response = client.get(urljoin(static(SCRIPT), "./live-parts.js"), HTTP_ACCEPT_ENCODING="gzip")
    assert "immutable" in response["Cache-Control"]


def test_a_page_from_before_an_upgrade_gets_the_file_but_may_not_keep_it(client):
    address = f"/static/v-000000000000/{SCRIPT}"
    response = client.get(address, headers={"Accept-Encoding": "gzip"})
    assert response["Cache-Control"] == "max-age=0, public"
    again = {"Accept-Encoding": "gzip", "If-None-Match": response["ETag"]}
    assert client.get(address, headers=again).status_code == 304


def test_a_client_that_refuses_gzip_gets_the_plain_file(db, client):
    response = client.get(static(SCRIPT), headers={"Accept-Encoding": "gzip;q=0"})
    assert b"EventSource" in response.getvalue()


def test_nothing_outside_the_static_folders_is_served(db, client):
    assert client.get(static("") + "../manage.py").status_code == 404


def test_a_crowd_gets_every_file_whole(server):
    """From Python 3.13.15, a job that ends quickly can be awaited with no turn of the loop."""
    whole = (settings.ASSET_DIR / "static" / SCRIPT).read_bytes()
    with ThreadPoolExecutor(8) as threads:
        replies = list(threads.map(server.request, [static(SCRIPT)] * 1000))
    assert {(reply.status, reply.body) for reply in replies} == {(200, whole)}
