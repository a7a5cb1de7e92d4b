import sys
import threading
import webbrowser
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.db import connection
from django.utils.translation import gettext as _

from ...access.addresses import local_address
from ...exchange.backups import health, rotation
from ...exchange.backups.restoring import has_data, is_server_running, server_running
from ...exchange.scratch import remove_leftovers
from ...rules.refusals import Invalid
from ...server import banner, running
from ...server.backing_up import backing_up
from ...server.migrating import migrate_if_needed
from ...services.accounts.organizers import setup_path
from ..base import ScorekeeperCommand


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="0.0.0.0", help="default: every network interface")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes a free one")


class Command(ScorekeeperCommand):
    help = "Runs the server, until Ctrl-C."
    # A server that is refused its port must leave the database of the one that has it alone.
    migrates_first = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)
        parser.add_argument("--workers", type=int, default=1, help="processes, on PostgreSQL")
        # Settings depend on this one, so __main__ has already put it in the environment.
        parser.add_argument("--public-url", help="the address for links and QR codes")
        parser.add_argument(
            "--open",
            action="store_true",
            dest="opens",
            help="open the set-up link or the home page in this computer's browser",
        )

    def handle(self, *, host: str, port: int, workers: int, opens: bool, **options: Any) -> None:
        _check_workers(workers)
        try:
            listener = running.listen(host, port)
        except running.PortInUse:
            if not (opens and is_server_running()):
                raise
            self.stdout.write(_("Crokinole Scorekeeper is already running, in another window."))
            webbrowser.open(local_address(host, port) + (setup_path() or "/"))
            return
        with listener:
            remove_leftovers()
            damage = health.check_database()
            if damage and damage.backup and opens:
                self._offer(damage.backup, str(damage))
            migrate_if_needed()
            if opens and not damage and (backup := _backup_of_lost_data()):
                self._offer(backup.name, _is_empty(backup))
            path = setup_path()
            self.stdout.write(banner.welcome(listener, is_terminal=self.stdout.isatty()))
            self.stdout.write(banner.data_notes())
            if path:
                self.stdout.write(_("Open this link to create the organizer's account:"))
                self.stdout.write(f"  {banner.addresses(listener)[0]}{path}\n\n")
            self._warn_of_lost_data()
            self.stdout.write(_("Press Ctrl-C to stop."))
            self.stdout.flush()
            if opens:
                page = local_address(host, listener.getsockname()[1]) + (path or "/")
                # Some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
            with server_running(), backing_up():
                running.run(listener, workers)

    def _offer(self, backup: str, why: str) -> None:
        """Somebody who started by a double click has no prompt at which to type a command."""
        if sys.stdin and sys.stdin.isatty():
            self.stdout.write(f"\n{why}\n\n")
            self.stdout.write("Or restore it now? Nothing is deleted.")
            self.stdout.write("Type yes and press Enter, or only Enter to go on without restoring.")
            self.stdout.flush()
            if sys.stdin.readline().strip().lower() in {"y", "yes"}:
                call_command("restore", backup, overwrite=True, keep_newer=True)

    def _warn_of_lost_data(self) -> None:
        if damage := health.known_damage():
            self.stderr.write(f"{damage}\n\n")
        elif backup := _backup_of_lost_data():
            self.stderr.write(f"{_is_empty(backup)}\n\n")


def _backup_of_lost_data() -> Path | None:
    """SQLite takes a file that is missing, or cut to nothing, for a new database."""
    return rotation.newest_good() if rotation.stored() and not has_data() else None


def _is_empty(backup: Path) -> str:
    advice = _("The database is empty, but there is a backup. To restore it, run:")
    return f"{advice}\n  {health.restore_command(backup)}"


def _check_workers(workers: int) -> None:
    if workers < 1:
        raise Invalid(_("There must be at least one worker."))
    if workers > 1 and connection.vendor == "sqlite":
        raise Invalid(
            _(
                "Several workers need PostgreSQL: SQLite takes one writer at a time, and "
                "cannot tell one worker of another's results. Set DATABASE_URL, or leave "
                "out --workers."
            )
        )
