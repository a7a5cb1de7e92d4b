"""Whatever is in an address, a form or a body, the answer is never a fault of the server."""

import re
from html.parser import HTMLParser
from urllib.parse import quote, urlencode, urljoin

import pytest

from scorekeeper.server.bodies import MEGABYTE, largest_body
from tests.events import make_event, result, stage

from .routes import body_for, django_routes, thin_routes

HUGE = "9" * 30
ODD_TEXTS = ("a\0b", HUGE, "999999999", "-1", "NaN", "²", "9" * 5000)
ODD_JSON = (
    *ODD_TEXTS,
    "\ud800",
    10**30,
    2**63 - 1,
    9999,
    -1,
    float("nan"),
    float("inf"),
    None,
    [[]],
)
QUERY_NAMES = "q name page own board slot seed swaps next correct mode by missing day of from"
COMMANDS = {
    "round": {"mode": "totals", "total_a": 5, "twenties_a": 0, "starter": 0, "number": 2},
    "correct": {"mode": "board", "discs_a": "[[1, 99]]", "number": 1, "starter": 0},
    "swap": {"number": 1},
    "shot": {"moved": '{"2": [1, 99]}', "touched": "[]", "starter": 0},
    "incident": {"seat": 0, "breach": "left-chair", "penalty": "warning"},
    "walkover": {"winner": "a"},
    "arrange": {"light_side": "a", "first_seat": 0},
    "dispute": {"reason": "No", "command_id": "c", "version": 0, "consent": "", "do": "dispute"},
}


@pytest.fixture
def faults(client, owner):
    """faults(method, path, body) lists the cause, if the answer to the owner is a 5xx."""
    client.raise_request_exception = False

    def ask(method, path, body=None, about=""):
        got = owner.ask(client, method, path, body)
        cause = repr(got.exc_info[1])[:150] if got.exc_info else ""
        return [f"{method} {path[:80]} {about[:60]}: {cause}"] if got.status_code >= 500 else []

    return ask


def with_one_odd(value, odd_values):
    """Copies of a body, each with one field replaced, and a note of which."""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        deeper = with_one_odd(inner, odd_values) if isinstance(inner, dict | list) else ()
        for odd, note in (*((each, repr(each)) for each in odd_values), *deeper):
            copy = value.copy()
            copy[key] = odd
            yield copy, f"{key}={note}"


class Forms(HTMLParser):
    """Each POST form's action and fields, filled in just enough to be accepted."""

    def __init__(self, html):
        super().__init__()
        self.found, self._fields, self._select = [], {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        name, value = given.get("name"), given.get("value") or ""
        if tag == "form":
            self._fields = {}
            if given.get("method") == "post":
                self.found.append((given.get("action", ""), self._fields))
        elif "formaction" in given:
            self.found.append((given["formaction"], self._fields))
        elif tag == "select":
            self._select = name
        elif tag == "option" and ("selected" in given or self._select not in self._fields):
            self._fields[self._select] = value
        elif name and tag in ("input", "textarea", "button") and name != "csrfmiddlewaretoken":
            if given.get("type") == "radio" and "checked" in given:
                self._fields[name] = value
            self._fields.setdefault(name, value or ("1" if "required" in given else ""))


@pytest.mark.exhaustive(on="postgresql")
def test_odd_addresses(transactional_db, server, scene, owner, faults):
    found = []
    for route in django_routes():
        for name in route.parameters:
            odd = (
                ("a\0b", "x" * 5000)
                if name in ("slug", "secret", "meeting", "address")
                else (0, 2**31, HUGE)
            )
            for value in odd:
                path = route.path(scene, **{name: quote(str(value))})
                found += faults("GET", path)
                found += faults(
                    "PUT" if "correct" in route.name else "POST", path, body_for(route, scene)
                )
        for value in ODD_TEXTS if route.name != "files:backup" else ():
            query = urlencode(dict.fromkeys(QUERY_NAMES.split(), value))
            found += faults("GET", f"{route.path(scene)}?{query}")
    for route in thin_routes():
        for value in ODD_TEXTS if route.pattern.endswith("poll=") else ():
            screen = f"{route.name.partition(':')[2]}:{quote(value)}"
            path = f"{route.pattern[:3]}ours/live?screen={screen}&poll="
            if server.request(path, headers=owner.cookie).status >= 500:
                found.append(path[:80])
    assert not found, "\n".join(found)


def test_odd_cookies_and_headers(transactional_db, server, actor):
    make_event(actor, slug="ours", is_private=True)
    for value in ("\xff\xfe", "9" * 5000, '"a\\000bcdefghij"', "NaN;q=NaN"):
        cookies = (
            f"{name}={value}" for name in ("sessionid", "csrftoken", "django_language", "messages")
        )
        names = ("Accept-Language", "Accept", "Referer", "Origin", "User-Agent", "HX-Current-URL")
        headers = {**dict.fromkeys(names, value), "Cookie": "; ".join(cookies)}
        for path in ("/", "/sign-in/", "/t/ours/", "/t/ours/live", "/api/v1/tournaments"):
            for method in ("GET", "POST"):
                got = server.request(
                    path, method, None, {**headers, "Authorization": f"Bearer {value}"}
                )
                assert got.status < 500, (method, path, value[:20])


def test_odd_api_bodies(scene, faults):
    found = []
    for route in django_routes():
        if route.is_api and route.name not in ("api:list_tournaments", "api:list_meetings"):
            method = "PUT" if route.name == "api:correct_round" else "POST"
            for body, note in with_one_odd(body_for(route, scene), ODD_JSON):
                found += faults(method, route.path(scene), body, note)
    assert not found, "\n".join(found)


@pytest.mark.exhaustive(on="postgresql")
def test_odd_commands_from_a_tablet(scene, faults):
    found, path = [], f"/t/ours/score/{scene.match.pk}/"
    odd_values = (*ODD_TEXTS, "[[NaN, 1e999]]", '{"2": [1, NaN]}', f"[{'9' * 5000}]")
    for action, fields in COMMANDS.items():
        head = {"do": action, "command_id": "odd", "version": scene.match.version}
        for body, note in with_one_odd(fields, odd_values):
            found += faults("POST", path, head | body, f"{action} {note}")
    assert not found, "\n".join(found)


@pytest.mark.exhaustive(on="postgresql")
@pytest.mark.timeout(900)  # It sends thousands of forms, and shares the machine with other tests.
def test_odd_fields_in_every_form(client, scene, actor, owner, faults):
    make_event(actor, slug="undrawn", drawn=False)
    tied = make_event(actor, 2, stage(), stage("single_elimination"), slug="tied")
    result(actor, tied, "P1", "P2", (4, 4))
    pages = [route.path(scene) for route in django_routes() if not route.is_api]
    pages = [page for page in pages if page != "/backup/" and "/score/" not in page]
    pages += ["/t/undrawn/desk/draw/?seed=1", "/t/tied/desk/ties/"]

    found, tried = [], set()
    for page in pages:
        html = owner.ask(client, "GET", page).content.decode(errors="replace")
        for action, fields in Forms(html).found:
            path = urljoin(page, action).partition("#")[0]
            for name in fields:
                # Rows of one table are alike, and so are the formats of a stage.
                kind = re.sub(r"\d+|(semi)?final_", "", f"{path} {name}")
                if kind not in tried:
                    tried.add(kind)
                    for odd in ODD_TEXTS:
                        found += faults("POST", path, fields | {name: odd}, f"{name}={odd!r}")
    assert len(tried) > 100
    assert not found, "\n".join(found)


@pytest.mark.parametrize("slug", ["ours", "import", "important-open", "archive"])
def test_only_the_upload_pages_take_a_large_body_whatever_an_event_is_called(scene, slug):
    large = {r.name for r in django_routes() if largest_body(r.path(scene, slug=slug)) > MEGABYTE}
    assert large == {
        "files:entrants",
        "files:results",
        "files:places",
        "api:mirror_update",
        "files:open-archive",
        "api:count_photo",
        "referee:count",
    }
