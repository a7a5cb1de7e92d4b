"""What a failing disk does to an SQLite file."""

import sqlite3
from contextlib import closing


def overwrite_page(path, table="scorekeeper_disc"):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (size,) = database.execute("PRAGMA page_size").fetchone()
        root = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (page,) = database.execute(root, [table]).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xa5" * size)


def overwrite_header(path):
    with path.open("r+b") as file:
        file.write(b"\xa5" * 100)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:100_000])


def garble_a_name(path):
    path.write_bytes(path.read_bytes().replace(b"Larch Heron", b"Larch \xff\xfe\xfdon"))


def lose_a_row(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("DELETE FROM scorekeeper_player WHERE id = 1")
