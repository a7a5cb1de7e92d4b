from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from ...exchange.season_exports import COLUMNS, season_columns, season_records
from ...exchange.tabular.writers import csv_text
from ...models import Season
from ...queries.seasons.state import load_season
from ...rules.names import tidy
from ..base import ScorekeeperCommand


class Command(ScorekeeperCommand):
    help = "Prints a season's table, as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument(
            "--scores", action="store_true", help="Add the club, and a column for each tournament."
        )
        parser.add_argument(
            "--raw",
            action="store_true",
            help="No apostrophe before a name that starts with = + - @.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        season = Season.objects.filter(slug=tidy(options["slug"])).first()
        if season is None:
            raise CommandError(f"There is no season at “{options['slug']}”.")
        table = load_season(season).table
        columns = season_columns(table) if options["scores"] else COLUMNS
        text = csv_text(columns, season_records(table), is_raw=options["raw"])
        self.stdout.write(text, ending="")
