from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management.base import CommandError

from ...access.actors import OPERATOR
from ...exchange.places.columns import ROLES, lay_out_places
from ...exchange.places.reading import UnclearDates, read_places
from ...exchange.tabular.dates import ORDERS
from ...models import Organization, Season
from ...rules.names import tidy
from ...services.accounts.organizations import locked, organization_for
from ...services.change import writing
from ...services.importing.places.parsed import first_few
from ...services.importing.places.plan import plan_places
from ...services.importing.places.saving import PlacesImport
from ...services.seasons.seasons import change_season, create_season
from ..files import ImportCommand, chosen_organization


class Command(ImportCommand):
    help = "Reads final places, and creates the season, tournaments and players that are missing."

    def add_destination(self, parser: ArgumentParser) -> None:
        parser.add_argument("--season", metavar="SLUG", help="The season that they count in.")
        parser.add_argument("--name", help="The name of a season that has to be created.")
        parser.add_argument("--scale", help="tour, points, or a list such as 10,8,6,5,4.")
        parser.add_argument("--best", type=int, metavar="N", help="How many scores count.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--date-order", default="", choices=ORDERS, help="For dates such as 01/02/2024."
        )
        parser.add_argument(
            "--replace",
            action="store_true",
            help="Remove the places that the file does not have from the tournaments that it has.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        slug = options["season"]
        settings = {name: options[name] for name in ("scale", "best") if options[name] is not None}
        if slug is None and (settings or options["name"]):
            raise CommandError("--scale, --best and --name belong to a season. Give --season too.")
        if slug is not None and not tidy(slug):
            raise CommandError("--season needs a slug, such as tour-2026.")
        layout, notes = lay_out_places(self.source(options), options["columns"])
        self.warn(notes)
        try:
            with self.offering_columns(ROLES):
                places = read_places(layout, options["date_order"])
        except UnclearDates as refusal:
            raise CommandError(f"{refusal}\nGive --date-order dmy or mdy.") from refusal
        season = Season.objects.filter(slug=tidy(slug or "")).first()
        organization = _organization(season, options)
        planner = partial(
            plan_places, given=places.tournaments, answers={}, replaces=options["replace"]
        )
        work = PlacesImport(organization.pk if organization else None, planner)
        with writing():
            organization = locked(organization or organization_for(OPERATOR))
            if season and settings:
                season = change_season(OPERATOR, season, **settings)
            elif slug and not season:
                name = options["name"] or slug
                season = create_season(OPERATOR, organization, name, slug=tidy(slug), **settings)
            work.save(OPERATOR, organization, season)
        plan = work.plan
        self.warn([*places.notes, *plan.notes, *plan.near_misses, *first_few(plan.changes)])
        if any(own.kept for own in plan.tournaments):
            self.warn(["To remove the places that the file does not have, add --replace."])
        if season and season.scale == "points" and plan.any_has_only_places:
            self.warn(["The scale is points, so a tournament with only places scores nothing."])
        is_any_private = any(own.stored and own.stored.is_private for own in plan.tournaments)
        if season and not season.is_private and is_any_private:
            self.warn(["Some of these are stored as private, so do not count in a public season."])
        self.stdout.write(str(plan))


def _organization(season: Season | None, options: dict[str, Any]) -> Organization | None:
    chosen = chosen_organization(options)
    if season and options["organization"] and chosen != season.organization:
        raise CommandError(f"The season “{season.slug}” belongs to another organization.")
    return season.organization if season else chosen
