from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from ...exchange.backups import health, rotation
from ...exchange.backups.making import back_up_if_changed
from ...exchange.backups.restoring import replace_damaged, restore
from ...exchange.backups.salvage import bring_back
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
        parser.add_argument(
            "--keep-newer",
            action="store_true",
            help="From a damaged database, keep the later play of each event that can be read.",
        )

    def handle(self, *args: Any, file: str, overwrite: bool, **options: Any) -> None:
        with using_file(file) as path:
            if not path.exists() and (rotation.folder() / path).exists():
                path = rotation.folder() / path
            if health.check_database():
                self._rescue(path, overwrite, options["keep_newer"])
            else:
                migrate_if_needed()
                if kept := restore(path, overwrite=overwrite):
                    self.stdout.write(f"What was here is backed up in {kept}")
        # So that the newest backup is never one of what was just replaced.
        back_up_if_changed()
        self.stdout.write(f"Restored {path}")

    def _rescue(self, path: Path, overwrite: bool, keep_newer: bool) -> None:
        if not overwrite:
            raise CommandError("The database here is damaged. To set it aside, add --overwrite.")
        rescue = replace_damaged(path, reads_newer=keep_newer)
        self.stdout.write(f"The damaged database is set aside in {rescue.damaged_files}")
        migrate_if_needed()
        for event in rescue.newer:
            if (warnings := bring_back(event)) is not None:
                self.stdout.write(f"Kept the later play of {event.name}.")
                for warning in warnings:
                    self.stderr.write(f"Warning: {event.name}: {warning}.")
            else:
                self.stderr.write(f"Warning: the later play of {event.name} could not be read.")
