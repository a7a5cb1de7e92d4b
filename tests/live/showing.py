import json
import sys
from pathlib import Path

TOY = (sys.executable, str(Path(__file__).with_name("toy.py")))
LIVE = "/t/toy/live"


def show(server, slug="toy", **parts):
    """Saves through a toy server, and returns the tournament's new version."""
    reply = server.request(f"/toy/{slug}/", "POST", json.dumps(parts))
    assert reply.status == 200, reply.text
    return json.loads(reply.body)["version"]


def counts(server):
    """How often each piece of HTML has been rendered, and "queries" for the database."""
    return json.loads(server.request("/counts/").body)


def open_streams(server):
    return json.loads(server.request("/healthz").body)["streams"]
