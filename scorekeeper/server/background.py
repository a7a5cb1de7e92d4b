"""Work that goes on beside the server, on a thread of its own."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def in_background(
    name: str, work: Callable[[threading.Event], None], *, is_waited_for: bool = False
) -> Iterator[None]:
    """`work` is given an event, set when it should stop. As a rule, Ctrl-C does not wait for it."""
    stopping = threading.Event()
    thread = threading.Thread(target=work, args=[stopping], name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        if is_waited_for:
            thread.join()
