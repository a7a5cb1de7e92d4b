"""How long a referee waits to save while the organizer does something large in the same event."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from itertools import cycle
from pathlib import Path

from django.test import Client as DjangoClient

from scorekeeper.models import Tournament
from scorekeeper.queries.roster import Entrant, Person
from scorekeeper.services.accounts.links import board_links
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.simulation import SIMULATOR

from .client import Client, Reply
from .events import pools_event
from .figures import ms, report
from .processes import ROOT, serving
from .tablets import FORMAT, Referee

# Eight complete pools of 45, at four rounds a game, make 31,680 rows.
TEAMS, POOL_SIZE = 360, 45
LARGE_POOL = 200
SECONDS_BETWEEN_SAVES = 0.2


async def run(folder: Path) -> None:
    scored, large = pools_event(64, pool_size=32), pools_event(LARGE_POOL, LARGE_POOL)
    (late,) = add_entrants(SIMULATOR, large, [Entrant((Person("Late Arrival"),))])
    file = folder / "large-results.csv"
    file.write_text(_results())
    async with serving() as server:
        with closing(_desk(server.port, scored)) as desk:
            path = f"/t/{scored.slug}/import/results/"
            await desk.get(path)

            async def preview() -> None:
                _expect(200, await desk.post(path, text=file.read_text()))

            async def download() -> None:
                _expect(200, await desk.get(f"/t/{scored.slug}/files/archive.json"))

            async def late_entry() -> None:
                path = f"/t/{large.slug}/entrants/{late.pk}/fit-in/"
                await desk.post(path, consent=SIMULATOR.consent)
                if not late.entries.exists():
                    raise RuntimeError("The late entry was refused.")

            jobs = {
                "a preview of 31,680 rows": preview,
                "their import, by command": lambda: _import(file, scored),
                "that event's archive download": download,
            }
            referees = await _referees(server.port, scored, range(1, 17))
            for name, job in jobs.items():
                await _measure(name, job, referees)
            for referee in referees:
                await referee.leave()
            # Each has begun a match, which therefore stays where it is.
            at_the_pool = await _referees(server.port, large, range(1, 41))
            for referee in at_the_pool:
                await referee.save_round()
            name = f"a late entry into a pool of {LARGE_POOL}"
            await _measure(name, late_entry, at_the_pool, most=(FORMAT.rounds - 1) * 40)
            for referee in at_the_pool:
                await referee.leave()


def _results() -> str:
    rows = [
        f"Past,{a // POOL_SIZE},P{a},P{b},{number},{(won := (a + b + number) % 3)},{2 - won},1,0"
        for a in range(TEAMS)
        for b in range(a + 1, (a // POOL_SIZE + 1) * POOL_SIZE)
        for number in range(1, 5)
    ]
    header = "stage,pool,side_a,side_b,round,points_a,points_b,twenties_a,twenties_b"
    return "\n".join([header, *rows])


def _desk(port: int, tournament: Tournament) -> Client:
    """Signed in as the event's owner."""
    assert tournament.owner
    session, desk = DjangoClient(), Client(port)
    session.force_login(tournament.owner, "django.contrib.auth.backends.ModelBackend")
    desk.cookies |= {name: cookie.value for name, cookie in session.cookies.items()}
    return desk


async def _referees(port: int, tournament: Tournament, boards: range) -> list[Referee]:
    referees = [Referee(port, link) for link in board_links(SIMULATOR, tournament, boards)]
    for referee in referees:
        await referee.sign_in()
    return referees


async def _import(file: Path, tournament: Tournament) -> None:
    command = [
        str(ROOT / "manage.py"),
        "import_results",
        str(file),
        "--tournament",
        tournament.slug,
    ]
    process = await asyncio.create_subprocess_exec(
        sys.executable, *command, stdout=asyncio.subprocess.DEVNULL, stderr=asyncio.subprocess.PIPE
    )
    _nothing, said = await process.communicate()
    if process.returncode:
        raise RuntimeError(f"The import failed: {said.decode()}")


def _expect(status: int, reply: Reply) -> None:
    if reply.status != status:
        raise RuntimeError(f"The organizer was answered with {reply.status}.")


async def _measure(
    name: str, job: Callable[[], Awaitable[None]], referees: list[Referee], most: int = 1500
) -> None:
    """A save that fails ends the benchmark, and so does a job that outlasts the `most` saves."""
    running = asyncio.ensure_future(job())
    waits: list[float] = []
    for referee in cycle(referees):
        if running.done():
            break
        if len(waits) == most:
            raise RuntimeError(f"The referees ran out of rounds during {name}.")
        # With any confirming of the match before, which waits for the same lock.
        began = time.perf_counter()
        await referee.save_round()
        waits.append(time.perf_counter() - began)
        await asyncio.sleep(SECONDS_BETWEEN_SAVES)
    await running
    report(f"Longest save during {name}", f"{ms(max(waits))} (of {len(waits)})")
