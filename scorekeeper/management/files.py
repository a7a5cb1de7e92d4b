"""What the commands that read and write files share."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.db import connection

from ..access.actors import OPERATOR
from ..exchange.exports import EXPORTS, export_records
from ..exchange.tabular.delimited import SEPARATORS
from ..exchange.tabular.grid import MOST_MEGABYTES, Source, check_size
from ..exchange.tabular.headings import UnclearColumns
from ..exchange.tabular.writers import csv_text
from ..models import Organization, Organizer, Tournament
from ..rules.names import tidy
from ..services.accounts.organizations import organization_for, usual_organization
from .base import ScorekeeperCommand


@contextmanager
def using_file(name: str) -> Iterator[Path]:
    try:
        yield Path(name)
    except OSError as error:
        raise CommandError(f"Cannot use {name}: {error.strerror or error}.") from error


@contextmanager
def writing_file(name: str) -> Iterator[Path]:
    with using_file(name) as path:
        database = str(Path(connection.settings_dict["NAME"]).resolve())
        if str(path.resolve()) in (database, f"{database}-wal", f"{database}-shm"):
            raise CommandError(f"{path} is the database itself. Name a new file.")
        yield path


def read_file(name: str, most_megabytes: int = MOST_MEGABYTES) -> bytes:
    """`-` is standard input."""
    with using_file(name) as path, sys.stdin.buffer if name == "-" else path.open("rb") as file:
        check_size(os.fstat(file.fileno()).st_size, most_megabytes)
        data = bytearray()
        # A pipe has no size to check beforehand.
        while chunk := file.read(2**20):
            data += chunk
            check_size(len(data), most_megabytes)
    return bytes(data)


def tournament_at(slug: str) -> Tournament | None:
    return Tournament.objects.filter(slug=tidy(slug)).exclude(owner=None).first()


def existing_tournament(slug: str) -> Tournament:
    tournament = tournament_at(slug)
    if tournament is None:
        raise CommandError(f"There is no tournament at “{slug}”.")
    return tournament


def add_organization_option(parser: ArgumentParser, role: str = "Who owns what is created") -> None:
    parser.add_argument(
        "--organization",
        default="",
        metavar="SLUG",
        help=f"{role}, as in /o/SLUG/. Left out, the first organizer's.",
    )


def add_raw_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--raw", action="store_true", help="No apostrophe before a name that starts with = + - @."
    )


def chosen_organization(options: dict[str, Any]) -> Organization | None:
    """None on an installation that has none yet. It is made with the first event."""
    if options["organization"]:
        return organization_for(OPERATOR, options["organization"])
    return usual_organization(Organizer.objects.order_by("pk").first())


class ImportCommand(ScorekeeperCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", help="CSV, TSV, plain text, .xlsx, .xls or .ods; - for standard input."
        )
        self.add_destination(parser)
        add_organization_option(parser)
        parser.add_argument("--encoding", default="", help="Such as utf-8, cp1252 or cp1250.")
        parser.add_argument("--separator", default="", choices=list(SEPARATORS))
        parser.add_argument("--sheet", default="", help="Which sheet of a workbook to read.")
        parser.add_argument(
            "--header", type=int, metavar="ROW", help="The header's row, or 0 if there is none."
        )
        parser.add_argument(
            "--columns",
            default=(),
            type=lambda text: text.split(","),
            metavar="A,B",
            help="What each column holds, in order. Leave one empty to pass it over.",
        )

    def add_destination(self, parser: ArgumentParser) -> None:
        parser.add_argument("--tournament", required=True, metavar="SLUG")
        parser.add_argument("--name", help="The name of a tournament that has to be created.")

    def source(self, options: dict[str, Any]) -> Source:
        content = read_file(options["file"])
        return Source(content, *(options[o] for o in ("encoding", "separator", "sheet", "header")))

    @contextmanager
    def offering_columns(self, roles: Iterable[str]) -> Iterator[None]:
        try:
            yield
        except UnclearColumns as refusal:
            how = f"Give --columns, in their order, from: {', '.join(roles)}."
            if header := refusal.layout.header:
                how += f" If row {header.number} is no header, give --header 0."
            raise CommandError(f"{refusal} {how}") from refusal

    def warn(self, notes: Iterable[object]) -> None:
        for note in notes:
            self.stderr.write(f"Warning: {note}")


class ExportCommand(ScorekeeperCommand):
    """Prints one of the exports as CSV."""

    export: str

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        add_raw_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        records = export_records(existing_tournament(options["slug"]), self.export)
        text = csv_text(EXPORTS[self.export].columns, records, is_raw=options["raw"])
        self.stdout.write(text, ending="")
