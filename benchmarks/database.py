import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg


@contextmanager
def throw_away_database() -> Iterator[None]:
    """With a PostgreSQL DATABASE_URL, a new database on that server. Its own is left alone."""
    url = os.environ.pop("DATABASE_URL", "")
    if not url.startswith("postgres"):
        yield
        return
    with another_database(url) as os.environ["DATABASE_URL"]:
        yield


@contextmanager
def another_database(url: str) -> Iterator[str]:
    """On the same PostgreSQL server."""
    name = f"scorekeeper_bench_{secrets.token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
