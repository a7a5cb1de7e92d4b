"""A planned draw with names in place of ids, as the preview shows it."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from django.utils.translation import gettext as _

from ...draws.brackets import Source
from ...queries.cards import TeamCard
from ...queries.plans import Plan, PlannedPool
from ...queries.views import Event

# Past this, a preview shows only the first slot of each pool.
_MOST_MATCHES_SHOWN = 1500


class Meeting(NamedTuple):
    """`number` is a board; in a bracket, the number that later matches know this one by."""

    number: int | None
    a: str
    b: str
    is_rematch: bool = False


@dataclass(frozen=True)
class Sheet:
    name: str
    teams: list[TeamCard]
    slots: list[tuple[int, list[Meeting]]]
    bye: TeamCard | None
    rematches: list[Meeting]


def sheets(event: Event, plan: Plan) -> list[Sheet]:
    return [_sheet(event, plan, pool) for pool in plan.pools]


def _sheet(event: Event, plan: Plan, pool: PlannedPool) -> Sheet:
    teams = [event.teams[team] for team in pool.teams]
    slots = defaultdict(list)
    for pairing, board in zip_longest(pool.pairings, pool.boards):
        if pairing.slot == plan.slot or plan.match_count <= _MOST_MATCHES_SHOWN:
            a, b = event.teams[pairing.a].name, event.teams[pairing.b].name
            slots[pairing.slot].append(Meeting(board, a, b, pairing in pool.rematches))
    bracket = sorted((m for m in pool.bracket if m.role != "reset"), key=lambda match: match.slot)
    numbers = {match.key: number for number, match in enumerate(bracket, 1)}

    def side(source: Source) -> str:
        if source.kind == "seed":
            return teams[int(source.ref) - 1].name
        label = _("Winner of %(number)d") if source.kind == "winner" else _("Loser of %(number)d")
        return label % {"number": numbers[source.ref]}

    for match in bracket:
        slots[match.slot].append(Meeting(numbers[match.key], side(match.a), side(match.b)))
    return Sheet(
        name=pool.name,
        teams=teams,
        slots=sorted(slots.items()),
        bye=None if pool.bye is None else event.teams[pool.bye],
        rematches=[meeting for slot in slots.values() for meeting in slot if meeting.is_rematch],
    )
