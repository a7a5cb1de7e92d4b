from argparse import ArgumentParser
from typing import Any

from django.db import connection
from django.utils.translation import gettext as _

from ...rules.refusals import Invalid
from ...server import banner, running
from ...server.backing_up import backing_up
from ...server.migrating import migrate_if_needed
from ...services.accounts import setup_path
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

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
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
        with running.listen(host, port) as listener:
            migrate_if_needed()
            self.stdout.write(banner.welcome(listener, is_terminal=self.stdout.isatty()))
            if path := setup_path():
                self.stdout.write(_("Open this link to create the organizer's account:"))
                self.stdout.write(f"  {banner.addresses(listener)[0]}{path}\n\n")
            self.stdout.write(_("Press Ctrl-C to stop."))
            self.stdout.flush()
            with backing_up():
                running.run(listener, workers)
