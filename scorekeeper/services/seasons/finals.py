"""A knockout of a season's best, seeded by its table."""

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Season, Tournament
from ...queries.calendar import today_in
from ...queries.roster import Entrant, Person
from ...queries.seasons.state import load_season
from ...rules.refusals import Conflict
from ..change import check_consent, writing
from ..entrants.entering import add_entrants
from ..events.presets import PRESETS
from ..events.tournaments import create_tournament
from ..validation import check_range


def start_final(actor: Actor, season: Season, count: int) -> Tournament:
    """In singles, today, and not yet drawn. It does not count in the season itself."""
    actor.check_is_officer_of(season.organization_id)
    state = load_season(season)
    table = state.table
    ranked = [row for row in table.rows if row.rank]
    if len(ranked) < 2:
        raise Conflict(_("A final needs two players with a rank."))
    check_range(count, 2, len(ranked), _("The number of players"))
    doubts = [
        _("%(name)s is not finished, so does not count yet.") % {"name": each.event.title}
        for each in state.in_play
    ]
    last = ranked[count - 1].rank
    if any(row.rank == last for row in ranked[count:]):
        sentence = _("These are level for the last place, so all are entered: %(names)s.")
        level = [table.players[row.player].name for row in ranked if row.rank == last]
        doubts.append(sentence % {"names": ", ".join(level)})
    check_consent(actor, doubts)
    chosen = ranked[:count] + [row for row in ranked[count:] if row.rank == last]
    entrants = [
        Entrant((Person(table.players[row.player].name, player_id=row.player),)) for row in chosen
    ]
    time_zone = Tournament.objects.get(pk=table.events[-1].pk).time_zone
    with writing():
        tournament = create_tournament(
            actor,
            PRESETS["knockout"].stages(1),
            organization=season.organization,
            name=_("%(season)s: final") % {"season": season.name[:150]},
            date=today_in(time_zone),
            time_zone=time_zone,
            is_private=season.is_private,
        )
        add_entrants(actor, tournament, entrants)
    return tournament
