"""The real settings, on a data folder and a database that no other test run shares."""

import atexit
import os
import secrets
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="scorekeeper-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ.update(SCOREKEEPER_DATA_DIR=_folder, SCOREKEEPER_PUBLIC_URL="", SCOREKEEPER_HOSTS="")

from scorekeeper.settings import *  # noqa: E402, F403
from scorekeeper.settings import DATABASES  # noqa: E402

_database = DATABASES["default"]
if "sqlite" in _database["ENGINE"]:
    # A file, so that a real server in another process can open it too.
    _database["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
else:
    _database["TEST"] = {"NAME": f"test_scorekeeper_{secrets.token_hex(6)}"}
    # Tests start threads of their own, more than the server's pool is sized for.
    del _database["OPTIONS"]["pool"]

PASSWORD_HASHERS = ["tests.harness.passwords.QuickHasher"]
