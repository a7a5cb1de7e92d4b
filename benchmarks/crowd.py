"""Viewers on real streams, in a process of their own, noting when each version reaches them."""

import multiprocessing
import re
import select
import socket
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from multiprocessing.connection import Connection

LONGEST_RUN_SECONDS = 1800


@dataclass
class Sightings:
    """For each step from one version to another: how many viewers took it, and when the last."""

    viewers: int
    steps: dict[tuple[int, int], tuple[int, float]] = field(default_factory=dict)
    frames: dict[int, bytes] = field(default_factory=dict)  # compressed, by version
    dropped: int = 0

    def reached_everyone(self, version: int) -> float:
        steps = [seen for (old, new), seen in self.steps.items() if old < version <= new]
        if (count := sum(count for count, _at in steps)) != self.viewers:
            raise RuntimeError(f"Version {version} reached {count} of {self.viewers} viewers.")
        return max(at for _count, at in steps)


@dataclass(slots=True)
class _Viewer:
    connection: socket.socket
    unread: bytes = b""
    has_headers: bool = False
    version: int = -1


@lru_cache(maxsize=512)
def _version_in(frame: bytes) -> int:
    """Frames are compressed apart and the same for everyone, so each is unpacked only once."""
    if frame.startswith(b"\x1f\x8b"):
        return -1
    ids = re.findall(rb"^id: (\d+)$", zlib.decompressobj(-15).decompress(frame), re.MULTILINE)
    return max(map(int, ids), default=-1)


def _read(viewer: _Viewer, sightings: Sightings) -> bool:
    data = viewer.connection.recv(1 << 18)
    unread = viewer.unread + data
    if not viewer.has_headers and b"\r\n\r\n" in unread:
        head, unread = unread.split(b"\r\n\r\n", 1)
        viewer.has_headers = True
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"A stream was refused: {head[:40]!r}")
    while viewer.has_headers and (start := unread.find(b"\r\n") + 2) > 1:
        end = start + int(unread[: start - 2], 16)
        if len(unread) < end + 2:
            break
        frame, unread = unread[start:end], unread[end + 2 :]
        if (version := _version_in(frame)) > viewer.version:
            step = viewer.version, version
            sightings.steps[step] = sightings.steps.get(step, (0, 0))[0] + 1, time.time()
            sightings.frames.setdefault(version, frame)
            viewer.version = version
    viewer.unread = unread
    return bool(data)


def _watch(port: int, paths: list[str], parent: Connection) -> None:
    sightings = Sightings(len(paths))
    viewers: dict[int, _Viewer] = {}
    events = select.epoll()
    events.register(parent.fileno(), select.EPOLLIN)
    deadline = time.monotonic() + LONGEST_RUN_SECONDS

    def read_what_has_come() -> bool:
        for number, _event in events.poll(0.5):
            if number == parent.fileno():
                return False
            if not _read(viewers[number], sightings):
                events.unregister(number)
                sightings.dropped += 1
        return time.monotonic() < deadline

    for start in range(0, len(paths), 100):
        batch = []
        for path in paths[start : start + 100]:
            connection = socket.create_connection(("127.0.0.1", port))
            request = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n\r\n"
            connection.sendall(request.encode())
            events.register(connection, select.EPOLLIN)
            batch.append(viewers.setdefault(connection.fileno(), _Viewer(connection)))
        while any(viewer.version < 0 for viewer in batch) and read_what_has_come():
            pass
    parent.send("watching")
    while read_what_has_come():
        pass
    parent.send(sightings)


@contextmanager
def watching(port: int, paths: list[str]) -> Iterator[Sightings]:
    """One viewer for each path. What they saw is filled in when the block ends."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_watch, args=(port, paths, theirs), daemon=True)
    process.start()
    theirs.close()
    sightings = Sightings(len(paths))
    try:
        ours.recv()
        yield sightings
        ours.send("stop")
        vars(sightings).update(vars(ours.recv()))
    finally:
        process.kill()
        process.join()
