from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from ...exchange.backups.making import back_up
from ..base import ScorekeeperCommand
from ..files import writing_file


class Command(ScorekeeperCommand):
    help = "Writes the whole installation to one file. It is safe while play goes on."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")

    def handle(self, *args: Any, **options: Any) -> None:
        with writing_file(options["file"]) as path:
            if path.exists() and not path.is_file():
                raise CommandError(f"A backup cannot take the place of {path}. Name a new file.")
            back_up(path.resolve())
        self.stdout.write(f"Backed up to {path}")
