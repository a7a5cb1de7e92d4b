"""How often a photo is counted right, and how long that takes on one core."""

import time
from statistics import median

import cv2

from scorekeeper.photos.counting import count
from scorekeeper.photos.found import Count
from scorekeeper.rules.board import Point, disc_value
from scorekeeper.rules.refusals import Invalid

from . import boards, real_boards
from .figures import report, spread
from .real_boards import totals

# None of these seeds was looked at while the counting was written. Keep it so.
SEEDS = range(10_000, 10_400)


async def run() -> None:
    cv2.setNumThreads(1)
    _real()
    _made_up()


def _counted(file: bytes, seconds: list[float]) -> Count | None:
    began = time.process_time()
    try:
        return count(file)
    except Invalid:
        return None
    finally:
        seconds.append(time.process_time() - began)


def _real() -> None:
    right = real_boards.right_totals()
    if not right:
        report("Real photos", "not measured: they are missing")
        return
    seconds: list[float] = []
    for tilt, directions in ((0, [0]), (25, [0, 100, 200, 300]), (35, [50, 250])):
        exact = []
        for towards in directions:
            counts = {n: _counted(real_boards.photo(n, tilt, towards), seconds) for n in right}
            exact.append(sum(tuple(sorted(totals(c))) in right[n] for n, c in counts.items() if c))
        report(f"Real photos tilted {tilt}°, the worst direction", f"{min(exact)} of {len(right)}")
    report("Counting a real photo", spread(seconds))


def _made_up() -> None:
    exact = refused = unmarked = extra = 0
    misses: list[float] = []
    seconds: list[float] = []
    for seed in SEEDS:
        discs = boards.scatter(seed)
        counted = _counted(boards.render(discs, seed), seconds)
        if counted is None:
            refused += 1
            continue
        right = totals(counted) == tuple(
            sum(disc_value(Point(x, y)) for x, y, light in discs if light == side)
            for side in (True, False)
        )
        marked = counted.one_colour or any(it.near_a_line or it.doubtful for it in counted.discs)
        exact += right
        unmarked += not right and not marked
        extra += len(counted.discs) > len(discs)
        misses += boards.misses(discs, counted.discs)
    report("Made-up boards, both totals exact", f"{exact} of {len(SEEDS)}")
    report("Refused; with a disc too many; wrong with no mark", f"{refused}; {extra}; {unmarked}")
    report("Discs found within 3 mm", f"{sum(mm <= 3 for mm in misses)} of {len(misses)}")
    report("The median disc is off by", f"{median(misses):.1f} mm")
    report("Counting a made-up photo", spread(seconds))
