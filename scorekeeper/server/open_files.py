"""Shares out the process's open files, so that viewers can never use up a referee's."""

import sys
from contextlib import suppress
from functools import cache

from django.conf import settings

from ..live.capacity import Capacity

_PLENTY = 65_536
_FOR_THE_PROCESS = 64


@cache
def open_files() -> int:
    """Raises the limit on open files as far as it will go, and returns it."""
    if sys.platform == "win32":
        return _PLENTY
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return _PLENTY
    # macOS reports no hard limit, and may yet refuse more than 10,240.
    for wanted in (_PLENTY, 10_240):
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(limit, soft), hard))
            return max(limit, soft)
    return soft


def most_kept_alive() -> int:
    """Past this many connections, each new one is closed as soon as it has its answer."""
    return max(0, open_files() * 3 // 4 - _FOR_THE_PROCESS)


def stream_capacity() -> Capacity:
    return Capacity(
        viewers=min(settings.MOST_STREAMS, most_kept_alive()),
        reserve=min(1024, open_files() // 8),
    )
