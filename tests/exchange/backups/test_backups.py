import sqlite3
import threading
import zipfile
from contextlib import closing
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.models import F
from django.utils import timezone

from scorekeeper.access.actors import OPERATOR
from scorekeeper.exchange.archives.writing import write_archive
from scorekeeper.exchange.backups import making, restoring, rotation
from scorekeeper.models import Match, Round, Tournament
from scorekeeper.rules.refusals import Conflict, Invalid
from scorekeeper.services.schedule.drawing import draw
from tests.events import make_event, play_by_seed, result

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def data_dir(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def on_sqlite():
    if connection.vendor != "sqlite":
        pytest.skip("Automatic backups are for SQLite")


def test_restoring_overwrites_only_when_told_to_and_keeps_what_it_overwrote(tmp_path):
    tournament = make_event(OPERATOR)
    before = write_archive(tournament)
    making.back_up(tmp_path / "backup")
    play_by_seed(OPERATOR, tournament)
    after = write_archive(tournament)

    with pytest.raises(Conflict, match="--overwrite"):
        restoring.restore(tmp_path / "backup")
    kept = restoring.restore(tmp_path / "backup", overwrite=True)
    assert write_archive(tournament) == before

    restoring.restore(kept, overwrite=True)
    assert write_archive(tournament) == after


def test_a_damaged_backup_is_refused_and_changes_nothing(tmp_path):
    tournament = make_event(OPERATOR)
    path, whole = tmp_path / "backup", making.backup_bytes()
    middle = len(whole) // 2
    flipped = whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]
    for content in (b"", b"name\nElm", whole[:middle], flipped):
        path.write_bytes(content)
        with pytest.raises(Invalid, match="damaged"):
            restoring.restore(path, overwrite=True)
    assert Tournament.objects.get() == tournament


def test_a_backup_from_a_newer_version_is_refused(tmp_path):
    making.back_up(tmp_path / "backup")
    with zipfile.ZipFile(tmp_path / "backup") as packed:
        (name,) = packed.namelist()
        inside = packed.extract(name, tmp_path)
    with closing(sqlite3.connect(inside)) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'scorekeeper', '9999_next', '2031-01-01')"
        )
    with zipfile.ZipFile(tmp_path / "newer", "w") as packed:
        packed.write(inside, name)
    with pytest.raises(Invalid, match="newer version"):
        restoring.restore(tmp_path / "newer")


def test_a_backup_taken_during_play_holds_one_moment(tmp_path):
    tournament = make_event(OPERATOR, 10)
    begun = threading.Event()

    def keep_playing():
        with closing(connection):
            result(OPERATOR, tournament, "P1", "P2")
            begun.set()
            play_by_seed(OPERATOR, tournament)

    player = threading.Thread(target=keep_playing)
    player.start()
    begun.wait()
    making.back_up(tmp_path / "backup")
    player.join()

    restoring.restore(tmp_path / "backup", overwrite=True)
    cards = tournament.log.filter(action="card").count()
    assert Round.objects.count() == Match.objects.filter(state="finished").count() == cards > 0


def test_automatic_backups_follow_changes_and_rotate(on_sqlite, tmp_path, monkeypatch):
    monkeypatch.setitem(rotation.KEPT, "auto", 2)
    assert making.back_up_if_changed() is None
    tournament = make_event(OPERATOR)
    for opponent in ("P2", "P3", "P4"):
        result(OPERATOR, tournament, "P1", opponent)
        latest = making.back_up_if_changed()
    assert making.back_up_if_changed() is None
    assert len(list((tmp_path / "backups").glob("auto-*"))) == 2

    restoring.restore(latest, overwrite=True)
    assert Round.objects.count() == 3


def test_the_backup_before_a_migration_can_be_restored(on_sqlite):
    make_event(OPERATOR)
    path = making.back_up_before_migration()
    make_event(OPERATOR)
    restoring.restore(path, overwrite=True)
    assert Tournament.objects.count() == 1


def back_up_at(monkeypatch, tournament, year, day=1):
    monkeypatch.setattr(timezone, "now", lambda: datetime(year, 1, day, tzinfo=UTC))
    Tournament.objects.filter(pk=tournament.pk).update(version=F("version") + 1)
    return making.back_up_if_changed()


def test_rotation_goes_by_the_order_of_making_whatever_the_clock_said(on_sqlite, monkeypatch):
    monkeypatch.setattr(rotation, "KEPT", {**rotation.KEPT, "auto": 2, "daily": 2})
    tournament = make_event(OPERATOR)
    rotation.folder().mkdir()
    for name in ("auto-20990101-120000-000001", "daily-20990101", "auto-2026-keep-me"):
        (rotation.folder() / f"{name}.zip").touch()

    made = [
        back_up_at(monkeypatch, tournament, *day) for day in ((2080,), (2081,), (2026,), (2001,))
    ]
    assert [backup.path for backup in rotation.stored("auto")] == made[2:]
    assert [backup.time[:4] for backup in rotation.stored("daily")] == ["2026", "2001"]
    assert rotation.newest_good() == made[-1]
    assert (rotation.folder() / "auto-2026-keep-me.zip").exists()


def test_each_day_keeps_its_last_backup(on_sqlite, monkeypatch):
    tournament = make_event(OPERATOR)
    made = [back_up_at(monkeypatch, tournament, 2026, day) for day in (1, 1, 2, 2, 2)]
    dailies = [backup.path.read_bytes() for backup in rotation.stored("daily")]
    assert dailies == [made[1].read_bytes(), made[4].read_bytes()]


def test_commits_are_flushed_past_the_drives_cache(on_sqlite):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_good_backup_is_named_even_with_no_room_to_check_it(on_sqlite, monkeypatch):
    make_event(OPERATOR)
    path = making.back_up_if_changed()
    monkeypatch.setattr("shutil.disk_usage", lambda folder: SimpleNamespace(free=0))
    assert rotation.newest_good() == path


def test_a_match_drawn_after_a_restore_never_has_the_id_of_one_that_was_lost(tmp_path):
    tournament = make_event(OPERATOR, drawn=False)
    making.back_up(tmp_path / "backup")
    seen = set()
    for _time in range(3):
        draw(OPERATOR, tournament)
        ids = set(Match.objects.values_list("pk", flat=True))
        assert not ids & seen
        seen |= ids
        restoring.restore(tmp_path / "backup", overwrite=True)
