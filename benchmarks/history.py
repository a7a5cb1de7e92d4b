"""Seasons, records, ratings and saves, with forty years stored."""

import time
from contextlib import closing
from statistics import median

from django.db.models import F

from scorekeeper.models import Match, Member, Team, Tournament
from scorekeeper.queries.ratings import ratings
from scorekeeper.services.accounts.links import board_links
from scorekeeper.services.seasons.joining import join
from scorekeeper.services.simulation import SIMULATOR

from .client import Client
from .events import pools_event
from .figures import ms, report, spread
from .past import write_the_past
from .processes import serving
from .tablets import Referee


async def _save_seconds(port: int, tournament: Tournament) -> float:
    saves = []
    for referee in (
        Referee(port, link) for link in board_links(SIMULATOR, tournament, range(1, 21))
    ):
        await referee.sign_in()
        saves += [(await referee.save_round()).reply.seconds for _round in range(4)]
        await referee.leave()
    return median(saves)


async def _open(port: int, name: str, path: str, in_play: Tournament) -> None:
    async def seconds() -> float:
        reply = await client.get(path)
        if reply.status != 200:
            raise RuntimeError(f"{path} was answered with {reply.status}.")
        return reply.seconds

    with closing(Client(port)) as client:
        report(f"{name}, the first time", ms(await seconds()))
        report(f"{name}, again", spread([await seconds() for _request in range(30)]))
        changed = []
        for _request in range(30):
            Tournament.objects.filter(pk=in_play.pk).update(version=F("version") + 1)
            changed.append(await seconds())
        report(f"{name}, after each save", spread(changed))


async def run() -> None:
    before, after = (pools_event(64, pool_size=8, slots_played=2) for _event in range(2))
    async with serving() as server:
        report("A save, before the history is stored", ms(await _save_seconds(server.port, before)))
    organization = after.organization
    assert organization is not None
    seasons, veteran = write_the_past(organization)
    places, games = Team.objects.count(), Match.objects.filter(state="finished").count()
    report("Stored", f"{places:,} places and {games:,} games")
    join(SIMULATOR, seasons[-1], [after])
    Member.objects.filter(team__tournament=after, team__seed=1).update(player=veteran)

    began = time.perf_counter()
    for doubles in (False, True):
        ratings(organization.pk, doubles=doubles)
    report("All ratings afresh", f"{time.perf_counter() - began:.1f} s")
    async with serving() as server:
        record = f"/t/{veteran.teams.latest('pk').tournament.slug}/record/{veteran.pk}/"
        await _open(server.port, "A season's table", f"/s/{seasons[-1].slug}/", after)
        await _open(server.port, "A record of 680 tournaments", record, after)
        report("A save, in a season", ms(await _save_seconds(server.port, after)))
        report("The server's memory", f"{server.kilobytes / 1024:.0f} MB")
