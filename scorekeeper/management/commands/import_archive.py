from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from ...access.actors import OPERATOR
from ...exchange.archives.reading import read_archive
from ...exchange.archives.versions import MOST_MEGABYTES
from ...services.events.replacing import warning_after
from ...services.importing.archive_import import import_archive
from ...services.importing.progress import Progress
from ..base import ScorekeeperCommand
from ..files import read_file, tournament_at


class Command(ScorekeeperCommand):
    help = "Opens a tournament from a JSON archive."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--tournament", metavar="SLUG", help="Open it at another address.")
        parser.add_argument(
            "--replace",
            action="store_true",
            help="Take the place of the copy that is here, which is kept but set aside.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        progress = Progress(lambda step: self.stderr.write(str(step), style_func=str))
        event = read_archive(read_file(options["file"], MOST_MEGABYTES), progress)
        slug = event.settings["slug"] = options["tournament"] or event.settings["slug"]
        if tournament_at(slug) and not options["replace"]:
            raise CommandError(
                f"There is already a tournament at “{slug}”. Add --replace, or --tournament SLUG."
            )
        progress.begin("Saving")
        tournament = import_archive(OPERATOR, event, replace=options["replace"])
        if warning := warning_after(tournament):
            self.stderr.write(f"Warning: {warning}")
        self.stdout.write(f"Opened {tournament.name} at /t/{tournament.slug}/")
