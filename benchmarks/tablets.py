"""A referee who makes the requests that a real tablet makes: see static/js/referee/tables.js."""

import asyncio
import json
import uuid
from dataclasses import dataclass
from random import Random

from scorekeeper.models import ScoringLink
from scorekeeper.rules.formats import parse_format
from scorekeeper.services.simulation import made_up_round
from scorekeeper.web.referee.forms import round_fields

from .client import Client, Reply

FORMAT = parse_format("tournament")
# From the last round to the tap on Confirm.
READING_SECONDS = 5
# As in web/referee/scope.py. This file also runs in the first release, which lacks the name.
MATCHES_AHEAD = 6


@dataclass(frozen=True)
class Save:
    match_id: int
    number: int
    reply: Reply


class Referee:
    def __init__(self, port: int, link: ScoringLink) -> None:
        self.client = Client(port)
        self._link = link
        self._rng = Random(link.boards[0])
        assert link.tournament
        self._slug = link.tournament.slug
        to_play = link.tournament.matches.filter(board=link.boards[0], state="ready")
        self._matches = list(to_play.values_list("pk", flat=True))
        self._version = self._rounds = 0
        self._in_use = asyncio.Lock()
        self._pause: asyncio.Task[None] | None = None

    async def sign_in(self) -> None:
        await self.client.get(f"/r/{self._link.secret}/")
        await self.client.post(f"/r/{self._link.secret}/")
        await self._fetch(self._matches[:MATCHES_AHEAD])

    async def save_round(self) -> Save:
        """Where every disc stopped: the heaviest form of entry."""
        await self.go_on()
        entry = round_fields(made_up_round(FORMAT, self._rng)) or {}
        names = ("discs_a", "discs_b", "twenties_a", "twenties_b")
        async with self._in_use:
            self._rounds += 1
            fields = {name: json.dumps(entry[name]) for name in names}
            reply = await self._send(do="round", mode="board", number=self._rounds, **fields)
        if self._rounds == FORMAT.rounds:
            self._pause = asyncio.create_task(self._go_on_later())
        return Save(self._matches[0], self._rounds, reply)

    async def go_on(self) -> None:
        """If the match has ended, confirms it and opens the board's next."""
        async with self._in_use:
            if self._rounds == FORMAT.rounds:
                await self._send(do="confirm")
                self._matches.pop(0)
                self._version = self._rounds = 0
                # The one that it opens, and the one that has come within reach.
                await self._fetch(self._matches[:1] + self._matches[MATCHES_AHEAD - 1 :][:1])

    async def leave(self) -> None:
        await self.go_on()
        self.client.close()

    async def _go_on_later(self) -> None:
        await asyncio.sleep(READING_SECONDS)
        await self.go_on()

    async def _fetch(self, match_ids: list[int]) -> None:
        for match_id in match_ids:
            await self.client.get_json(self._address(match_id))

    async def _send(self, **fields: object) -> Reply:
        address, command_id = self._address(self._matches[0]), uuid.uuid4().hex
        reply = await self.client.post(
            address, command_id=command_id, version=self._version, **fields
        )
        if reply.status != 200:
            raise RuntimeError(f"A command was answered with {reply.status}.")
        self._version = reply.json()["version"]
        return reply

    def _address(self, match_id: int) -> str:
        return f"/t/{self._slug}/score/{match_id}/"
