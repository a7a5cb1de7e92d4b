from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from ...exchange.exports import EXPORTS, export_records
from ...exchange.scratch import write_whole
from ...exchange.tabular.writers import CONTENT_TYPES, csv_text, file_bytes
from ..base import ScorekeeperCommand
from ..files import existing_tournament, writing_file


class Command(ScorekeeperCommand):
    help = "Writes one of a tournament's exports as CSV or .xlsx."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("export", choices=list(EXPORTS))
        parser.add_argument("file", nargs="?", help="A .csv or .xlsx file. Without it, prints CSV.")

    def handle(self, *args: Any, **options: Any) -> None:
        export = EXPORTS[options["export"]]
        records = export_records(existing_tournament(options["slug"]), options["export"])
        if not options["file"]:
            self.stdout.write(csv_text(export.columns, records), ending="")
            return
        with writing_file(options["file"]) as path:
            kind = path.suffix.lower().removeprefix(".")
            if kind not in CONTENT_TYPES:
                raise CommandError("The file's name must end in .csv or .xlsx.")
            write_whole(path, file_bytes(kind, options["export"], export.columns, records))
