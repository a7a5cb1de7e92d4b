"""The live parts that several screens share. Their styles are in static/css/public.css."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ...live.parts import Part
from ...queries.event_state import Event, PoolState, StageState
from ...queries.info import TeamInfo, joined_names
from ...queries.name_order import in_name_order
from ...queries.outlook import prospects
from ...queries.upcoming import on_now
from .brackets import trees
from .markup import standings_rows, tile_list
from .paths import Paths
from .tables import Tabler, goal_sentence, is_per_game
from .tiles import Tiler
from .wording import entrant_word


def template_part(
    name: str, stamp: Hashable, template: str, context: Callable[[], dict[str, Any]], css: str = ""
) -> Part:
    """`context` is called only when the part has to be rendered."""
    return Part(name, stamp, lambda: render_to_string(template, context()).strip(), css)


def number_in(argument: str) -> int:
    """A screen's argument comes from a URL. LookupError, and so a 404, if it is not a number."""
    if not (argument.isascii() and argument.isdigit()):
        raise LookupError(argument)
    return int(argument)


def event_stamp(event: Event) -> Hashable:
    """For a part that any result may change."""
    return event.tournament.stamp, event.tournament.version


def pool_stamp(event: Event, pool: PoolState) -> Hashable:
    """For a part that shows a pool's table, where another pool's result can move the cut."""
    ahead = prospects(event, pool)
    return pool.stamp, ahead.cuts, tuple(ahead.outlooks.items())


class PoolParts:
    """The pools of one screen. What they have in common is worded once, when first needed."""

    def __init__(self, event: Event) -> None:
        self._event = event
        self._heads: dict[bool, SafeString] = {}

    def standings(self, pool: PoolState) -> Part:
        """A pool's table, or its bracket."""
        event, name = self._event, f"pool-{pool.id}"
        if pool.stage.is_bracket:
            return template_part(
                name, pool.stamp, "public/bracket.html", lambda: _bracket_context(event, pool)
            )
        stamp = pool_stamp(event, pool)
        return template_part(
            name, stamp, "public/table.html", lambda: self._table_context(pool), "main-part"
        )

    def playing(self, pool: PoolState, css: str = "") -> Part:
        """What is on in a pool now, or the last slot's results when nothing is."""

        def context() -> dict[str, Any]:
            now = on_now([match for match in pool.listed if match.state != "finished"])
            playing, next_up, last = self._titles
            groups = {
                playing: [match for match in now if match.state == "playing"],
                next_up: [match for match in now if match.state == "ready"],
            }
            if not now and not pool.stage.is_bracket:
                groups[last] = [m for m in pool.listed if m.slot == pool.listed[-1].slot]
            where = f" · {pool.title}" if pool.name else ""
            lists = [
                (title + where, tile_list(self._tiler.tiles(own)))
                for title, own in groups.items()
                if own
            ]
            return {"lists": lists}

        return template_part(f"playing-{pool.id}", pool.stamp, "public/playing.html", context, css)

    def _table_context(self, pool: PoolState) -> dict[str, Any]:
        has_difference = "difference" in pool.stage.tiebreaks
        ahead, total = prospects(self._event, pool), len(pool.listed)
        played = ngettext(
            "%(finished)s of %(total)s match", "%(finished)s of %(total)s matches", total
        )
        finished = [match.state for match in pool.listed].count("finished")
        return {
            "title": pool.title,
            "played": played % {"finished": finished, "total": total},
            "head": self._head(has_difference),
            "body": standings_rows(pool.id, self._tabler.rows(pool, ahead), has_difference),
            "goal": goal_sentence(self._event, pool, ahead),
            "is_per_game": is_per_game(pool),
        }

    def _head(self, has_difference: bool) -> SafeString:
        if has_difference not in self._heads:
            entrant = entrant_word(self._event.tournament)
            context = {"entrant": entrant, "has_difference": has_difference}
            self._heads[has_difference] = render_to_string("public/table_head.html", context)
        return self._heads[has_difference]

    @cached_property
    def _tabler(self) -> Tabler:
        return Tabler(self._event)

    @cached_property
    def _tiler(self) -> Tiler:
        return Tiler(self._event)

    @cached_property
    def _titles(self) -> tuple[str, str, str]:
        return _("Now playing"), _("Up next"), _("Last results")


def pool_part(event: Event, pool: PoolState) -> Part:
    """For a screen that shows only one pool."""
    return PoolParts(event).standings(pool)


def _bracket_context(event: Event, pool: PoolState) -> dict[str, Any]:
    is_won = pool.teams and pool.is_played_out and len(pool.ranking[0]) == pool.stage.side_size(1)
    winners = pool.ranking[0] if is_won and not pool.absent_finalists else ()
    winner = joined_names(event.teams[team].name for team in winners)
    return {"pool": pool, "trees": trees(event, pool), "winner": winner}


def heading_part(event: Event) -> Part:
    tournament, is_complete = event.tournament, event.is_complete

    def context() -> dict[str, Any]:
        count = sum(team.attendance != "absent" for team in event.teams.values())
        members = member_ids(event.teams.values())
        return {"event": event, "tournament": tournament, "count": count, "members": members}

    stamp = (tournament.stamp, is_complete)
    return template_part("heading", stamp, "public/heading.html", context, "heading-part")


def member_ids(teams: Iterable[TeamInfo]) -> str:
    """Who is in which team, for static/js/me.js."""
    return " ".join(f"{player.id}:{team.id}" for team in teams for player in team.players)


def stages_part(event: Event, page: str, shown: StageState, views: Sequence[StageState]) -> Part:
    """Links to the same page for each of `views`."""

    def context() -> dict[str, Any]:
        slug = event.tournament.slug
        links = [
            (
                stage_state,
                reverse(f"public:{page}", args=[slug, event.stages.index(stage_state) + 1]),
            )
            for stage_state in views
        ]
        return {"links": links, "shown": shown}

    name = f"stages-{page}-{shown.stage.pk}"
    return template_part(name, event.tournament.stamp, "public/stages.html", context)


def notice_part(name: str, sentence: str) -> Part:
    """Says why there is nothing to see yet."""
    return template_part(name, sentence, "public/notice.html", lambda: {"sentence": sentence})


def by_name(event: Event) -> list[TeamInfo]:
    """Everyone who has not been marked absent."""
    return in_name_order(team for team in event.teams.values() if team.attendance != "absent")


def entrants_part(event: Event) -> Part:
    def context() -> dict[str, Any]:
        paths = Paths(event.tournament)
        entrants = [(team, paths.team(team.id)) for team in by_name(event)]
        return {"entrants": entrants, "team_size": event.tournament.team_size}

    return template_part("field", event.tournament.stamp, "public/entrants.html", context)
