from argparse import ArgumentParser
from typing import Any

from ...exchange.archives.writing import write_archive
from ...exchange.scratch import write_whole
from ..base import ScorekeeperCommand
from ..files import existing_tournament, writing_file


class Command(ScorekeeperCommand):
    help = "Writes one tournament as a JSON archive, to open on another installation."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("file")

    def handle(self, *args: Any, **options: Any) -> None:
        archive = write_archive(existing_tournament(options["slug"]))
        with writing_file(options["file"]) as path:
            write_whole(path, archive)
