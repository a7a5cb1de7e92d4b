from argparse import ArgumentParser
from typing import Any

from ...exchange.backups import restore
from ..base import ScorekeeperCommand
from ..files import using_file


class Command(ScorekeeperCommand):
    help = "Restores a backup into a new or empty database. Stop the server first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")
        parser.add_argument(
            "--overwrite", action="store_true", help="Replace a database that is not empty."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        with using_file(options["file"]) as path:
            kept = restore(path, overwrite=options["overwrite"])
        if kept:
            self.stdout.write(f"What was here is backed up in {kept}")
        self.stdout.write(f"Restored {path}")
