"""The parts of a live screen, and the cache that lets each be rendered only once.

A part's name means one thing within a tournament, meeting or season, so its HTML is shared by
screens, streams and pages. It must hold nothing that depends on who is looking, such as a CSRF
token.
"""

import re
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from threading import Lock

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import get_language

_NAME = re.compile(r"[a-z0-9-]+")
# Events that mean something else to the stream or to the browser.
_RESERVED_NAMES = {"layout", "heartbeat", "open", "message", "error"}


@dataclass(frozen=True)
class Part:
    """`render` is called again only when `stamp` has changed."""

    name: str
    stamp: Hashable
    render: Callable[[], str]
    css: str = ""

    def __post_init__(self) -> None:
        if not _NAME.fullmatch(self.name) or self.name in _RESERVED_NAMES:
            raise ValueError(f"{self.name!r} cannot be the name of a part")


# Takes a `live_id` and an argument. Raises LookupError for an argument that it does not know.
Screen = Callable[[int, str], Sequence[Part]]


class PartCache:
    """The latest HTML of each part. Past `most_characters`, the longest unused are dropped."""

    # What an entry weighs beside its HTML, so that empty parts are bounded too.
    _OVERHEAD = 500

    def __init__(self, most_characters: int) -> None:
        self._room = most_characters
        self._entries: OrderedDict[Hashable, tuple[Hashable, str]] = OrderedDict()
        self._lock = Lock()

    def html(self, tournament_id: int, part: Part) -> str:
        key = (tournament_id, get_language(), part.name)
        with self._lock:
            entry = self._entries.get(key)
            if entry and entry[0] == part.stamp:
                self._entries.move_to_end(key)
                return entry[1]
        html = part.render()
        with self._lock:
            self._drop(key)
            self._entries[key] = (part.stamp, html)
            self._room -= len(html) + self._OVERHEAD
            while self._room < 0:
                self._drop(next(iter(self._entries)))
        return html

    def _drop(self, key: Hashable) -> None:
        if entry := self._entries.pop(key, None):
            self._room += len(entry[1]) + self._OVERHEAD


_cache = PartCache(most_characters=24_000_000)


def render_part(tournament_id: int, part: Part) -> str:
    return _cache.html(tournament_id, part)


def wrap_part(name: str, css: str, html: str) -> str:
    classes = escape(f"part {css}".strip())
    return f'<div id="part-{name}" class="{classes}">{html}</div>'


def render_layout(tournament_id: int, parts: Sequence[Part]) -> SafeString:
    return SafeString(
        "".join(wrap_part(part.name, part.css, render_part(tournament_id, part)) for part in parts)
    )
