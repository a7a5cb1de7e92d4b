"""This checkout against the first release, by turns, since a machine's speed comes and goes."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median

from .figures import ms, report
from .processes import ROOT

FIRST_RELEASE = "915e4dd"
TURNS = 3


async def run(folder: Path) -> None:
    old = folder / FIRST_RELEASE
    git = ["git", "-C", str(ROOT), "archive", "--output", f"{old}.zip", FIRST_RELEASE]
    if not shutil.which("git") or subprocess.run(git).returncode:
        report("Not measured", f"it needs git, and a clone that has {FIRST_RELEASE}")
        return
    shutil.unpack_archive(f"{old}.zip", old)
    for name in ("client", "probe", "tablets"):
        shutil.copy(ROOT / "benchmarks" / f"{name}.py", old / "benchmarks")
    turns = [(_probe(old), _probe(ROOT)) for _turn in range(TURNS)]
    for name in turns[0][0]:
        then, now = (median(turn[which][name] for turn in turns) for which in (0, 1))
        each = ", ".join(f"{new[name] / first[name]:.2f}" for first, new in turns)
        report(name, f"{ms(now)} against {ms(then)}: {now / then:.2f} (by turn: {each})")


def _probe(checkout: Path) -> dict[str, float]:
    command = [sys.executable, "-m", "benchmarks.probe"]
    figures: dict[str, float] = json.loads(subprocess.check_output(command, cwd=checkout))
    return figures
