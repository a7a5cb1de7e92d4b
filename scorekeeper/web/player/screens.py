"""A team's live page: what is next, where it stands, and its scorecard for each stage."""

from typing import Any

from django.utils.translation import gettext as _

from ...live.parts import Part
from ...queries.event import load_event
from ...queries.event_state import Event, PoolState, StageState
from ...queries.info import TeamInfo
from ...queries.outlook import prospects
from ...queries.places import places
from ...queries.stage_names import stage_name
from ...queries.upcoming import next_matches
from ..clock import clock_part
from ..mirroring.public import as_of_parts
from ..public.markup import tile_list
from ..public.pairings import pairing
from ..public.parts import event_stamp, member_ids, number_in, pool_stamp, template_part
from ..public.paths import Paths
from ..public.prizes import full_title
from ..public.tiles import Tiler
from ..public.wording import enough_sentence, place_text, role_label
from .scorecard import scorecard_rows


def team_screen(tournament_id: int, argument: str) -> list[Part]:
    """The argument is a team's id."""
    event = load_event(tournament_id)
    team = event.teams[number_in(argument)]
    pools = [
        (stage_state, pool)
        for stage_state in reversed(event.drawn)
        for pool in stage_state.pools
        if team.id in pool.statuses
    ]
    stamps = tuple(pool.stamp for _view, pool in pools)
    stamp = event_stamp(event) if event.is_complete else (event.tournament.stamp, stamps)
    own = {"tournament": event.tournament, "team": team, "members": member_ids([team])}

    def named(part: str) -> Part:
        name, template = f"team-{team.id}-{part}", f"player/{part}.html"
        return template_part(
            name, event.tournament.stamp, template, lambda: own, f"team-{part}-part"
        )

    return [
        named("head"),
        *as_of_parts(event.tournament, event.is_complete),
        template_part(
            f"team-{team.id}-next",
            stamp,
            "player/next.html",
            lambda: next_context(event, team, pools_of(event, team)),
        ),
        clock_part(event),
        *(_scorecard_part(event, team, stage_state, pool) for stage_state, pool in pools),
        named("records"),
    ]


def pools_of(event: Event, team: TeamInfo) -> list[PoolState]:
    return [
        pool for each in reversed(event.drawn) for pool in each.pools if team.id in pool.statuses
    ]


def next_context(event: Event, team: TeamInfo, pools: list[PoolState]) -> dict[str, Any]:
    """`pools` are the team's own, the latest first."""
    matches = [match for pool in pools for match in pool.listed if team.id in match.everyone]
    match = next_matches(matches).get(team.id)
    if match is None:
        return {"sentence": _nothing_next(event, team, pools)}
    earlier = [other.slot for other in matches if other.pool_id == match.pool_id]
    last_slot = max((slot for slot in earlier if slot < match.slot), default=0)
    pool = event.pools[match.pool_id]
    return {
        "match": match,
        "pairing": pairing(match, team.id),
        "role": role_label(match),
        "sits_out": not pool.stage.is_bracket
        and any(last_slot < m.slot < match.slot and m.is_open for m in pool.listed),
        "tiles": tile_list(Tiler(event).tiles([match])) if match.state == "playing" else "",
    }


def _nothing_next(event: Event, team: TeamInfo, pools: list[PoolState]) -> str:
    if (event.is_complete and pools) or (event.has_only_places and team.final_place):
        own = next(place for place in places(event) if place.team is team)
        return _("Final place: %(place)s") % {"place": place_text(own.place, own.shared)}
    if team.is_gone:
        return _("No longer in this event.")
    if event.current is None:
        return _("The draw has not been made yet. It will appear here.")
    return _("No match for you just now. If one is drawn, it will appear here.")


def _scorecard_part(event: Event, team: TeamInfo, stage_state: StageState, pool: PoolState) -> Part:
    def context() -> dict[str, Any]:
        paths, ahead = Paths(event.tournament), prospects(event, pool)
        row = next((row for row in pool.rows if row.team == team.id), None)
        outlook, following = ahead.outlooks.get(team.id), event.after(stage_state)
        return {
            "pool": pool,
            "title": full_title(pool),
            "row": row,
            "rank": place_text(row.rank, row.tied) if row else "",
            "status": outlook.status if outlook else "",
            "enough": enough_sentence(outlook),
            "next_stage": stage_name(following.stage) if following and ahead.has_tiers else "",
            "rows": [
                (own, paths.match(own.match.id) if own.match and own.match.is_listed else "")
                for own in scorecard_rows(stage_state, pool, [team.id])[team.id]
            ],
        }

    name = f"team-{team.id}-card-{pool.id}"
    return template_part(name, pool_stamp(event, pool), "player/scorecard.html", context)
