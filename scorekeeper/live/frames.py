"""Server-sent events as the very bytes that go to every viewer, compressed once."""

import re
import zlib
from collections.abc import Iterable
from functools import cached_property

_LINE_BREAK = re.compile(r"\r\n?|\n")


def _chunk(data: bytes) -> bytes:
    return b"%x\r\n%b\r\n" % (len(data), data)


GZIP_OPENING = _chunk(b"\x1f\x8b\x08\0\0\0\0\0\0\xff")


class Frame:
    """Some events, as one chunk of an HTTP response. Their id is the tournament's version."""

    def __init__(self, events: Iterable[tuple[str, str]], version: int | None = None) -> None:
        id_line = "" if version is None else f"id: {version}\n"
        self._text = "".join(
            f"event: {name}\n{id_line}data: {_as_data_lines(data)}\n\n" for name, data in events
        ).encode(errors="replace")

    @cached_property
    def plain(self) -> bytes:
        return _chunk(self._text)

    @cached_property
    def gzipped(self) -> bytes:
        """Blocks that refer to nothing before them, so they fit into anyone's gzip stream."""
        deflater = zlib.compressobj(wbits=-zlib.MAX_WBITS)
        return _chunk(deflater.compress(self._text) + deflater.flush(zlib.Z_FULL_FLUSH))


def _as_data_lines(data: str) -> str:
    return _LINE_BREAK.sub("\ndata: ", data) if "\r" in data else data.replace("\n", "\ndata: ")


HEARTBEAT = Frame([("heartbeat", "1")])
