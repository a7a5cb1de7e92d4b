import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from scorekeeper.live import rush as rush_module
from scorekeeper.live.rush import WRITES_IN_A_RUSH, Rush


def run(coroutine):
    """On a thread of its own, since Playwright may have a loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def begin(rush, stack, writes):
    for _write in range(writes):
        stack.enter_context(rush.counting_a_write())


async def is_held(frame):
    for _turn in range(5):
        await asyncio.sleep(0)
    return not frame.done()


@pytest.mark.parametrize(
    ("writes", "held"), [(0, False), (WRITES_IN_A_RUSH - 1, False), (WRITES_IN_A_RUSH, True)]
)
def test_a_frame_gives_way_only_to_a_rush(writes, held):
    async def play():
        rush = Rush()
        with ExitStack() as stack:
            begin(rush, stack, writes)
            return await is_held(asyncio.create_task(rush.give_way()))

    assert run(play()) == held


def test_a_rush_ends_with_its_last_write_even_one_that_fails():
    async def play():
        rush = Rush()
        with pytest.raises(ConnectionError), rush.counting_a_write():  # noqa: PT012
            with ExitStack() as others:
                begin(rush, others, WRITES_IN_A_RUSH)
                frame = asyncio.create_task(rush.give_way())
            assert await is_held(frame)
            raise ConnectionError
        assert not await is_held(frame)

    run(play())


def test_a_frame_goes_out_in_the_end_though_the_rush_goes_on(monkeypatch):
    monkeypatch.setattr(rush_module, "LONGEST_WAIT_SECONDS", 0)

    async def play():
        rush = Rush()
        with ExitStack() as stack:
            begin(rush, stack, WRITES_IN_A_RUSH)
            return await is_held(asyncio.create_task(rush.give_way()))

    assert not run(play())
