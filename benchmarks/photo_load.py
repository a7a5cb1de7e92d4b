"""How long a photo takes from end to end, and what a flood of them does to other boards' saves."""

import asyncio
from collections import Counter
from itertools import cycle, islice
from statistics import median

from scorekeeper.server.lanes import MOST_AT_ONCE
from scorekeeper.services.accounts.links import board_links
from scorekeeper.services.simulation import SIMULATOR

from .boards import render
from .client import Client
from .events import pools_event
from .figures import ms, report, spread
from .processes import serving
from .tablets import Referee

TEAMS, POOL_SIZE = 64, 16
PHOTOS_ALONE = 10
TURNS, SAVES_IN_A_TURN, SAVES_A_SECOND = 3, 100, 10
# More than the queue takes. One who is refused sends again after this many seconds.
SENDERS, PAUSE = 3 * MOST_AT_ONCE["photos"], 1
DISCS = [(x, y, x * y > 0) for x in (-150, -50, 50, 150) for y in (-170, -45, 45, 170)]


async def run() -> None:
    tournament, picture = pools_event(TEAMS, POOL_SIZE), render(DISCS)
    own, *others = board_links(SIMULATOR, tournament, range(1, TEAMS // 2 + 1))
    match = tournament.matches.filter(board=own.boards[0])[0]
    route = f"/api/v1/matches/{match.pk}/photo"
    async with serving() as server:
        referees = [Referee(server.port, link) for link in others]
        for referee in referees:
            await referee.sign_in()
        senders = [Client(server.port) for _sender in range(SENDERS)]
        alone = [await senders[0].upload(route, picture, own.secret) for _ in range(PHOTOS_ALONE)]
        if failed := [reply for reply in alone if reply.status != 200]:
            raise RuntimeError(f"A photo was answered with {failed[0].status}.")
        report(f"A photo of {len(picture) // 1000} KB, alone", spread([r.seconds for r in alone]))

        quiet: list[float] = []
        flooded: list[float] = []
        statuses, waits = Counter[int](), list[float]()
        is_over = asyncio.Event()

        async def flood(sender: Client) -> None:
            while not is_over.is_set():
                reply = await sender.upload(route, picture, own.secret)
                statuses[reply.status] += 1
                if reply.status == 200:
                    waits.append(reply.seconds)
                else:
                    sender.close()
                    await asyncio.sleep(PAUSE)

        # By turns, since the machine's speed is uneven.
        for _turn in range(TURNS):
            quiet += await _saves(referees)
            is_over.clear()
            floods = [asyncio.create_task(flood(sender)) for sender in senders]
            flooded += await _saves(referees)
            is_over.set()
            await asyncio.gather(*floods)
        for sender in senders:
            sender.close()
        for referee in referees:
            await referee.leave()

    report("A save, with no photos", spread(quiet))
    report(f"A save, while {SENDERS} tablets send photos", spread(flooded))
    report("  The ratio of the medians", f"{median(flooded) / median(quiet):.2f}")
    report("  Photos counted, and refused", f"{len(waits)}, {statuses.total() - len(waits)}")
    report("  The longest wait for a count", ms(max(waits)))


async def _saves(referees: list[Referee]) -> list[float]:
    saves = []
    for referee in islice(cycle(referees), SAVES_IN_A_TURN):
        saves.append(asyncio.create_task(referee.save_round()))
        await asyncio.sleep(1 / SAVES_A_SECOND)
    return [save.reply.seconds for save in await asyncio.gather(*saves)]
