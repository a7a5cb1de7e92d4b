"""The `scorekeeper` command, which is `manage.py` for an installed copy.

It settles what the settings depend on before they load, and turns a fault in the installation
into a plain message.
"""

import argparse
import atexit
import gc
import os
import shutil
import signal
import sys
import tempfile

DEMO_PREFIX = "scorekeeper-demo-"


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "scorekeeper.settings"
    # Starting makes many objects and little garbage.
    gc.set_threshold(20_000, 10, 10)
    try:
        from django.conf import settings
        from django.core.exceptions import ImproperlyConfigured
        from django.core.management import execute_from_command_line
        from django.db import DatabaseError

        from .server.pool import close_pool
    except ImportError:
        sys.exit("Django is not installed here. `python run.py` installs everything and starts.")

    # Being told to stop is Ctrl-C by another name, so that every command tidies up after itself.
    for name in ("SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    # So is closing the terminal, unless nohup has said otherwise.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda number, frame: signal.raise_signal(signal.SIGTERM))
    try:
        _set_environment(sys.argv[1:])
        # Django would hide a fault in the settings behind "Unknown command".
        settings.INSTALLED_APPS  # noqa: B018
        execute_from_command_line(sys.argv)
    except (ImproperlyConfigured, DatabaseError) as error:
        if "--traceback" in sys.argv:
            raise
        if isinstance(error, ImproperlyConfigured):
            sys.exit(str(error))
        advice = " Check that its disk is not full." if "disk I/O" in str(error) else ""
        sys.exit(f"Cannot use the database: {str(error).rstrip().rstrip('.')}.{advice}")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        if settings.configured:
            close_pool()


def _set_environment(arguments: list[str]) -> None:
    if arguments[:1] == ["demo"]:
        folder = tempfile.mkdtemp(prefix=DEMO_PREFIX)
        atexit.register(_remove_demo, folder)
        os.environ.update(
            SCOREKEEPER_DATA_DIR=folder,
            DATABASE_URL="",
            SCOREKEEPER_PUBLIC_URL="",
            SCOREKEEPER_SECRET_KEY="",
        )
    elif arguments[:1] == ["serve"]:
        parser = argparse.ArgumentParser(add_help=False)
        parser.add_argument("--public-url", nargs="?")
        if url := parser.parse_known_args(arguments)[0].public_url:
            os.environ["SCOREKEEPER_PUBLIC_URL"] = url


def _remove_demo(folder: str) -> None:
    """Windows cannot delete an open file. By now the server's threads have ended, and collecting
    what they left closes their connections to the database."""
    from django.db import connections

    connections.close_all()
    gc.unfreeze()
    gc.collect()
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    main()
