from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from ...exchange.exports import EXPORTS
from ...exchange.scratch import write_whole
from ...exchange.tabular.writers import CONTENT_TYPES, csv_text, file_bytes
from ...queries.event import load_event
from ..base import ScorekeeperCommand
from ..files import existing_tournament, writing_file


class Command(ScorekeeperCommand):
    help = "Writes one of a tournament's tables as CSV or .xlsx."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("table", choices=list(EXPORTS))
        parser.add_argument("file", nargs="?", help="A .csv or .xlsx file. Without it, prints CSV.")

    def handle(self, *args: Any, **options: Any) -> None:
        export = EXPORTS[options["table"]]
        records = export.records(load_event(existing_tournament(options["slug"]).pk))
        if not options["file"]:
            self.stdout.write(csv_text(export.columns, records), ending="")
            return
        with writing_file(options["file"]) as path:
            kind = path.suffix.lower().removeprefix(".")
            if kind not in CONTENT_TYPES:
                raise CommandError("The file's name must end in .csv or .xlsx.")
            write_whole(path, file_bytes(kind, options["table"], export.columns, records))
