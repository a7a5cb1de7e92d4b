#!/usr/bin/env python3
"""Sets Crokinole Scorekeeper up in .venv, if that has not been done, and starts it.

    python run.py [OPTIONS]        serve
    python run.py test [OPTIONS]   run the tests, on every core
    python run.py bench [OPTIONS]  run the benchmark
    python run.py COMMAND ...      any other command, such as demo or backup

Only the standard library is used, and only syntax that an old Python can read far enough to say
that it is too old.
"""

import hashlib
import os
import re
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# A 32-bit Python on 64-bit Windows passes every marker. Only PostgreSQL needs this package.
NOT_BUILT_FOR = {"win32": "psycopg-binary"}

NO_NETWORK = re.compile(
    r"(Connection|Proxy|SSL|Timeout|Resolution)Error|connection broken|timed out"
)
NO_ROOM = re.compile(r"No space left|not enough space")
NO_WHEEL = re.compile(r"(?:No matching distribution found for|Failed building wheel for) ([\w.-]+)")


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
        hand_over("-m", "pytest", "-n", "auto", "--dist", "worksteal", *arguments[1:])
    elif arguments[0] == "bench":
        set_up("requirements.txt")
        os.chdir(ROOT)
        hand_over("-m", "benchmarks", *arguments[1:])
    else:
        set_up("requirements.txt")
        hand_over(str(ROOT / "manage.py"), *arguments)


def set_up(*lists: str) -> None:
    if venv_version() is None:
        make_venv()
    for name in lists:
        receipt = VENV / f"installed-{name}"
        digest = hashlib.sha256((ROOT / name).read_bytes()).hexdigest()
        if receipt.exists() and receipt.read_text() == digest:
            continue
        say(f"Installing {name}. This needs the internet, and takes a minute or two ...")
        failure = install(for_this_platform(ROOT / name))
        if (
            failure
            and missing_package(failure)
            and venv_version() not in (None, sys.version.strip())
        ):
            # The environment is another Python's, and this one may have what that lacks.
            make_venv()
            return set_up(*lists)
        if failure:
            sys.exit(f"Could not install the packages. {why_it_failed(failure)}")
        receipt.write_text(digest)
    return None


def make_venv() -> None:
    say("Making a private Python environment in .venv ...")
    # Standard output belongs to the command, which may be writing CSV.
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)], stdout=sys.stderr):
        sys.exit(
            f"Could not make {VENV}. Check that you can write to this folder. "
            "On Debian and Ubuntu, install python3-venv first."
        )


def venv_version() -> "str | None":
    """None if it is half made, or if the Python that it was made with has been removed."""
    probe = "import importlib.util, sys; importlib.util.find_spec('pip').name; print(sys.version)"
    try:
        answer = subprocess.run([str(PYTHON), "-c", probe], capture_output=True, errors="replace")
    except OSError:
        return None
    return None if answer.returncode else answer.stdout.strip()


def for_this_platform(requirements: Path) -> Path:
    missing = NOT_BUILT_FOR.get(sysconfig.get_platform())
    if not missing:
        return requirements
    lines = requirements.read_text().splitlines(keepends=True)
    copy = VENV / requirements.name
    copy.write_text("".join(line for line in lines if not line.startswith(missing)))
    return copy


def install(requirements: Path) -> str:
    """What pip said, if it failed."""
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary"]
    output = []
    with subprocess.Popen(
        [*pip, "-r", str(requirements)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            output.append(line)
            say(line.rstrip())
    return ("".join(output) or "pip failed") if process.returncode else ""


def missing_package(output: str) -> str:
    """The package that is not built for this Python, if that is why pip failed."""
    if NO_ROOM.search(output) or NO_NETWORK.search(output):
        return ""
    packages = NO_WHEEL.findall(output)
    if "metadata-generation-failed" in output or "subprocess-exited-with-error" in output:
        packages = packages or re.findall(r"^Collecting ([\w.-]+)", output, re.MULTILINE)
    return str(packages[-1]) if packages else ""


def why_it_failed(output: str) -> str:
    if NO_ROOM.search(output):
        return "The disk is full. Make some room, and try again."
    if NO_NETWORK.search(output):
        return "Check the internet connection, and try again."
    if not (package := missing_package(output)):
        return "The cause is in the lines above."
    return (
        f"{package} is not ready-made for this Python ({sys.version.split()[0]}, "
        f"{sysconfig.get_platform()}). Install a 64-bit Python, of the version before this one if "
        "this is the newest, from https://www.python.org/downloads/ and start again with that."
    )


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
