"""A PostgreSQL cluster of a test's own, which it may stop and restart."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from .skips import missing
from .waiting import free_port


class Cluster:
    def __init__(self, programs):
        self._programs = programs
        # PostgreSQL refuses to run as root, and no other user can enter pytest's folders.
        self._user = "nobody" if os.geteuid() == 0 else None
        self._folder = Path(tempfile.mkdtemp(prefix="scorekeeper-postgres-"))
        if self._user:
            shutil.chown(self._folder, self._user)
        self.port = free_port()
        self.url = f"postgresql://scorekeeper@127.0.0.1:{self.port}/postgres"
        self._run("initdb", "--username=scorekeeper", "--auth=trust", "-E", "UTF8", "--no-sync")

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder}"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", str(self._folder / "log"))

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "--wait", "-m", mode)

    def restart(self):
        self.stop()
        self.start()

    def remove(self):
        if (self._folder / "data" / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self._folder)

    def _run(self, program, *arguments):
        result = subprocess.run(
            [self._programs / program, "-D", self._folder / "data", *arguments],
            user=self._user,
            cwd=self._folder,
            env={**os.environ, "LC_ALL": "C"},
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture(scope="session")
def postgres_programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debian[-1] if debian else None)
    if not initdb or os.name != "posix":
        missing("PostgreSQL's server programs are not installed")
    return Path(initdb).resolve().parent


@pytest.fixture
def postgres_cluster(postgres_programs):
    """A running, empty cluster. Give a server its `url` as DATABASE_URL."""
    cluster = Cluster(postgres_programs)
    try:
        cluster.start()
        yield cluster
    finally:
        cluster.remove()
