"""Swiss pairing through a whole event with random results, and the draw of rotating partners."""

import time
from functools import partial
from random import Random

from scorekeeper.draws.pairing import Pairing
from scorekeeper.draws.rotating import rotating_partners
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


async def rotating() -> None:
    begun = [match for match in rotating_partners(range(64), seed=1) if match.slot <= 5]
    draws = {
        "Rotating partners for 64, until all have partnered all": partial(
            rotating_partners, range(64)
        ),
        "The same, the strong with the weak": partial(
            rotating_partners, range(64), strong_with_weak=True
        ),
        "The same on one board": partial(rotating_partners, range(64), boards=1),
        "The rest again, when one leaves after five slots": partial(
            rotating_partners, range(63), begun=begun
        ),
    }
    for label, draw in draws.items():
        seconds = []
        for seed in range(5):
            began = time.perf_counter()
            draw(seed)
            seconds.append(time.perf_counter() - began)
        report(f"{label}, the slowest of 5", ms(max(seconds)))
