"""Runs one of the app's modules as a program with little memory and time, for an untrusted file.

This file is also what the new process starts with, so it imports only the standard library.
"""

import os
import runpy
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

# Saves come first. Any nicer, and a busy machine would never finish a count.
_NICENESS = 5
_ENVIRONMENT = {
    # Rust hangs if memory runs out while it prints a backtrace.
    "RUST_BACKTRACE": "0",
    # Otherwise each library takes a thread on every core, and memory for each thread.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
}


def run_confined(
    module: str,
    *arguments: object,
    given: bytes,
    megabytes: int,
    seconds: int,
    gives_way: bool = False,
) -> subprocess.CompletedProcess[bytes]:
    """`given` is its standard input. Past `seconds` it is killed, and TimeoutExpired is raised.

    One that `gives_way` has a low priority. Not every system can limit memory.
    """
    limits = (megabytes, _NICENESS if gives_way else 0)
    return subprocess.run(
        [sys.executable, "-P", __file__, *map(str, (*limits, module, *arguments))],
        input=given,
        capture_output=True,
        timeout=seconds,
        env=os.environ | _ENVIRONMENT,
        # Windows has this in place of niceness.
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) if gives_way else 0,
    )


def _confine(megabytes: int, niceness: int) -> None:
    if sys.platform != "win32":
        import resource

        os.nice(niceness)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20, megabytes * 2**20))


if __name__ == "__main__":
    _confine(int(sys.argv[1]), int(sys.argv[2]))
    del sys.argv[:3]
    # A checkout is not installed, so it is not on the path.
    if (root := str(Path(__file__).resolve().parents[2])) not in sys.path:
        sys.path.insert(0, root)
    runpy.run_module(sys.argv[0], run_name="__main__")
