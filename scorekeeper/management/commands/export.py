from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from ...exchange.exports import EXPORTS, export_records
from ...exchange.reference.workbook import REFERENCE, reference_workbook
from ...exchange.scratch import write_whole
from ...exchange.tabular.writers import CONTENT_TYPES, csv_text, file_bytes
from ...models import Meeting, Tournament
from ...rules.names import tidy
from ..base import ScorekeeperCommand
from ..files import existing_tournament, tournament_at, writing_file


class Command(ScorekeeperCommand):
    help = (
        "Writes one of a tournament's exports as CSV or .xlsx. `reference` is a workbook in the"
        " CrokinoleReference layout, of a tournament or a meeting."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("export", choices=[*EXPORTS, REFERENCE])
        parser.add_argument("file", nargs="?", help="A .csv or .xlsx file. Without it, prints CSV.")
        parser.add_argument(
            "--meeting",
            action="store_true",
            help="For `reference`: the slug is a meeting's, even if a tournament has it too.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["export"] == REFERENCE:
            self._write_reference(options["slug"], options["file"] or "", options["meeting"])
        elif options["meeting"]:
            raise CommandError(f"A meeting has only the {REFERENCE} export.")
        else:
            self._write_export(options["slug"], options["export"], options["file"])

    def _write_export(self, slug: str, name: str, file: str | None) -> None:
        columns, records = EXPORTS[name].columns, export_records(existing_tournament(slug), name)
        if not file:
            self.stdout.write(csv_text(columns, records), ending="")
            return
        with writing_file(file) as path:
            kind = path.suffix.lower().removeprefix(".")
            if kind not in CONTENT_TYPES:
                raise CommandError("The file's name must end in .csv or .xlsx.")
            write_whole(path, file_bytes(kind, name, columns, records))

    def _write_reference(self, slug: str, file: str, is_meeting: bool) -> None:
        if not file.lower().endswith(".xlsx"):
            raise CommandError("This export has three sheets, so name a file that ends in .xlsx.")
        with writing_file(file) as path:
            write_whole(path, reference_workbook(self._subject(slug, is_meeting)))

    def _subject(self, slug: str, is_meeting: bool) -> Tournament | Meeting:
        meeting = Meeting.objects.filter(slug=tidy(slug)).first()
        if not is_meeting and (tournament := tournament_at(slug)):
            if meeting:
                self.stderr.write(f"Warning: “{slug}” is also a meeting. For that, add --meeting.")
            return tournament
        if meeting is None:
            wanted = "meeting" if is_meeting else "tournament or meeting"
            raise CommandError(f"There is no {wanted} at “{slug}”.")
        return meeting
