"""The one thread on which live screens are read and rendered, however many people watch."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import close_old_connections

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class Unavailable(Exception):
    """A screen cannot be read or drawn just now."""


class RenderThread:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "live")

    def run(
        self, job: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> asyncio.Future[Result]:
        def run_like_a_request() -> Result:
            try:
                return job(*arguments)
            finally:
                close_old_connections()

        return asyncio.get_running_loop().run_in_executor(self._thread, run_like_a_request)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
