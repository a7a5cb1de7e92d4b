from argparse import ArgumentParser
from functools import partial
from typing import Any

from ...exchange.rating_export import COLUMNS, rating_records
from ...exchange.tabular.writers import csv_text
from ...queries.rating_list import RatedPlayer, rating_list
from ..base import ScorekeeperCommand
from ..files import add_organization_option, add_raw_option, chosen_organization


class Command(ScorekeeperCommand):
    help = "Prints the singles ratings as CSV, or the doubles ratings if there are no others."

    def add_arguments(self, parser: ArgumentParser) -> None:
        kind = parser.add_mutually_exclusive_group()
        kind.add_argument("--singles", action="store_true", help="Even if nobody has one.")
        kind.add_argument("--doubles", action="store_true", help="Each player's, in doubles.")
        parser.add_argument(
            "--with-private", action="store_true", help="Count private tournaments too."
        )
        add_organization_option(parser, "Whose ratings")
        add_raw_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        organization = chosen_organization(options)
        rows = self._rows(organization.pk, options) if organization else []
        text = csv_text(COLUMNS, rating_records(rows), is_raw=options["raw"])
        self.stdout.write(text, ending="")

    def _rows(self, organization_id: int, options: dict[str, Any]) -> list[RatedPlayer]:
        listed = partial(rating_list, organization_id, with_private=options["with_private"])
        rows = listed(doubles=options["doubles"])
        if rows or options["singles"] or options["doubles"]:
            return rows
        if rows := listed(doubles=True):
            self.stderr.write("Only doubles have been played, so these are the doubles ratings.")
        return rows
