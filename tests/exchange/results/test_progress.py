import pytest
from django.test import RequestFactory

from scorekeeper.services.importing import progress
from scorekeeper.web.files.progress import reporting
from tests.events import make_event

RESULTS = "side_a,side_b,round,points_a,points_b\nP1,P2,,6,2\nP3,P4,,8,0"
PATH = "/t/test-open/import/progress/"


@pytest.fixture(autouse=True)
def _every_import_is_long(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "SECONDS_BETWEEN", 0)


def test_a_long_import_tells_its_progress_on_standard_error(run, saved):
    said = run("import_results", saved(RESULTS), "--tournament", "test-open")
    assert {"Reading rows: 50%", "Checking matches: 100%", "Saving…"} < {*said.err.splitlines()}
    assert said.out.startswith("Matches: 2.")


def importing(organizer, tournament):
    request = RequestFactory().post("/")
    request.user = organizer
    return reporting(request, tournament)


def test_progress_is_shown_only_while_the_import_runs(client, actor, organizer):
    client.force_login(organizer, "django.contrib.auth.backends.ModelBackend")
    with importing(organizer, make_event(actor)) as running:
        running.begin("Reading rows", 8)
        running.advance(2)
        assert '<progress value="2" max="8">' in client.get(PATH).text
    assert "<progress" not in client.get(PATH).text
    assert "hx-get" not in client.get(PATH, {"idle": 119}).text


@pytest.mark.django_db(transaction=True)
def test_the_page_shows_progress_until_the_preview_arrives(
    server, open_page, actor, organizer, settings
):
    settings.DATA_DIR = server.data_dir
    tournament = make_event(actor)
    page = open_page("phone", as_organizer=organizer)
    page.goto(f"{server.url}/t/test-open/import/results/")
    held = []
    page.route("**/import/results/", lambda route: held.append(route))
    page.get_by_label("Paste the results").fill(RESULTS)
    # Playwright cannot look at a page that is being left, so the page itself tells what it shows.
    page.evaluate(
        "addEventListener('htmx:afterSettle', () => console.log(document.body.innerText))"
    )
    with importing(organizer, tournament) as running:
        running.begin("Reading rows", 8)
        with page.expect_console_message(lambda said: "Reading rows: 0%" in said.text):
            page.get_by_role("button", name="Preview").click(no_wait_after=True)
    held[0].continue_()
    page.get_by_role("button", name="Save the results").wait_for()
