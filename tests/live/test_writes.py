import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest

from scorekeeper.access.actors import OPERATOR
from scorekeeper.live.writes import RUSH, Writes
from scorekeeper.models import Tournament
from scorekeeper.services.change import changing
from tests.harness.waiting import wait_until

from .showing import LIVE, counts, show


def run(coroutine):
    """On a thread of its own, since Playwright may have a loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


async def is_held(frame):
    for _turn in range(5):
        await asyncio.sleep(0)
    return not frame.done()


def test_a_frame_waits_for_the_last_write_even_one_that_fails():
    async def play():
        writes = Writes()
        held = [await is_held(asyncio.create_task(writes.give_way(60)))]
        with suppress(ConnectionError), writes.one_more():
            with writes.one_more():
                frame = asyncio.create_task(writes.give_way(60))
            held.append(await is_held(frame))
            raise ConnectionError
        return [*held, await is_held(frame)]

    assert run(play()) == [False, True, False]


@pytest.mark.parametrize(("at_once", "is_rush"), [(RUSH - 1, False), (RUSH, True)])
def test_a_rush_lasts_until_its_last_write_is_done(at_once, is_rush):
    writes = Writes()
    with writes.one_more():
        with ExitStack() as others:
            for _write in range(at_once - 1):
                others.enter_context(writes.one_more())
        assert writes.is_rush == is_rush
    assert not writes.is_rush


def test_frames_still_reach_a_crowd_while_a_rush_of_writes_is_stuck(toy, watch):
    show(toy, one="before")
    streams = [watch(toy, LIVE) for _viewer in range(60)]
    with ThreadPoolExecutor(2 * RUSH) as senders:
        stuck = [senders.submit(toy.request, "/stall/", "POST") for _write in range(2 * RUSH)]
        try:
            wait_until(lambda: counts(toy).get("stalled"))
            for html in ("sent at once", "held for a while"):
                with changing(OPERATOR, Tournament.objects.get().pk, within_matches=True) as change:
                    change.log("toy", parts=[("one", html)])
                for stream in streams:
                    stream.until(html)
            assert not any(write.done() for write in stuck)
        finally:
            toy.request("/stall/")
