"""What the first release stored and answered. v1/make.py says how it was made."""

import gzip
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import urlencode

V1 = Path(__file__).parent / "v1"


def stored(name):
    content = (V1 / name).read_bytes()
    content = gzip.decompress(content) if name.endswith(".gz") else content
    return json.loads(content) if ".json" in name else content


KEYS = stored("keys.json")
# A session lasts a year, and the files are older than that one day.
KEEP_SESSIONS = "UPDATE django_session SET expire_date = '2999-01-01 00:00:00'"


def data_folder(folder):
    """As the first release left it."""
    folder.mkdir(exist_ok=True)
    (folder / "secret-key").write_text(KEYS["secret key"])
    (folder / "scorekeeper.sqlite3").write_bytes(stored("sqlite.db.gz"))
    with closing(sqlite3.connect(folder / "scorekeeper.sqlite3")) as database, database:
        database.execute(KEEP_SESSIONS)
    return folder


def sign_in(server, origin, headers):
    """As that installation's organizer, through the real form."""
    page = server.request("/sign-in/", headers=headers)
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
    form = {"csrfmiddlewaretoken": token, "username": "olga", "password": KEYS["password"]}
    posting = {
        "Origin": origin,
        "Cookie": page.headers["set-cookie"].partition(";")[0],
        "Content-Type": "application/x-www-form-urlencoded",
    }
    return server.request("/sign-in/", "POST", urlencode(form), headers | posting)


def as_far_as(old, new):
    """`new` without the fields that `old` lacks: an answer may gain fields, and nothing else."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new
