from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from ...exchange.backups import health, rotation
from ...exchange.backups.restoring import replace_damaged, restore
from ...server.migrating import migrate_if_needed
from ..base import ScorekeeperCommand
from ..files import using_file


class Command(ScorekeeperCommand):
    help = "Restores a backup into a new or empty database. Stop the server first."
    # The database may be too damaged to open.
    migrates_first = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="A path, or the name of one of the automatic backups.")
        parser.add_argument(
            "--overwrite",
            action="store_true",
            help="Replace a database that is not empty, or is damaged.",
        )

    def handle(self, *args: Any, file: str, overwrite: bool, **options: Any) -> None:
        with using_file(file) as path:
            if not path.exists() and (rotation.folder() / path).exists():
                path = rotation.folder() / path
            if health.check_database():
                self._rescue(path, overwrite)
            else:
                migrate_if_needed()
                if kept := restore(path, overwrite=overwrite):
                    self.stdout.write(f"What was here is backed up in {kept}")
        self.stdout.write(f"Restored {path}")

    def _rescue(self, path: Path, overwrite: bool) -> None:
        if not overwrite:
            raise CommandError("The database here is damaged. To set it aside, add --overwrite.")
        self.stdout.write(f"The damaged database is set aside in {replace_damaged(path)}")
        migrate_if_needed()
