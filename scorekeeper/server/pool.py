from django.db import connections


def close_pool() -> None:
    """PostgreSQL's pool has threads, which hold up the interpreter's exit if they are left."""
    for connection in connections.all(initialized_only=True):
        if close := getattr(connection, "close_pool", None):
            close()
