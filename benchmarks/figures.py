import math
from collections.abc import Sequence
from statistics import median


def report(measure: str, figure: str) -> None:
    print(f"  {measure:<58} {figure}", flush=True)


def spread(seconds: Sequence[float]) -> str:
    slowest_percent = sorted(seconds)[math.ceil(0.99 * len(seconds)) - 1]
    return f"median {ms(median(seconds))}, p99 {ms(slowest_percent)} (of {len(seconds)})"


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"
