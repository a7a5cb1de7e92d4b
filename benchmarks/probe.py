"""Prints, as JSON, the figures that `ratios` compares.

It is also copied into a checkout of the first release, so it uses only what that has too.
"""

import asyncio
import json
import os
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import django

from .client import Client
from .crowd import watching
from .database import throw_away_database

BOARDS = 128
VIEWERS = 5000


def _processor_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def _saves() -> dict[str, float]:
    from scorekeeper.models import ScoringLink

    from .events import pools_event
    from .processes import serving
    from .tablets import FORMAT, Referee

    tournament = pools_event(2 * BOARDS, pool_size=16, slots_played=1)
    links = [ScoringLink(tournament=tournament, boards=[n]) for n in range(1, BOARDS + 1)]
    ScoringLink.objects.bulk_create(links)
    stream = f"/t/{tournament.slug}/live"
    async with serving() as server:
        referees = [Referee(server.port, link) for link in links]
        await asyncio.gather(*(referee.sign_in() for referee in referees))
        spent = 0.0
        for referee in referees[:48]:
            before = _processor_seconds(server.pid)
            for _round in range(FORMAT.rounds):
                await referee.save_round()
            spent += _processor_seconds(server.pid) - before
            await referee.go_on()
        # So that the horn finds the boards at each of the four rounds.
        for index, referee in enumerate(referees):
            for _round in range(index % FORMAT.rounds):
                await referee.save_round()
        tablets = [f"{stream}?screen=table:b{board}" for board in range(1, BOARDS + 1)]
        with watching(server.port, [stream] * VIEWERS + tablets):
            await asyncio.sleep(1.5)
            began = time.perf_counter()
            await asyncio.gather(*(referee.save_round() for referee in referees))
            horn = time.perf_counter() - began
        await asyncio.gather(*(referee.leave() for referee in referees))
    return {
        "A save's processor time": spent / (48 * FORMAT.rounds),
        f"All {BOARDS} saving at the horn": horn,
    }


async def _standings() -> dict[str, float]:
    from scorekeeper.models import Tournament
    from scorekeeper.models.fields import new_stamp

    from .events import pools_event
    from .processes import serving

    tournament, seconds = pools_event(88, pool_size=11, slots_played=6), []
    async with serving() as server:
        with closing(Client(server.port)) as client:
            for _request in range(105):
                Tournament.objects.filter(pk=tournament.pk).update(stamp=new_stamp())
                reply = await client.get(f"/t/{tournament.slug}/")
                if reply.status != 200:
                    raise RuntimeError(f"The page was answered with {reply.status}.")
                seconds.append(reply.seconds)
    return {"Standings of 88 teams, not cached": median(seconds[5:])}


async def _measure() -> dict[str, float]:
    from django.core.management import call_command
    from django.db import connections

    from scorekeeper.server.pool import close_pool

    call_command("migrate", verbosity=0)
    try:
        return await _saves() | await _standings()
    finally:
        connections.close_all()
        close_pool()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, throw_away_database():
        os.environ["SCOREKEEPER_DATA_DIR"] = folder
        django.setup()
        print(json.dumps(asyncio.run(_measure())))
