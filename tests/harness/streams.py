"""A viewer with no browser: reads server-sent events from a real server."""

import http.client
import socket
import zlib
from dataclasses import dataclass

import pytest

from .waiting import PATIENCE


@dataclass
class Event:
    name: str
    data: str
    id: str


class Stream:
    def __init__(self, port, path, headers=None, *, client=None, receive_buffer=None):
        self._client = client or http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        if receive_buffer:
            self._client.sock = socket.socket()
            self._client.sock.settimeout(PATIENCE)
            self._client.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
            self._client.sock.connect(("127.0.0.1", port))
        self._client.request("GET", path, headers=headers or {})
        self._response = self._client.getresponse()
        self.status = self._response.status
        self.headers = self._response.headers
        is_gzipped = self.headers["content-encoding"] == "gzip"
        self._decode = zlib.decompressobj(31).decompress if is_gzipped else bytes
        self._text = b""

    def next(self, *, heartbeats=False):
        """The next event, or None once the server has hung up."""
        for _ in range(PATIENCE // 4):
            event = self._read_event()
            if event is None or heartbeats or event.name != "heartbeat":
                return event
        raise AssertionError("Nothing came but heartbeats")

    def until(self, text):
        """Every event up to the first that holds the text."""
        events = []
        while not events or text not in events[-1].data:
            events.append(self.next())
            assert events[-1], f"The stream ended before {text!r}"
        return events

    def close(self):
        self._response.close()
        self._client.close()

    def _read_event(self):
        while b"\n\n" not in self._text:
            try:
                data = self._response.read1()
            except (http.client.IncompleteRead, ConnectionError):
                data = b""
            if not data:
                return None
            self._text += self._decode(data)
        block, self._text = self._text.split(b"\n\n", 1)
        fields = {"event": [], "data": [], "id": []}
        for line in block.decode().split("\n"):
            name, value = line.split(": ", 1)
            fields[name].append(value)
        return Event(*("\n".join(values) for values in fields.values()))


@pytest.fixture
def watch():
    """watch(server, path, headers=None) gives a Stream, closed when the test ends."""
    streams = []

    def open_one(server, path, headers=None, **options):
        streams.append(Stream(server.port, path, headers, **options))
        return streams[-1]

    yield open_one
    for stream in streams:
        stream.close()
