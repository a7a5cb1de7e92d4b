"""Single requests on a quiet server: pages, saves and imports, at two sizes of event."""

import io
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import median

from django.core.management import call_command
from django.db.models import F

from scorekeeper.models import Pool, Tournament
from scorekeeper.models.fields import new_stamp
from scorekeeper.services.accounts.links import board_links
from scorekeeper.services.simulation import SIMULATOR

from .client import Client
from .events import pools_event
from .figures import ms, report, spread
from .processes import serving
from .tablets import Referee

PAST_EVENTS = 200


def _empty_every_cache(tournament: Tournament) -> None:
    """Each row will be read, ranked and rendered again."""
    Tournament.objects.filter(pk=tournament.pk).update(stamp=new_stamp())


def _outdate_one_pool(tournament: Tournament) -> None:
    """As a save does."""
    first = Pool.objects.filter(stage__tournament=tournament)[0]
    Pool.objects.filter(pk=first.pk).update(stamp=new_stamp())
    Tournament.objects.filter(pk=tournament.pk).update(version=F("version") + 1)


async def _page_seconds(
    port: int, tournament: Tournament, before_each: Callable[[Tournament], None] | None
) -> list[float]:
    seconds = []
    with closing(Client(port)) as client:
        for _request in range(105):
            if before_each:
                before_each(tournament)
            reply = await client.get(f"/t/{tournament.slug}/")
            if reply.status != 200:
                raise RuntimeError(f"The page was answered with {reply.status}.")
            seconds.append(reply.seconds)
    return seconds[5:]


async def standings_page() -> None:
    tournament = pools_event(88, pool_size=11, slots_played=6)
    cases = {
        "not cached": _empty_every_cache,
        "one pool changed": _outdate_one_pool,
        "cached": None,
    }
    async with serving() as server:
        for name, before_each in cases.items():
            seconds = await _page_seconds(server.port, tournament, before_each)
            report(f"Standings of 88 teams, {name}", spread(seconds))


def _import_seconds(folder: Path, slug: str, teams: int) -> float:
    """Complete pools of eight, four rounds a game."""
    rows = [
        f"{a // 8},P{a},P{b},{number},{(points := (a + b + number) % 3)},{2 - points},1,0"
        for a in range(teams)
        for b in range(a + 1, a // 8 * 8 + 8)
        for number in range(1, 5)
    ]
    file = folder / "results.csv"
    header = "pool,side_a,side_b,round,points_a,points_b,twenties_a,twenties_b"
    file.write_text("\n".join([header, *rows]))
    began = time.perf_counter()
    call_command("import_results", str(file), tournament=slug, stdout=io.StringIO())
    return time.perf_counter() - began


async def _at_size(folder: Path, teams: int) -> dict[str, float]:
    tournament = pools_event(teams, pool_size=8, slots_played=2)
    links = board_links(SIMULATOR, tournament, range(1, 21))
    figures = {"Importing its results": _import_seconds(folder, f"imported-{teams}", teams)}
    async with serving() as server:
        saves = []
        for referee in (Referee(server.port, link) for link in links):
            await referee.sign_in()
            saves += [(await referee.save_round()).reply.seconds for _round in range(4)]
            await referee.leave()
        figures["A save"] = median(saves)
        pages = await _page_seconds(server.port, tournament, _empty_every_cache)
        figures["Standings, not cached"] = median(pages)
        report(f"The server's memory with {teams} teams", f"{server.kilobytes / 1024:.0f} MB")
    return figures


async def ten_times_the_size(folder: Path) -> None:
    _import_seconds(folder, "warming-up", 8)
    usual = await _at_size(folder, 64)
    for number in range(PAST_EVENTS):
        _import_seconds(folder, f"past-{number}", 64)
    large = await _at_size(folder, 640)
    for name, seconds in usual.items():
        ratio = large[name] / seconds
        report(
            f"{name}: 64 teams, then 640", f"{ms(seconds)}, {ms(large[name])}: {ratio:.1f} times"
        )


async def later_start() -> None:
    seconds = []
    for _start in range(5):
        began = time.perf_counter()
        async with serving("run.py") as server:
            with closing(Client(server.port)) as client:
                await client.get("/")
            seconds.append(time.perf_counter() - began)
    report("From `run.py` to the first page", spread(seconds))
