import csv
import io
from dataclasses import dataclass
from itertools import count

import pytest
from django.core.management import call_command

from tests.exchange.previews import BACKEND


@dataclass
class Said:
    out: str
    err: str

    @property
    def rows(self):
        return list(csv.DictReader(io.StringIO(self.out)))


@pytest.fixture
def run(db, monkeypatch):
    """Runs a command in this process, on the test database, which is migrated already."""
    monkeypatch.setattr("scorekeeper.management.base.ScorekeeperCommand.migrates_first", False)

    def run(*arguments):
        out, err = io.StringIO(), io.StringIO()
        call_command(*map(str, arguments), stdout=out, stderr=err)
        return Said(out.getvalue(), err.getvalue())

    return run


@pytest.fixture
def desk(client, organizer):
    client.force_login(organizer, BACKEND)
    return client


@pytest.fixture
def saved(tmp_path):
    """saved(text or bytes) gives the path of a new file."""
    numbers = count()

    def saved(content):
        path = tmp_path / f"{next(numbers)}.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return saved
