"""Values that take long to work out, kept until what they rest on changes."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Kept(Generic[Value]):
    """One value for each key, so that a tournament in play cannot crowd out the rest."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._entries: dict[Hashable, tuple[object, Value]] = {}
        self._lock = Lock()

    def get(self, key: Hashable, stamp: object, work_out: Callable[[], Value]) -> Value:
        """Read `stamp` before the facts: a value may be newer than its stamp, but never older."""
        entry = self._entries.get(key)
        if entry is None or entry[0] != stamp:
            entry = (stamp, work_out())
        return self._keep(key, entry)

    def renew(self, key: Hashable, from_last: Callable[[Value | None], Value]) -> Value:
        """For a value that knows which of its own parts are outdated."""
        _stamp, last = self._entries.get(key, (None, None))
        return self._keep(key, (None, from_last(last)))

    def _keep(self, key: Hashable, entry: tuple[object, Value]) -> Value:
        with self._lock:
            self._entries.pop(key, None)
            self._entries[key] = entry
            if len(self._entries) > self._most:
                del self._entries[next(iter(self._entries))]
        return entry[1]
