"""256 players on 128 boards, a referee at each, and thousands watching the standings."""

import asyncio
import time
from pathlib import Path
from statistics import median

from scorekeeper.models import Tournament
from scorekeeper.services.accounts.links import board_links
from scorekeeper.services.simulation import SIMULATOR

from .client import Client
from .crowd import Sightings, watching
from .events import log_entries, pools_event
from .figures import ms, report, spread
from .processes import Server, serving
from .tablets import Referee, Save

BOARDS = 128
SAVES_A_SECOND = 10
ISOLATED_UPDATES = 15
QUIET_SECONDS = 1.5


async def run(viewers: int, seconds: int, folder: Path) -> None:
    tournament = pools_event(2 * BOARDS, pool_size=16, slots_played=2)
    links = board_links(SIMULATOR, tournament, range(1, BOARDS + 1))
    stream = f"/t/{tournament.slug}/live"
    async with serving() as server:
        referees = [Referee(server.port, link) for link in links]
        await asyncio.gather(*(referee.sign_in() for referee in referees))
        with watching(server.port, [stream]):
            await asyncio.gather(*(referee.save_round() for referee in referees))
            await asyncio.sleep(QUIET_SECONDS)
            before = server.kilobytes
            _report_use("with one viewer", server)
        with watching(server.port, [stream] * viewers) as seen:
            isolated = [await _after_a_pause(r) for r in referees[:ISOLATED_UPDATES]]
            await asyncio.sleep(QUIET_SECONDS)
            report("Memory per viewer", f"{(server.kilobytes - before) / viewers:.1f} KB")
            tablets = [f"{stream}?screen=table:b{board}" for board in range(1, BOARDS + 1)]
            with watching(server.port, tablets):
                steady = await steady_play(referees, seconds)
                began = time.time()
                burst = await asyncio.gather(*(referee.save_round() for referee in referees))
                burst_seconds = time.time() - began
                await _after_a_pause(referees[0])
                await asyncio.sleep(QUIET_SECONDS)
                _report_use(f"with {viewers} viewers", server)
        for referee in referees:
            await referee.leave()

    report("A save, in steady play", spread([save.reply.seconds for save in steady]))
    report("From a save to the last viewer, in steady play", _to_last(tournament, steady, seen))
    report(f"All {BOARDS} saving at the horn", f"done in {ms(burst_seconds)}, no error")
    report("From a save to the last viewer, at the horn", _to_last(tournament, burst, seen))
    report("Streams dropped", str(seen.dropped))
    entries = log_entries(tournament, isolated)
    ours = median(seen.reached_everyone(entry.version) - entry.at.timestamp() for entry in entries)
    floor = await _floor(viewers, [entry.version for entry in entries], seen, folder / "frames")
    report(
        "One isolated update, from publishing to the last viewer",
        f"median {ms(ours)}, floor {ms(floor)}: {ours / floor:.2f} times",
    )


def _report_use(when: str, server: Server) -> None:
    use = f"{server.threads} threads, {server.database_connections} database connections"
    report(f"In use {when}", use)


async def _after_a_pause(referee: Referee) -> Save:
    await asyncio.sleep(QUIET_SECONDS)
    return await referee.save_round()


async def steady_play(referees: list[Referee], seconds: int) -> list[Save]:
    """Saves go on time, whether or not earlier ones have been answered, and hop between pools."""

    async def save(index: int) -> Save:
        await asyncio.sleep(index / SAVES_A_SECOND)
        return await referees[index * 37 % BOARDS].save_round()

    return await asyncio.gather(*map(save, range(seconds * SAVES_A_SECOND)))


def _to_last(tournament: Tournament, saves: list[Save], seen: Sightings) -> str:
    pairs = zip(saves, log_entries(tournament, saves), strict=True)
    return spread([seen.reached_everyone(e.version) - save.reply.sent_at for save, e in pairs])


async def _floor(viewers: int, versions: list[int], seen: Sightings, folder: Path) -> float:
    folder.mkdir()
    for version in (min(seen.frames), *versions):
        (folder / f"{version:012}").write_bytes(seen.frames[version])
    published = []
    async with serving("-m", "benchmarks.floor", str(folder)) as server:
        client = Client(server.port)
        with watching(server.port, ["/"] * viewers) as floor:
            for _version in versions:
                await asyncio.sleep(QUIET_SECONDS)
                published.append(float((await client.post("/")).body))
            await asyncio.sleep(QUIET_SECONDS)
        client.close()
    return median(floor.reached_everyone(v) - at for v, at in zip(versions, published, strict=True))
