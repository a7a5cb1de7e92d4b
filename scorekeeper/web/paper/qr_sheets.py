"""Board signs and scorecards. Their QR codes can hold links that score, so are for organizers."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache

from ...access.actors import Actor
from ...access.addresses import hall_address
from ...models import ScoringLink, Stage, Tournament
from ...queries.event import load_event
from ...queries.event_state import Event, PoolState, StageState
from ...services.accounts.links import board_links, note_printed_address, player_links
from ..lookups import for_its_organizers
from ..mirroring.public import spectators_address
from ..player.scorecard import ScorecardRow, scorecard_rows
from ..public.parts import by_name
from ..public.paths import Paths
from ..public.prizes import full_title
from .sheets import printout

# A longer game gets one cell for its score, since its rounds would not fit across the card.
MOST_ROUND_CELLS = 5


@never_cache
@for_its_organizers
def boards(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    event, address = load_event(tournament.pk), hall_address(request)
    links = board_links(actor, tournament, _boards_in_use(event))
    note_printed_address(actor, tournament, address)
    context = {
        "signs": [(link.boards[0], _redeeming(address, link)) for link in links],
        "public_address": spectators_address(request, tournament),
    }
    return printout(request, event, "boards", context)


def _boards_in_use(event: Event) -> range:
    """Where the event does not say how many it has, as many as the field can fill."""
    highest = max((match.board or 0 for match in event.matches), default=0)
    on_a_board = event.stages[0].stage.fewest_teams if event.stages else 2
    needed = max(highest - event.tournament.first_board + 1, len(event.teams) // on_a_board, 1)
    return event.tournament.boards(needed)


def _redeeming(address: str, link: ScoringLink) -> str:
    return address + reverse("referee:redeem", args=[link.secret])


@never_cache
@for_its_organizers
def scorecards(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    """One for each team in the stage being played, by pool and then by name."""
    event, address = load_event(tournament.pk), hall_address(request)
    stage_state = event.current
    if stage_state is None:
        return printout(request, event, "scorecards", {})
    may_score = tournament.player_scoring != Tournament.PlayerScoring.OFF
    links = player_links(actor, tournament) if may_score else {}
    note_printed_address(actor, tournament, address)
    paths, teams = Paths(tournament), by_name(event)
    printed: list[dict[str, Any]] = []
    for pool in stage_state.pools:
        rows = scorecard_rows(stage_state, pool, pool.playing)
        format = pool.stage.for_pool(pool.name).match_format
        rounds = format.rounds if format.rounds <= MOST_ROUND_CELLS else 0
        printed += [
            {
                "team": team,
                "title": full_title(pool),
                "format": format,
                "has_partners": pool.stage.has_partners,
                "rounds": range(1, rounds + 1),
                "rows": rows[team.id],
                "blanks": range(_games_to_come(stage_state, pool, rows[team.id])),
                "page": f"{address}{paths.team(team.id)}#me",
                "link": _redeeming(address, links[team.id]) if team.id in links else "",
            }
            for team in teams
            if team.id in rows
        ]
    return printout(request, event, "scorecards", {"cards": printed})


def _games_to_come(stage_state: StageState, pool: PoolState, rows: list[ScorecardRow]) -> int:
    """The most that a team can play beyond those drawn, which get an empty row each."""
    if stage_state.stage.kind == Stage.Kind.SWISS:
        return stage_state.swiss_slots_to_come
    last = max((match.slot for match in pool.matches), default=0)
    return last - rows[-1].slot if stage_state.stage.is_bracket and rows else 0
