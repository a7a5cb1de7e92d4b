"""Pages in a real Chromium, which fail their test on a script error, a breach of the content
security policy, or a request to any host but the server."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.test import Client

from .servers import HALL_HOST
from .skips import missing
from .waiting import wait_until

SIZES = {
    "tablet": (1024, 768),
    "tablet-portrait": (768, 1024),
    "phone": (360, 740),
    "laptop": (1366, 768),
    "projector": (1920, 1080),
}
PATIENCE_MS = 20_000

_TOUCH = {"tablet", "tablet-portrait", "phone"}
_OUR_HOSTS = {HALL_HOST, "127.0.0.1", "localhost"}
_ARGUMENTS = [
    # No other name resolves, so nothing that a page asks for can leave this machine.
    f"--host-resolver-rules=MAP {HALL_HOST} 127.0.0.1, MAP localhost 127.0.0.1, "
    "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
]
_REPORT_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) => console.error(
  `CSP violation: ${event.violatedDirective} ${event.blockedURI} ${event.sourceFile}`
));
"""


@pytest.fixture(scope="session")
def chromium():
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        missing("Playwright is not installed")
    expect.set_options(timeout=PATIENCE_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django would take for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        # The whole browser draws its own toolbar for each context, even with no screen.
        names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
        path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(path).exists():
            missing("Chromium is not on PATH, and Playwright has none of its own")
        browser = playwright.chromium.launch(executable_path=path, args=_ARGUMENTS)
        yield browser
        browser.close()


def session_cookie(organizer):
    """The value of the session cookie of a browser in which the organizer has signed in."""
    client = Client()
    client.force_login(organizer, backend="django.contrib.auth.backends.ModelBackend")
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def close_page(page):
    """Chromium drops a close that comes in the middle of a navigation, and `page.close()` or
    `context.close()` then waits for ever. `run_before_unload` does not wait, so it can be repeated.
    """
    from playwright.sync_api import Error

    def has_closed():
        with suppress(Error), page.expect_event("close", timeout=500):
            page.close(run_before_unload=True)
        return page.is_closed()

    wait_until(has_closed, "the page to close")


@pytest.fixture
def open_page(chromium):
    """open_page(size, as_organizer=None, **context_options) gives a page in a new browser context.

    `page.problems` lists what will fail the test; one that provokes a problem may clear it.
    """
    contexts, problems = [], []

    def check_console(message):
        if message.text.startswith("CSP violation"):
            problems.append(message.text)

    def check_request(request):
        address = urlsplit(request.url)
        if address.scheme in {"http", "https"} and address.hostname not in _OUR_HOSTS:
            problems.append(f"Request to another host: {request.url}")

    def open_one(size="laptop", *, as_organizer=None, **context_options):
        width, height = SIZES[size]
        defaults = {
            "viewport": {"width": width, "height": height},
            "has_touch": size in _TOUCH,
            "locale": "en-GB",
        }
        context = chromium.new_context(**defaults | context_options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(_REPORT_VIOLATIONS)
        context.on("console", check_console)
        context.on("request", check_request)
        context.on(
            "weberror", lambda failure: problems.append(f"Page error: {failure.error.stack}")
        )
        if as_organizer:
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session_cookie(as_organizer)}
            context.add_cookies([{**cookie, "url": f"http://{host}/"} for host in _OUR_HOSTS])
        page = context.new_page()
        page.problems = problems
        return page

    yield open_one
    for context in contexts:
        for page in context.pages:
            close_page(page)
        context.close()
    assert not problems, os.linesep.join(problems)
