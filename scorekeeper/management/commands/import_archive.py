from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from ...access.actors import OPERATOR
from ...exchange.archives.reading import read_any_archive
from ...exchange.archives.versions import MOST_MEGABYTES
from ...models import Meeting
from ...services.events.replacing import warning_after
from ...services.importing.meeting_import import ArchivedMeeting, events_in, open_any
from ...services.importing.progress import Progress
from ..base import ScorekeeperCommand
from ..files import add_organization_option, read_file, tournament_at


class Command(ScorekeeperCommand):
    help = "Opens a tournament or a meeting from a JSON archive."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--tournament", metavar="SLUG", help="Open it at another address.")
        add_organization_option(parser)
        parser.add_argument(
            "--replace",
            action="store_true",
            help="Take the place of the copy that is here, which is kept but set aside.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        progress = Progress(lambda step: self.stderr.write(str(step), style_func=str))
        archived = read_any_archive(read_file(options["file"], MOST_MEGABYTES), progress)
        slug = archived.settings["slug"] = options["tournament"] or archived.settings["slug"]
        is_meeting = isinstance(archived, ArchivedMeeting)
        is_here = Meeting.objects.filter(slug=slug).exists() if is_meeting else tournament_at(slug)
        if is_here and not options["replace"]:
            kind = "meeting" if is_meeting else "tournament"
            raise CommandError(
                f"There is already a {kind} at “{slug}”. Add --replace, or --tournament SLUG."
            )
        progress.begin("Saving")
        opened = open_any(OPERATOR, archived, options["organization"], replace=options["replace"])
        for warning in filter(None, map(warning_after, events_in(opened))):
            self.stderr.write(f"Warning: {warning}")
        self.stdout.write(f"Opened {opened.name} at /{'m' if is_meeting else 't'}/{opened.slug}/")
