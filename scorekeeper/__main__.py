"""The `scorekeeper` command, which is `manage.py` for an installed copy.

It settles what the settings depend on before they load, and turns a fault in the installation
into a plain message.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

DEMO_PREFIX = "scorekeeper-demo-"


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "scorekeeper.settings"
    try:
        from django.conf import settings
        from django.core.exceptions import ImproperlyConfigured
        from django.core.management import execute_from_command_line
        from django.db import DatabaseError

        from .server.pool import close_pool
    except ImportError:
        sys.exit("Django is not installed here. `python run.py` installs everything and starts.")

    try:
        with _environment_for(sys.argv[1:]):
            # Django would hide a fault in the settings behind "Unknown command".
            settings.INSTALLED_APPS  # noqa: B018
            execute_from_command_line(sys.argv)
    except (ImproperlyConfigured, DatabaseError) as error:
        if "--traceback" in sys.argv:
            raise
        is_database = isinstance(error, DatabaseError)
        sys.exit(f"Cannot use the database: {error}" if is_database else str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        if settings.configured:
            close_pool()


@contextmanager
def _environment_for(arguments: list[str]) -> Iterator[None]:
    if arguments[:1] == ["demo"]:
        with tempfile.TemporaryDirectory(prefix=DEMO_PREFIX, ignore_cleanup_errors=True) as folder:
            os.environ.update(
                SCOREKEEPER_DATA_DIR=folder,
                DATABASE_URL="",
                SCOREKEEPER_PUBLIC_URL="",
                SCOREKEEPER_SECRET_KEY="",
            )
            yield
        return
    if arguments[:1] == ["serve"]:
        parser = argparse.ArgumentParser(add_help=False)
        parser.add_argument("--public-url", nargs="?")
        if url := parser.parse_known_args(arguments)[0].public_url:
            os.environ["SCOREKEEPER_PUBLIC_URL"] = url
    yield


if __name__ == "__main__":
    main()
