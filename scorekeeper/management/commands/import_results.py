from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from ...access.actors import OPERATOR
from ...exchange.results.reading import lay_out_results, read_results
from ...models import Tournament
from ...services.change import NeedsConsent
from ...services.importing.progress import Progress
from ...services.importing.results import import_results
from ...standings.tiebreaks import parse_tiebreaks
from ..files import ImportCommand, tournament_at


class Command(ImportCommand):
    help = "Reads results, and creates the tournament, stages, pools and teams that are missing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--format", default="", help="classic, tournament, race-9, best-of-3")
        parser.add_argument("--tiebreaks", default="", metavar="A,B", help="In order.")
        parser.add_argument(
            "--yes", action="store_true", help="Go ahead even if a later stage is affected."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        slug, tiebreaks = options["tournament"], parse_tiebreaks(options["tiebreaks"].split(","))
        progress = Progress(lambda step: self.stderr.write(str(step), style_func=str))
        layout, notes = lay_out_results(self.source(options), options["columns"])
        self.warn(notes)
        stored = tournament_at(slug)
        results = read_results(layout, stored, options["format"], progress)
        name = options["name"] or slug
        tournament = stored or Tournament(slug=slug, name=name, team_size=results.team_size)
        actor = OPERATOR.agreeing() if options["yes"] else OPERATOR
        try:
            report = import_results(actor, tournament, results.stages, tiebreaks, progress=progress)
        except NeedsConsent as refusal:
            raise CommandError(f"{refusal} To go ahead, add --yes.") from refusal
        self.warn([*results.notes, *report.notes])
        self.stdout.write(str(report))
