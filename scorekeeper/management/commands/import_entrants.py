from argparse import ArgumentParser
from typing import Any

from ...access.actors import OPERATOR
from ...exchange.entry_lists.columns import ROLES
from ...exchange.entry_lists.reading import read_entry_list, save_entry_list
from ...models import Tournament
from ...services.change import writing
from ...services.events.presets import DEFAULT_PRESET, PRESETS
from ...services.events.tournaments import create_tournament
from ..files import ImportCommand, chosen_organization, tournament_at


class Command(ImportCommand):
    help = "Reads an entry list, and creates the tournament if it is missing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--team-size", type=int, choices=[1, 2], help="Of a new tournament: 2 for doubles."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        source = self.source(options)
        with writing(), self.offering_columns(ROLES):
            tournament = tournament_at(options["tournament"])
            if tournament is None and options["team_size"]:
                tournament = self._create(options, options["team_size"])
            roster = tournament.organization if tournament else chosen_organization(options)
            roster_id = roster.pk if roster else None
            entries = read_entry_list(source, roster_id, tournament, options["columns"])
            self.warn([*entries.notes, *entries.doubts])
            tournament = tournament or self._create(options, entries.team_size)
            added = save_entry_list(OPERATOR, tournament, entries)
        known = sum(listed.is_entered for listed in entries.entrants)
        self.stdout.write(f"Entrants added: {len(added)}. Already entered: {known}.")

    def _create(self, options: dict[str, Any], team_size: int) -> Tournament:
        slug, stages = options["tournament"], PRESETS[DEFAULT_PRESET].stages(team_size)
        settings = {"name": options["name"] or slug, "team_size": team_size}
        organization = chosen_organization(options)
        return create_tournament(OPERATOR, stages, slug=slug, organization=organization, **settings)
