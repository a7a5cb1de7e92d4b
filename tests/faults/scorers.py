"""Devices that score through a real server's API, and their own account of what it acknowledged."""

import http.client
import json
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random
from threading import Barrier, Event

from tests.harness.servers import manage
from tests.harness.waiting import PATIENCE, wait_until

ROUNDS_IN_A_GAME = 20
LONG_GAMES = {"kind": "round_robin", "format": f"tournament rounds={ROUNDS_IN_A_GAME}"}
DEVICES = 6


class Api:
    def __init__(self, server, token):
        self.server = server
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    @classmethod
    def of_new_installation(cls, server, **variables):
        return cls(server, manage(server.data_dir, "api_token", **variables).stdout.split()[-1])

    def send(self, path, body=None, method="POST"):
        """The status and the JSON of the answer."""
        text = None if body is None else json.dumps(body)
        reply = self.server.request(f"/api/v1{path}", method, text, self._headers)
        assert reply.status != 500, self.server.output
        return reply.status, json.loads(reply.body)

    def get(self, path):
        status, answer = self.send(path, method="GET")
        assert status == 200, answer
        return answer

    def start_event(self, entrants, *stages, slug="open"):
        """Creates and draws an event, and gives its matches."""
        names = [f"P{seed}" for seed in range(1, entrants + 1)]
        event = {"slug": slug, "name": "Open", "entrants": names, "stages": stages or [LONG_GAMES]}
        assert self.send("/tournaments", event)[0] == 201
        return self.send(f"/tournaments/{slug}/draw")[1]["matches"]


def random_round(command_id, version):
    random = Random(command_id)
    sides = {side: random.randrange(4) for side in "ab"}
    entries = {
        side: {"twenties": twenties, "total": 20 * twenties + 5 * random.randrange(9)}
        for side, twenties in sides.items()
    }
    return {"command_id": command_id, "version": version, **entries}


class Ledger:
    def __init__(self, matches):
        self.matches = matches
        self.rounds = {match["id"]: {} for match in matches}

    def __len__(self):
        return sum(map(len, self.rounds.values()))

    def acknowledge(self, match, round, answer):
        earlier = self.rounds[match["id"]].setdefault(answer["rounds_played"], round)
        assert earlier == round, "Two rounds were acknowledged under one number"

    def check_against(self, api):
        """The server has these rounds and no others, and standings that follow from them."""
        for match_id, rounds in self.rounds.items():
            stored = api.get(f"/matches/{match_id}")["rounds"]
            assert {row["number"]: (row["a"], row["b"]) for row in stored} == {
                number: (round["a"], round["b"]) for number, round in rounds.items()
            }
        rows = api.get("/tournaments/open/standings")["standings"]
        shown = {row["name"]: (row["points"], row["twenties"] or 0, row["played"]) for row in rows}
        assert shown == self._recount()
        order = [shown[row["name"]][:2] for row in rows]
        assert order == sorted(order, reverse=True)

    def _recount(self):
        tallies = defaultdict(Counter)
        for match in self.matches:
            rounds = self.rounds[match["id"]].values()
            for own, other in ("ab", "ba"):
                tally = tallies[match[f"side_{own}"]]
                tally["played"] += len(rounds) == ROUNDS_IN_A_GAME
                for round in rounds:
                    lead = round[own]["total"] - round[other]["total"]
                    tally["points"] += 2 if lead > 0 else 1 if lead == 0 else 0
                    tally["twenties"] += round[own]["twenties"]
        return {name: (t["points"], t["twenties"], t["played"]) for name, t in tallies.items()}


class Hall:
    """Devices that each score their own matches, and repeat a command until it is answered."""

    def __init__(self, api):
        self.ledger = Ledger(api.start_event(12))
        self.failures = []
        self._api = api
        self._is_over = Event()
        self._devices = []

    @contextmanager
    def scoring(self):
        with ThreadPoolExecutor(DEVICES) as threads:
            shares = (self.ledger.matches[device::DEVICES] for device in range(DEVICES))
            self._devices = [threads.submit(self._score, share) for share in shares]
            try:
                yield
            finally:
                self._is_over.set()
        for device in self._devices:
            device.result()

    def wait_for_rounds(self, count):
        wanted = len(self.ledger) + count

        def has_them():
            for device in self._devices:
                assert not device.done(), device.result() or "A device ran out of matches"
            return len(self.ledger) >= wanted

        wait_until(has_them, "more rounds to be saved")

    def _score(self, matches):
        for match in matches:
            version = match["version"]
            for number in range(ROUNDS_IN_A_GAME):
                if self._is_over.is_set():
                    return
                round = random_round(f"{match['id']}-{number}", version)
                answer = self._deliver(f"/matches/{match['id']}/rounds", round)
                self.ledger.acknowledge(match, round, answer)
                version = answer["version"]

    def _deliver(self, path, round):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                status, answer = self._api.send(path, round)
            except (OSError, http.client.HTTPException) as error:
                self.failures.append(error)
            else:
                if status == 200:
                    return answer
                assert status == 503, answer
                self.failures.append(answer["detail"])
            time.sleep(0.05)
        raise AssertionError(f"The server never took the round: {self.failures[-1]}")


def at_once(*calls):
    """Starts them all at the same moment, and gives their results in order."""
    start = Barrier(len(calls))

    def run(call):
        start.wait(PATIENCE)
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
