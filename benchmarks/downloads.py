"""How long referees and organizers wait while anonymous visitors fetch heavy things.

It uses only HTTP and management commands, so it can measure any release.
"""

import asyncio
import json
import re
import secrets
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from itertools import combinations
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from .figures import ms, report
from .processes import ROOT, serving

SLUG = "downloads"
VISITORS = 6
POOLS, POOL_SIZE, ROUNDS = 120, 12, 4  # 31,680 rounds
UNPLAYED_POOLS = 4
HEAVY = {
    "results.xlsx": f"/t/{SLUG}/export/results.xlsx",
    "the cross-tables": f"/t/{SLUG}/cross-tables/",
    "the API's matches": f"/api/v1/tournaments/{SLUG}/matches",
}
_SET_PASSWORD = """
from scorekeeper.models import Organizer
first = Organizer.objects.order_by("pk").first()
first.set_password({!r})
first.save()
print(first.username)
"""


class Browser:
    """Keeps cookies, follows redirects, and raises on a refusal."""

    def __init__(self, port: int) -> None:
        self._address = f"http://127.0.0.1:{port}"
        self._cookies = HTTPCookieProcessor()
        self._opener = build_opener(ProxyHandler({}), self._cookies)

    def fetch(self, path: str, body: bytes | None = None, token: str = "") -> bytes:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        with self._opener.open(Request(self._address + path, body, headers), timeout=300) as reply:
            return bytes(reply.read())

    def submit(self, path: str, **fields: str) -> str:
        self.fetch(path)
        csrf = next(each.value for each in self._cookies.cookiejar if each.name == "csrftoken")
        body = urlencode({**fields, "csrfmiddlewaretoken": csrf}).encode()
        return self.fetch(path, body).decode()


async def run(folder: Path, checkout: Path = ROOT) -> None:
    """`checkout` holds the release to measure. The environment names its database."""
    manage = str(checkout / "manage.py")

    def command(*arguments: str) -> str:
        done = subprocess.run([sys.executable, manage, *arguments], capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(done.stderr)
        return done.stdout.splitlines()[-1]

    file, password = folder / "downloads.csv", secrets.token_hex()
    file.write_text("\n".join(_results()))
    command("import_results", str(file), "--tournament", SLUG)
    token, username = command("api_token"), command("shell", "-c", _SET_PASSWORD.format(password))
    async with serving(manage, "serve") as server:
        await asyncio.to_thread(_measure, server.port, token, username, password)


def _results() -> Iterator[str]:
    yield "pool,side_a,side_b,round,points_a,points_b,twenties_a,twenties_b,outcome"
    for pool in range(POOLS + UNPLAYED_POOLS):
        for a, b in combinations(range(pool * POOL_SIZE, (pool + 1) * POOL_SIZE), 2):
            if pool >= POOLS:
                yield f"{pool},P{a},P{b},,,,,,unplayed"
                continue
            for number in range(1, ROUNDS + 1):
                points = (a + b + number) % 3
                yield f"{pool},P{a},P{b},{number},{points},{2 - points},1,0,"


def _measure(port: int, token: str, username: str, password: str) -> None:
    organizer, referee, anyone = Browser(port), Browser(port), Browser(port)
    organizer.submit("/sign-in/", username=username, password=password)
    referee.submit(re.findall(r"/r/[\w-]+/", organizer.submit(f"/t/{SLUG}/desk/links/"))[0])
    matches = json.loads(anyone.fetch(HEAVY["the API's matches"]))["matches"]
    shown, *to_score = [match for match in matches if match["state"] == "ready"]
    saves = _saves(anyone, token, to_score)
    probes: dict[str, Callable[[], object]] = {
        "a referee's page": partial(referee.fetch, f"/t/{SLUG}/score/{shown['id']}/"),
        "the desk": partial(organizer.fetch, f"/t/{SLUG}/desk/"),
        "a save": partial(next, saves),
        "/healthz": partial(anyone.fetch, "/healthz"),
    }
    for probe in probes.values():
        probe()
    _report_waits("A quiet server", probes, partial(time.sleep, 3))
    for name, path in HEAVY.items():
        _report_waits(f"{VISITORS} visitors fetch {name}", probes, partial(anyone.fetch, path))


def _saves(browser: Browser, token: str, matches: list[dict[str, int]]) -> Iterator[None]:
    """Each step saves a round in the large event, so its version changes all the time."""
    entry = {"twenties": 0, "points": 1}
    for match in matches:
        for _round in range(ROUNDS):
            body = {"command_id": secrets.token_hex(), "version": match["version"]}
            content = json.dumps({**body, "a": entry, "b": entry}).encode()
            answer = browser.fetch(f"/api/v1/matches/{match['id']}/rounds", content, token)
            match["version"] = json.loads(answer)["version"]
            yield


def _report_waits(
    title: str, probes: dict[str, Callable[[], object]], visit: Callable[[], object]
) -> None:
    began = time.perf_counter()
    with ThreadPoolExecutor(VISITORS + len(probes)) as threads:
        visits = [threads.submit(visit) for _visitor in range(VISITORS)]
        waits = {name: threads.submit(_longest, probe, visits) for name, probe in probes.items()}
        for each in visits:
            each.result()
        report(title, f"{time.perf_counter() - began:.1f} s in all")
        for name, longest in waits.items():
            report(f"  The longest wait for {name}", ms(longest.result()))


def _longest(probe: Callable[[], object], visits: list[Future[object]]) -> float:
    """Tries it twice a second, until the visits are over."""
    seconds = []
    time.sleep(0.05)  # The visitors go first.
    while True:
        began = time.perf_counter()
        probe()
        seconds.append(time.perf_counter() - began)
        if not wait(visits, timeout=0.5).not_done:
            return max(seconds)
