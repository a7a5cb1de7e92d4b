"""How far an import has got, for whoever is waiting for it."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

T = TypeVar("T")

# An import that is over sooner shows nothing.
QUIET_SECONDS = 2.0
SECONDS_BETWEEN = 1.0


class Step(NamedTuple):
    """`total` is 0 for a step that cannot be counted."""

    label: str
    done: int = 0
    total: int = 0

    def __str__(self) -> str:
        return f"{self.label}: {100 * self.done // self.total}%" if self.total else f"{self.label}…"


class Progress:
    def __init__(self, show: Callable[[Step], None] = lambda step: None) -> None:
        self._show = show
        self._label, self._done, self._total = "", 0, 0
        self._quiet_until = self._next_at = time.monotonic() + QUIET_SECONDS

    def begin(self, label: str, total: int = 0) -> None:
        self._label, self._done, self._total = label, 0, total
        self._next_at = self._quiet_until
        self.advance(0)

    def advance(self, count: int = 1) -> None:
        self._done += count
        if (now := time.monotonic()) >= self._next_at:
            self._next_at = now + SECONDS_BETWEEN
            self._show(Step(self._label, self._done, self._total))

    def through(self, label: str, items: Sequence[T]) -> Iterator[T]:
        self.begin(label, len(items))
        for item in items:
            yield item
            self.advance()
