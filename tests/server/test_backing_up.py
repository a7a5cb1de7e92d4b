from django.db import connection

from scorekeeper.server.backing_up import backing_up
from tests.events import make_event
from tests.harness.servers import manage
from tests.harness.waiting import wait_until


def backups(folder, kind):
    return list(folder.glob(f"backups/{kind}-*"))


def test_a_database_is_backed_up_before_an_upgrade_and_at_no_other_start(tmp_path, start_server):
    assert manage(tmp_path, "migrate", "scorekeeper").returncode == 0
    assert backups(tmp_path, "before-migration") == []
    start_server(data_dir=tmp_path).stop()
    assert len(backups(tmp_path, "before-migration")) == 1
    assert manage(tmp_path, "migrate").returncode == 0
    assert len(backups(tmp_path, "before-migration")) == 1


def test_a_running_server_backs_up_sqlite_only(
    transactional_db, actor, settings, tmp_path, monkeypatch
):
    monkeypatch.setattr("scorekeeper.server.backing_up.BACKUP_SECONDS", 0.01)
    settings.DATA_DIR = tmp_path
    make_event(actor)
    expected = 1 if connection.vendor == "sqlite" else 0
    with backing_up():
        wait_until(lambda: len(backups(tmp_path, "auto")) >= expected)
    assert len(backups(tmp_path, "auto")) == expected
