"""A hall of 256 players that is mirrored to a second server, in steady play and after an hour."""

import asyncio
import json
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from copy import copy
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import Any

import psycopg

from scorekeeper.access.actors import OPERATOR
from scorekeeper.models import Appearance, Disc, Member, Tournament, Uplink
from scorekeeper.services.accounts.links import board_links
from scorekeeper.services.bulk import insert_rows, update_columns
from scorekeeper.services.change import writing
from scorekeeper.services.events import clock
from scorekeeper.services.mirroring.tokens import keep_token
from scorekeeper.services.mirroring.uplinks import connect

from .championship import BOARDS, SAVES_A_SECOND, steady_play
from .crowd import watching
from .database import another_database
from .events import log_entries, pools_event
from .figures import ms, report, spread
from .processes import ROOT, serving
from .tablets import FORMAT, Referee, Save

TURNS = 3
ROUNDS_IN_AN_HOUR = 3600 * SAVES_A_SECOND
_SCORE = """state ending winner rounds_played score_a score_b running_a running_b points_a points_b
    twenties_a twenties_b twenties_complete version"""


class Meter:
    """Passes bytes on to a port, and counts them both ways."""

    def __init__(self, port: int) -> None:
        self._port, self.count = port, 0

    async def __call__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        with suppress(OSError, asyncio.CancelledError):
            await asyncio.gather(self._pass(reader, far_writer), self._pass(far_reader, writer))

    async def _pass(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer):
            while data := await reader.read(2**16):
                self.count += len(data)
                writer.write(data)
                await writer.drain()


class Hosted:
    """Reads the second server's database, to tell which of its versions has which of the hall's."""

    def __init__(self, database: Any) -> None:
        self._database = database
        self.versions: dict[int, int] = {}

    async def reach(self, version: float) -> None:
        sql = """SELECT t.version, CAST(m.mark AS text) FROM scorekeeper_tournament t
            JOIN scorekeeper_mirror m ON m.tournament_id = t.id"""
        while max(self.versions, default=-1) < version:
            for own, mark in self._database.execute(sql).fetchall():
                self.versions.setdefault(json.loads(mark)[0], own)
            await asyncio.sleep(0.1)

    def first_with(self, version: int) -> int:
        return self.versions[min(each for each in self.versions if each >= version)]


async def run(seconds: int, folder: Path) -> None:
    tournament = pools_event(2 * BOARDS, pool_size=86)
    with ExitStack() as stack:
        variables = {"SCOREKEEPER_DATA_DIR": str(folder / "hosted")}
        if url := os.environ.get("DATABASE_URL"):
            variables["DATABASE_URL"] = stack.enter_context(another_database(url))
        command = [sys.executable, str(ROOT / "manage.py"), "api_token"]
        token = subprocess.check_output(command, env=os.environ | variables, text=True).split()[-1]
        database: Any = (
            psycopg.connect(variables["DATABASE_URL"], autocommit=True)
            if url
            else sqlite3.connect(folder / "hosted" / "scorekeeper.sqlite3")
        )
        hosted = Hosted(stack.enter_context(closing(database)))
        async with serving() as hall, serving(**variables) as far:
            meter = Meter(far.port)
            proxy = await asyncio.start_server(meter, "127.0.0.1", 0)
            site = f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
            keep_token(site, token)
            connect(OPERATOR, tournament, site)
            links = board_links(OPERATOR, tournament, range(1, BOARDS + 1))
            referees = [Referee(hall.port, link) for link in links if _has_matches(link)]
            await asyncio.gather(*(referee.sign_in() for referee in referees))
            referees += referees[: BOARDS - len(referees)]
            await _measure(tournament, referees, hosted, meter, far.port, seconds)
            for referee in referees:
                await referee.leave()
            Uplink.objects.all().delete()
            proxy.close()


def _has_matches(link: Any) -> bool:
    return bool(link.tournament.matches.filter(board=link.boards[0]).exists())


async def _turn(tournament: Tournament, hosted: Hosted, *, is_on: bool) -> None:
    Uplink.objects.update(is_on=is_on)
    tournament.refresh_from_db()
    await (hosted.reach(tournament.version) if is_on else asyncio.sleep(2))


async def _measure(
    tournament: Tournament,
    referees: list[Referee],
    hosted: Hosted,
    meter: Meter,
    port: int,
    seconds: int,
) -> None:
    async def mirrored(when: str) -> list[Save]:
        await _turn(tournament, hosted, is_on=True)
        with watching(port, [f"/t/{tournament.slug}/live"]) as seen:
            noting, before = asyncio.create_task(hosted.reach(float("inf"))), meter.count
            # Play goes on a little, since the last frame may bear an earlier version than it shows.
            saves = (await steady_play(referees, seconds + 4))[: seconds * SAVES_A_SECOND]
            rate = (meter.count - before) / (seconds + 4) / 1000
            await asyncio.sleep(3)
            noting.cancel()
        pairs = zip(saves, log_entries(tournament, saves), strict=True)
        lags = [
            seen.reached_everyone(hosted.first_with(e.version)) - s.reply.sent_at for s, e in pairs
        ]
        report(f"From a save to the mirror's viewer, {when}", f"{spread(lags)}; {rate:.1f} KB/s")
        return saves

    alone, beside = [], []
    for turn in range(1, TURNS + 1):
        await _turn(tournament, hosted, is_on=False)
        alone += [save.reply.seconds for save in await steady_play(referees, seconds)]
        beside += [save.reply.seconds for save in await mirrored(f"turn {turn}")]
    for name, middle in (("median", median), ("mean", mean)):
        figures = f"{ms(middle(alone))} and {ms(middle(beside))}"
        ratio = middle(beside) / middle(alone)
        report(f"A save without and with a mirror, {name}", f"{figures}: {ratio:.2f} times")

    await _turn(tournament, hosted, is_on=False)
    discs = _play_for_an_hour(tournament)
    before, began = meter.count, time.monotonic()
    await _turn(tournament, hosted, is_on=True)
    sent = f"{time.monotonic() - began:.1f} s, {(meter.count - before) / 10**6:.1f} MB"
    report(f"Catching up {ROUNDS_IN_AN_HOUR:,} rounds and {discs:,} discs", sent)
    await mirrored("after that")


def _play_for_an_hour(tournament: Tournament) -> int:
    """Straight into the database: the last slots get the rounds of matches that were played."""
    played = tournament.matches.filter(state="finished").prefetch_related("rounds__discs")
    to_play = tournament.matches.order_by("-slot")[: ROUNDS_IN_AN_HOUR // FORMAT.rounds]
    members = Member.objects.filter(team__tournament=tournament)
    player_of, rng = dict(members.values_list("team", "player")), Random(1)
    rounds, seats, scored = [], [], {}
    for match, model in zip(to_play, cycle(played)):
        vars(match).update({name: getattr(model, name) for name in _SCORE.split()})
        scored[match] = _SCORE.split()
        for side, team in (("a", match.team_a_id), ("b", match.team_b_id)):
            seats.append(
                Appearance(match=match, side=side, position=0, player_id=player_of[team or 0])
            )
        for original in model.rounds.all():
            rounds.append((own := copy(original), original.discs.all()))
            own.match_id, own.entered_at = (
                match.pk,
                own.entered_at.replace(microsecond=rng.randrange(10**6)),
            )
    with writing():
        update_columns(scored)
        insert_rows(seats)
        insert_rows([own for own, _discs in rounds])
        discs = [
            Disc(round_id=own.pk, side=d.side, in_hole=d.in_hole, x=d.x, y=d.y)
            for own, its in rounds
            for d in its
        ]
        insert_rows(discs)
        clock.start(OPERATOR, tournament, 8)  # Which outdates everything, as an hour's clocks do.
    return len(discs)
