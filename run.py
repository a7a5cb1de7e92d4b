#!/usr/bin/env python3
"""Sets Crokinole Scorekeeper up in .venv, if that has not been done, and starts it.

    python run.py [OPTIONS]        serve
    python run.py test [OPTIONS]   run the tests
    python run.py bench [OPTIONS]  run the benchmark
    python run.py COMMAND ...      any other command, such as demo or backup

Only the standard library is used, and only syntax that an old Python can read far enough to say
that it is too old.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            f"Crokinole Scorekeeper needs Python 3.11 or newer, and this is "
            f"{sys.version.split()[0]}. Get it from https://www.python.org/downloads/"
        )
    if not arguments or arguments[0].startswith("-"):
        arguments = ["serve", *arguments]
    if arguments[0] == "test":
        set_up("requirements.txt", "requirements-dev.txt")
        os.chdir(ROOT)
        hand_over("-m", "pytest", *arguments[1:])
    elif arguments[0] == "bench":
        set_up("requirements.txt")
        os.chdir(ROOT)
        hand_over("-m", "benchmarks", *arguments[1:])
    else:
        set_up("requirements.txt")
        hand_over(str(ROOT / "manage.py"), *arguments)


def set_up(*lists: str) -> None:
    if not venv_works():
        say("Making a private Python environment in .venv ...")
        step(
            [sys.executable, "-m", "venv", "--clear", str(VENV)],
            f"Could not make {VENV}. Check that you can write to this folder. "
            "On Debian and Ubuntu, install python3-venv first.",
        )
    for name in lists:
        receipt = VENV / f"installed-{name}"
        digest = hashlib.sha256((ROOT / name).read_bytes()).hexdigest()
        if receipt.exists() and receipt.read_text() == digest:
            continue
        say(f"Installing {name}. This needs the internet, and takes a minute or two ...")
        pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check"]
        step(
            [*pip, "--prefer-binary", "-r", str(ROOT / name)],
            "Could not install the packages. Check the internet connection, and try again.",
        )
        receipt.write_text(digest)


def venv_works() -> bool:
    """It may be half made, or the Python that it was made with may have been replaced."""
    probe = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('pip'))"
    try:
        return subprocess.run([str(PYTHON), "-c", probe], capture_output=True).returncode == 0
    except OSError:
        return False


def step(command: "list[str]", failure: str) -> None:
    # Standard output belongs to the command, which may be writing CSV.
    if subprocess.call(command, stdout=sys.stderr) != 0:
        sys.exit(failure)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def hand_over(*arguments: str) -> None:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl-C reaches the child too, so only wait for it.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
