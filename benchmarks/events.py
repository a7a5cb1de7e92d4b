"""Events to measure on, and referees who score them as a tablet does."""

import json
import uuid
from dataclasses import dataclass
from random import Random

from scorekeeper.models import LogEntry, ScoringLink, Stage, Tournament
from scorekeeper.rules.formats import parse_format
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.events.tournaments import create_tournament
from scorekeeper.services.schedule.drawing import draw
from scorekeeper.services.simulation import SIMULATOR, made_up_entrants, made_up_round, play_match
from scorekeeper.web.referee.forms import round_fields

from .client import Client, Reply

FORMAT = parse_format("tournament")


def pools_event(teams: int, pool_size: int, slots_played: int = 0) -> Tournament:
    """Round-robin pools that send two each to a bracket, so that through and out is worked out."""
    stages = [
        Stage(kind="round_robin", format=FORMAT.name, pool_size=pool_size),
        Stage(kind="single_elimination", format="race-9", cut=2, cut_by="per_pool"),
    ]
    tournament = create_tournament(SIMULATOR, stages, name=f"Bench {teams}")
    add_entrants(SIMULATOR, tournament, made_up_entrants(teams))
    draw(SIMULATOR, tournament, seed=1)
    rng = Random(teams)
    for match in tournament.matches.filter(slot__lte=slots_played):
        play_match(match.pk, rng)
    return tournament


@dataclass(frozen=True)
class Save:
    match_id: int
    number: int
    reply: Reply


def log_entries(tournament: Tournament, saves: list[Save]) -> list[LogEntry]:
    """The entry that each save made: it has the version, and was written just before the commit."""
    entries = tournament.log.filter(action="round")
    by_round = {(entry.match_id, entry.details["number"]): entry for entry in entries}
    return [by_round[save.match_id, save.number] for save in saves]


class Referee:
    def __init__(self, port: int, link: ScoringLink) -> None:
        self.client = Client(port)
        self._link = link
        self._rng = Random(link.boards[0])
        to_play = link.tournament.matches.filter(board=link.boards[0], state="ready")
        self._matches = list(to_play.values_list("pk", flat=True))
        self._version = self._rounds = 0

    async def sign_in(self) -> None:
        await self.client.get(f"/r/{self._link.secret}/")
        await self.client.post(f"/r/{self._link.secret}/")

    async def save_round(self) -> Save:
        """Where every disc stopped: the heaviest form of entry."""
        entry = round_fields(made_up_round(FORMAT, self._rng)) or {}
        self._rounds += 1
        match_id, number = self._matches[0], self._rounds
        reply = await self.client.post(
            f"/t/{self._link.tournament.slug}/score/{match_id}/",
            do="round",
            mode="board",
            number=number,
            command_id=uuid.uuid4().hex,
            version=self._version,
            **{
                name: json.dumps(entry[name])
                for name in ("discs_a", "discs_b", "twenties_a", "twenties_b")
            },
        )
        if reply.status != 200:
            raise RuntimeError(f"A save was answered with {reply.status}.")
        self._version = reply.json()["version"]
        if number == FORMAT.rounds:
            self._matches.pop(0)
            self._version = self._rounds = 0
        return Save(match_id, number, reply)
