import sys
from pathlib import Path

import pytest

from tests.harness.waiting import wait_until

from .showing import LIVE, TOY, open_streams, show


def test_past_the_limit_viewers_poll_and_referees_still_get_a_stream(start_server, watch):
    server = start_server(program=TOY, env={"SCOREKEEPER_MOST_STREAMS": "3"})
    show(server, one="first")
    streams = [watch(server, LIVE) for _ in range(4)]
    assert [stream.status for stream in streams] == [200, 200, 200, 503]
    assert "first" in server.request(f"{LIVE}?poll=").text
    assert "first" in watch(server, f"{LIVE}?screen=table:one").next().data
    for stream in streams:
        stream.close()
    wait_until(lambda: open_streams(server) == 1)
    assert watch(server, LIVE).status == 200


@pytest.mark.skipif(sys.platform != "linux", reason="Sets and reads limits the Linux way")
def test_viewers_cannot_use_up_the_open_files_or_add_threads(start_server, watch):
    limited = ("sh", "-c", 'ulimit -Sn 100; ulimit -Hn 256; exec "$@"', "sh", *TOY)
    server = start_server(program=limited)
    show(server, one="first")
    statuses = [watch(server, LIVE).status for _ in range(300)]
    assert statuses == [200] * 128 + [503] * 172
    referee = watch(server, f"{LIVE}?screen=table:one")
    show(server, one="saved in a crowd")
    assert referee.until("saved in a crowd")
    assert len(list(Path(f"/proc/{server.process.pid}/task").iterdir())) <= 12
