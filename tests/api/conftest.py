import json
import uuid

import pytest

from scorekeeper.services.accounts.tokens import make_token


class Caller:
    def __init__(self, client, token=None):
        self._client = client
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}

    def get(self, path):
        return self._client.get(f"/api/v1{path}", headers=self._headers)

    def post(self, path, body="", method="POST"):
        text = body if isinstance(body, str) else json.dumps(body)
        return self._client.generic(method, f"/api/v1{path}", text, headers=self._headers)

    def create(
        self, entrants=("Elm", "Yew"), kind="round_robin", format="classic", stage=(), **more
    ):
        stages = [{"kind": kind, "format": format, **dict(stage)}]
        body = {"slug": "open", "name": "Open", "entrants": list(entrants), "stages": stages}
        return self.post("/tournaments", {**body, **more})

    def start(self, *arguments, **options):
        """Create and draw an event, and give its first match."""
        assert self.create(*arguments, **options).status_code == 201
        assert self.post("/tournaments/open/draw").status_code == 200
        return self.matches()[0]

    def matches(self):
        return self.get("/tournaments/open/matches").json()["matches"]

    def send(self, match, route="rounds", method="POST", **fields):
        body = {"command_id": uuid.uuid4().hex, "version": match["version"], **fields}
        return self.post(f"/matches/{match['id']}/{route}", body, method)

    def win(self, match, side="a"):
        entries = {"a": {"total": 0}, "b": {"total": 0}, side: {"total": 100}}
        return self.send(match, **entries).json()


@pytest.fixture
def calling(client):
    client.handler.enforce_csrf_checks = True
    return lambda token=None: Caller(client, token)


@pytest.fixture
def api(calling, organizer):
    return calling(make_token(organizer))
