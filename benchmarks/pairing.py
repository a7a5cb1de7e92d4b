"""Swiss pairing, through a whole event with random results."""

import time
from random import Random

from scorekeeper.draws.pairing import Pairing
from scorekeeper.draws.swiss import swiss_slot

from .figures import ms, report


async def swiss() -> None:
    for size, slots in ((256, 8), (1024, 10)):
        rng, points = Random(size), dict.fromkeys(range(size), 0)
        history: list[Pairing] = []
        seconds = []
        for slot in range(1, slots + 1):
            ranked = sorted(points, key=lambda team: -points[team])
            began = time.perf_counter()
            pairings = swiss_slot(slot, ranked, points, history, {}, slot).pairings
            seconds.append(time.perf_counter() - began)
            history += pairings
            for pairing in pairings:
                taken = rng.randint(0, 8)
                points[pairing.a] += taken
                points[pairing.b] += 8 - taken
        report(f"Pairing {size} teams, the slowest of {slots} slots", ms(max(seconds)))
