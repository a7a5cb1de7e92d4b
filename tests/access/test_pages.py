"""What every page promises a browser."""

import re
from html.parser import HTMLParser

import pytest
from django.test import Client

from scorekeeper.services.accounts import organizers

from .routes import body_for, django_routes
from .scene import Caller

STRICT_POLICY = {
    "default-src 'self'",
    "img-src 'self' data:",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
    "object-src 'none'",
}


class InlineCode(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attributes = {name: value or "" for name, value in attrs}
        is_data = attributes.get("type") == "application/json"
        if (
            tag == "style"
            or (tag == "script" and "src" not in attributes and not is_data)
            or any(re.match(r"style$|on[a-z]+$|hx-on", name) for name in attributes)
            or any(value.startswith("javascript:") for value in attributes.values())
        ):
            self.found.append(self.get_starttag_text())


@pytest.mark.parametrize(
    "html",
    [
        "<script>1</script>",
        "<style></style>",
        "<p style=a>",
        "<p onclick=a>",
        "<a href=javascript:a>",
    ],
)
def test_inline_code_is_noticed(html):
    assert InlineCode(html).found


def test_every_page_has_the_strict_policy_and_no_inline_code(
    transactional_db, client, scene, owner
):
    pages = 0
    for route in django_routes():
        for caller in (owner, Caller()):
            for method in ("GET", "POST"):
                got = caller.ask(client, method, route.path(scene))
                if got.get("Content-Type", "").startswith("text/html") and got.content:
                    pages += 1
                    assert set(got["Content-Security-Policy"].split("; ")) == STRICT_POLICY, route
                    assert got["Referrer-Policy"] == "strict-origin", route
                    assert got["X-Content-Type-Options"] == "nosniff", route
                    assert InlineCode(got.text).found == [], route
    assert pages > 100


def test_no_page_takes_a_post_without_its_csrf_token_or_from_another_site(scene, organizer):
    client = Client(enforce_csrf_checks=True)
    client.force_login(organizer, backend="django.contrib.auth.backends.ModelBackend")
    client.get("/new/")
    token = {"csrfmiddlewaretoken": client.cookies["csrftoken"].value}
    for route in django_routes():
        if not route.is_api:
            path, body = route.path(scene), body_for(route, scene)
            for got in (
                client.post(path, body),
                client.post(path, body | token, headers={"Origin": "http://elsewhere.test"}),
            ):
                assert got.status_code == 403, route
                assert "This page had expired" in got.text, route
    assert client.post("/t/ours/desk/clock/", {"minutes": 5, **token}).status_code == 302


def test_a_browser_never_names_a_link_as_its_referrer(transactional_db, server, open_page, scene):
    page, requests = open_page("tablet"), []
    page.on("request", lambda request: requests.append(request))
    page.goto(f"{server.url}/r/{scene.link.secret}/")
    page.wait_for_selector("body.scripted")
    assert scene.link.secret not in page.url + page.evaluate("document.referrer")
    page.goto(f"{server.url}/invite/{scene.invitation.secret}/")

    assert {request.headers.get("referer") for request in requests} - {None, ""} == {
        f"{server.url}/"
    }


def test_a_secret_address_is_not_kept_by_caches(client, scene):
    for path in (f"/r/{scene.link.secret}/", f"/invite/{scene.invitation.secret}/"):
        assert "no-store" in client.get(path)["Cache-Control"]


def test_the_set_up_page_has_no_inline_code_and_is_not_kept(client, db):
    got = client.get(organizers.setup_path())
    assert (got.status_code, InlineCode(got.text).found) == (200, [])
    assert "no-store" in got["Cache-Control"]
