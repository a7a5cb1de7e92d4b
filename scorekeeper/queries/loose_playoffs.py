"""Playoffs that came from a results file with no `stage_kind`, and so are stored as round robins.

Read as tables, the last stage would rank highest, even if it is the third-place match.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..models import Stage
from ..standings.advancement import Ranking
from ..standings.playoffs import Bout, knockout_ranking
from .event_state import Event, StageState

_PLACES = {"bronze": 3, "third": 3, "fifth": 5, "seventh": 7, "ninth": 9, "eleventh": 11}
_LOWER_PLACE = re.compile(
    rf"\b(?:({'|'.join(_PLACES)})|([3579]|[1-9][13579])(?:st|rd|th))\b(?! (?:round|game|leg)\b)"
)


class Tier(NamedTuple):
    """Where playoffs do not keep to tiers, all teams are one, with no name."""

    name: str
    teams: set[int]
    bouts: list[Bout]
    ranking: Ranking  # of those in its playoffs


class LoosePlayoffs(NamedTuple):
    """An event's last stages."""

    stages: Sequence[StageState] = ()
    tiers: Sequence[Tier] = ()


def loose_playoffs(event: Event) -> LoosePlayoffs:
    drawn = event.drawn
    # An event's only stage is its table, whoever met whom.
    for first in range(len(drawn) if len(drawn) > 1 else 0):
        stages = drawn[first:]
        if all(map(_may_be_playoffs, stages)) and (bouts := _bouts(stages)):
            tiers = [_tier(*each, bouts) for each in _fields(event, drawn[:first], bouts)]
            if all(tier.ranking or not tier.bouts for tier in tiers):
                return LoosePlayoffs(stages, tiers)
    return LoosePlayoffs()


def _may_be_playoffs(stage_state: StageState) -> bool:
    stage = stage_state.stage
    is_imported = stage.kind == Stage.Kind.ROUND_ROBIN and stage.draw_seed is None
    is_ruled = stage_state.decisions or any(pool.decisions for pool in stage_state.pools)
    # Only a stage that was set up as a round robin, here or in the file, has a cut or tiers.
    is_set_up = stage.cut or stage.grouping != Stage.Grouping.SNAKE
    return is_imported and not is_set_up and not is_ruled


def _bouts(stages: Sequence[StageState]) -> list[Bout]:
    """Empty if any is undecided. Matches between the same two are the games of a best-of."""
    wins: dict[frozenset[int], Counter[int]] = defaultdict(Counter)
    for_place = {}
    for stage_state in stages:
        for pool in stage_state.pools:
            named = _LOWER_PLACE.search(f"{stage_state.stage.name} {pool.name}".lower())
            for match in pool.listed:
                if not match.is_finished:
                    return []
                pair = frozenset(match.everyone)
                wins[pair].update({team: match.side_of(team) == match.winner for team in pair})
                for_place[pair] = int(named[2] or _PLACES[named[1]]) if named else 0
    if any(len(set(own.values())) != 2 for own in wins.values()):
        return []
    return [
        Bout(max(own, key=own.__getitem__), min(own, key=own.__getitem__), for_place[pair])
        for pair, own in wins.items()
    ]


def _fields(
    event: Event, before: Sequence[StageState], bouts: Sequence[Bout]
) -> list[tuple[str, set[int]]]:
    """The latest tiers, if all that was played after them kept within them."""
    met = [{bout.winner, bout.loser} for bout in bouts]
    for stage_state in reversed(before):
        if stage_state.is_tiered:
            tiers = [(pool.name, set(pool.teams)) for pool in stage_state.pools]
            if all(any(teams <= own for _name, own in tiers) for teams in met):
                return tiers
            break
        met += [set(pool.teams) for pool in stage_state.pools]
    return [("", set(event.teams))]


def _tier(name: str, teams: set[int], bouts: Sequence[Bout]) -> Tier:
    own = [bout for bout in bouts if bout.winner in teams]
    return Tier(name, teams, own, knockout_ranking(own) or [])
