import argparse
import asyncio
import os
import platform
import resource
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path

import django

from .database import throw_away_database


def main() -> None:
    parser = argparse.ArgumentParser(prog="run.py bench", description=__package__)
    parser.add_argument("parts", nargs="*", help="see docs/performance.md; default: all")
    parser.add_argument("--viewers", type=int, default=5000)
    parser.add_argument("--seconds", type=int, default=30, help="of steady play")
    options = parser.parse_args()
    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))

    with tempfile.TemporaryDirectory() as folder, throw_away_database():
        os.environ.pop("SCOREKEEPER_PUBLIC_URL", None)
        os.environ.update(
            SCOREKEEPER_DATA_DIR=folder,
            DJANGO_SETTINGS_MODULE="scorekeeper.settings",
            DJANGO_ALLOW_ASYNC_UNSAFE="1",
        )
        django.setup()
        asyncio.run(measure(options, Path(folder)))


async def measure(options: argparse.Namespace, folder: Path) -> None:
    from django.core.management import call_command
    from django.db import connection, connections

    from scorekeeper.server.pool import close_pool

    from . import (
        championship,
        downloads,
        history,
        mirror,
        pages,
        pairing,
        photo_load,
        photos,
        places,
        ratios,
        waits,
    )

    parts: dict[str, Callable[[], Awaitable[None]]] = {
        "pages": pages.standings_page,
        "championship": lambda: championship.run(options.viewers, options.seconds, folder),
        "scale": lambda: pages.ten_times_the_size(folder),
        "swiss": pairing.swiss,
        "rotating": pairing.rotating,
        "start": pages.later_start,
        "downloads": lambda: downloads.run(folder),
        "waits": lambda: waits.run(folder),
        "places": lambda: places.run(folder),
        "ratios": lambda: ratios.run(folder),
        "mirror": lambda: mirror.run(options.seconds, folder),
        "history": history.run,
        "photo-load": photo_load.run,
        "photos": photos.run,
    }
    if unknown := set(options.parts) - set(parts):
        raise SystemExit(f"Unknown: {', '.join(unknown)}. Choose from {', '.join(parts)}.")
    call_command("migrate", verbosity=0)
    print(f"{connection.display_name}, Python {platform.python_version()}, {os.cpu_count()} cores")
    try:
        for name, part in parts.items():
            if name in options.parts or not options.parts:
                print(f"\n{name}")
                await part()
    finally:
        connections.close_all()
        close_pool()


if __name__ == "__main__":
    main()
