from argparse import ArgumentParser
from datetime import date
from typing import Any

from django.core.management.base import CommandError

from ...access.actors import OPERATOR
from ...exchange.results.names import NameCheck
from ...exchange.results.reading import lay_out_results, read_results
from ...exchange.results.roles import READ_ROLES
from ...models import Tournament
from ...services.change import NeedsConsent
from ...services.events.tournaments import edit_tournament
from ...services.importing.progress import Progress
from ...services.importing.results import import_results
from ...standings.tiebreaks import parse_tiebreaks
from ..files import ImportCommand, chosen_organization, tournament_at


class Command(ImportCommand):
    help = "Reads results, and creates the tournament, stages, pools and teams that are missing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--format", default="", help="classic, tournament, race-9, best-of-3")
        parser.add_argument("--tiebreaks", default="", metavar="A,B", help="In order.")
        parser.add_argument("--date", metavar="YYYY-MM-DD", help="When the event was played.")
        parser.add_argument(
            "--yes",
            action="store_true",
            help="Go ahead even if a later stage or imported places are affected, "
            "or a new name may be misspelt.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        slug, tiebreaks = options["tournament"], parse_tiebreaks(options["tiebreaks"].split(","))
        played_on = _day(options["date"]) if options["date"] else None
        progress = Progress(lambda step: self.stderr.write(str(step), style_func=str))
        layout, notes = lay_out_results(self.source(options), options["columns"])
        self.warn(notes)
        stored = tournament_at(slug)
        organization = stored.organization if stored else chosen_organization(options)
        names = NameCheck(organization.pk if organization else None)
        try:
            with self.offering_columns(READ_ROLES):
                results = read_results(layout, stored, options["format"], progress, names)
        finally:
            self.warn(names.near_misses)
        name = options["name"] or slug
        tournament = stored or Tournament(
            slug=slug, name=name, team_size=results.team_size, organization=organization
        )
        if played_on and not stored:
            tournament.date = played_on
        actor = OPERATOR.agreeing() if options["yes"] else OPERATOR
        given = (actor, tournament, results.stages, tiebreaks)
        try:
            report = import_results(*given, near_misses=names.near_misses, progress=progress)
        except NeedsConsent as refusal:
            raise CommandError(f"{refusal} To go ahead, add --yes.") from refusal
        if played_on and stored:
            edit_tournament(actor, stored, date=played_on)
        self.warn([*results.notes, *report.notes])
        self.stdout.write(str(report))


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError as error:
        raise CommandError(f"“{text}” is not a date. Write it as YYYY-MM-DD.") from error
