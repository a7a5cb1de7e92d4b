"""Short ways to make a season and read its table."""

import csv
import io

from django.core.management import call_command

from scorekeeper.services.accounts.organizations import organization_for
from scorekeeper.services.seasons.joining import join
from scorekeeper.services.seasons.seasons import create_season
from tests.events import make_event, play_by_seed


def make_season(actor, scale="10,8,6,5", name="Winter", **settings):
    return create_season(actor, organization_for(actor), name, scale=scale, **settings)


def night(actor, season, names, *stages, **settings):
    """A finished tournament in the season, placed in the order of `names`."""
    tournament = make_event(actor, names, *stages, **settings)
    play_by_seed(actor, tournament)
    join(actor, season, [tournament])
    tournament.refresh_from_db()
    return tournament


def printed(season, *options):
    """The `season` command's rows, without the header."""
    call_command("season", season.slug, *options, stdout=(output := io.StringIO()))
    return [",".join(row) for row in csv.reader(io.StringIO(output.getvalue()))][1:]
