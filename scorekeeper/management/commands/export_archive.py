from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from ...exchange.archives.writing import write_archive, write_meeting_archive
from ...exchange.scratch import write_whole
from ...models import Meeting
from ...rules.names import tidy
from ..base import ScorekeeperCommand
from ..files import existing_tournament, writing_file


class Command(ScorekeeperCommand):
    help = "Writes a tournament or a meeting as a JSON archive, to open on another installation."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("file")
        parser.add_argument("--meeting", action="store_true", help="The slug is a meeting's.")

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["meeting"]:
            archive = write_archive(existing_tournament(options["slug"]))
        elif meeting := Meeting.objects.filter(slug=tidy(options["slug"])).first():
            archive = write_meeting_archive(meeting)
        else:
            raise CommandError(f"There is no meeting at “{options['slug']}”.")
        with writing_file(options["file"]) as path:
            write_whole(path, archive)
