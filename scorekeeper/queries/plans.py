"""The next draw, worked out but not yet published. The same seed and swaps give the same plan."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from django.utils.translation import gettext as _

from ..draws.boards import plan_boards
from ..draws.brackets import BracketMatch, double_elimination, single_elimination
from ..draws.fixed_games import fixed_games
from ..draws.grouping import keep_apart, snake, snake_into
from ..draws.pairing import Pairing
from ..draws.rotating import MOST_PLAYERS, Foursome, full_night, rotating_partners, tables_of
from ..draws.round_robin import round_robin
from ..draws.swiss import swiss_slot
from ..models import Stage
from ..rules.refusals import Conflict, Invalid, TooLarge
from .event_state import Event, PoolState, StageState
from .info import MatchInfo
from .progress import next_step
from .qualifiers import pool_count, qualifiers, sizes_misfit

DEFAULT_GAMES = 4
MOST_MATCHES_IN_A_STAGE = 40_000

Swap = tuple[int, int]


class SizesDoNotFit(Conflict):
    def __init__(self, message: str, stage: Stage) -> None:
        super().__init__(message)
        self.stage = stage


@dataclass(frozen=True)
class PlannedPool:
    name: str
    teams: list[int]  # in seed order
    pairings: Sequence[Pairing] = ()
    boards: Sequence[int] = ()  # one for each pairing, unless the boards float
    bracket: Sequence[BracketMatch] = ()
    bye: int | None = None
    rematches: Sequence[Pairing] = ()
    foursomes: Sequence[Foursome] = ()  # in place of pairings, with rotating partners


@dataclass(frozen=True)
class Plan:
    stage_state: StageState
    slot: int  # the first that it fills
    seed: int
    pools: list[PlannedPool]
    intake: list[list[int]]
    boards_float: bool

    @property
    def match_count(self) -> int:
        bracket = sum(match.role != "reset" for pool in self.pools for match in pool.bracket)
        return bracket + sum(len(pool.pairings or pool.foursomes) for pool in self.pools)

    @property
    def fingerprint(self) -> str:
        """Lets a draw refuse to publish anything but what was previewed."""
        text = repr((self.stage_state.stage.pk, self.slot, self.pools))
        return hashlib.sha256(text.encode()).hexdigest()[:16]


def plan_draw(event: Event, seed: int, swaps: Sequence[Swap] = ()) -> Plan:
    """Each swap exchanges two teams' places. Refused while the event is not ready for a draw."""
    step = next_step(event)
    if step.kind != "draw" or step.stage is None:
        raise Conflict(_("There is nothing to draw now. %(reason)s") % {"reason": step.sentence})
    stage_state = step.stage
    if stage_state.is_drawn:
        slot, intake = stage_state.slots_drawn + 1, stage_state.stage.intake
        pools = [_next_swiss_slot(pool, slot, seed, swaps) for pool in stage_state.pools]
    else:
        slot, intake = 1, qualifiers(event, stage_state).groups
        stage, pools = stage_state.stage, _seeded_pools(event, stage_state, intake, swaps)
        if stage.is_rotating:
            pools = _rotations(stage, pools, event.tournament.board_count, seed)
        else:
            pools = _first_slots(stage, pools, seed)
    if stage_state.stage.is_bracket:
        return Plan(stage_state, slot, seed, pools, intake, boards_float=True)
    boards = fixed_boards(event, pools)
    if boards is not None:
        pools = [replace(pool, boards=own) for pool, own in zip(pools, boards, strict=True)]
    return Plan(stage_state, slot, seed, pools, intake, boards_float=boards is None)


def fixed_boards(event: Event, planned: list[PlannedPool]) -> list[list[int]] | None:
    pins = {team.id: team.pinned_board for team in event.teams.values() if team.pinned_board}
    pools = [pool.pairings or [f.as_pairing(pins) for f in pool.foursomes] for pool in planned]
    widths = [max(Counter(p.slot for p in pairings).values(), default=0) for pairings in pools]
    highest_pin = max(pins.values(), default=0) - event.tournament.first_board + 1
    return plan_boards(pools, event.tournament.boards(max(sum(widths), highest_pin)), pins)


def pairing_of(match: MatchInfo) -> Pairing | None:
    if match.team_a_id is None or match.team_b_id is None:
        return None
    return Pairing(match.slot, match.team_a_id, match.team_b_id, 0)


def pool_letters(index: int) -> str:
    """
    >>> [pool_letters(index) for index in (0, 25, 26)]
    ['A', 'Z', 'AA']
    """
    return (pool_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _seeded_pools(
    event: Event, stage_state: StageState, intake: list[list[int]], swaps: Sequence[Swap]
) -> list[PlannedPool]:
    stage, before = stage_state.stage, event.before(stage_state)
    groups = intake
    if misfit := sizes_misfit(stage, sum(map(len, intake))):
        raise SizesDoNotFit(misfit, stage)
    if stage.grouping == Stage.Grouping.SNAKE and stage.pool_sizes:
        groups = snake_into(intake[0], stage.pool_sizes)
    elif stage.grouping == Stage.Grouping.SNAKE and intake[0]:
        groups = snake(intake[0], pool_count(stage, len(intake[0])))
    names = [pool_letters(index) for index in range(len(groups))] if len(groups) > 1 else [""]
    if before and stage.grouping == Stage.Grouping.SAME_POOLS:
        names = [pool.name for pool in before.pools]
    if stage.paired_up:
        groups = [_first_with_last(group) if stage.strong_with_weak else group for group in groups]
    elif before and stage.is_bracket and len(before.pools) > 1:
        origin = {team: pool.id for pool in before.pools for team in pool.teams}
        groups = [keep_apart(group, origin) for group in groups]
    swapped = _swapper([team for group in groups for team in group], swaps)
    pools = [
        PlannedPool(name, [swapped[team] for team in group])
        for name, group in zip(names, groups, strict=False)
        if group
    ]
    # If everyone has gone home, an empty pool still lets the event reach its end.
    return pools or [PlannedPool("", [])]


def _first_with_last(teams: list[int]) -> list[int]:
    """
    >>> _first_with_last([1, 2, 3, 4, 5, 6])
    [1, 6, 2, 5, 3, 4]
    """
    return [team for pair in zip(teams, reversed(teams), strict=True) for team in pair][
        : len(teams)
    ]


def check_can_rotate(players: int) -> None:
    if players > MOST_PLAYERS:
        raise TooLarge(
            _("Rotating partners takes at most %(most)d players in a pool. Use more pools.")
            % {"most": MOST_PLAYERS}
        )


def _rotations(
    stage: Stage, pools: list[PlannedPool], boards: int | None, seed: int
) -> list[PlannedPool]:
    sizes = [len(pool.teams) for pool in pools]
    check_can_rotate(max(sizes))
    widths = tables_of(sizes, boards)
    _check_matches(sum(widths) * stage.slots if stage.slots else sum(map(full_night, sizes)))
    draw = partial(rotating_partners, slots=stage.slots, strong_with_weak=stage.strong_with_weak)
    return [
        replace(pool, foursomes=draw(pool.teams, seed + index, boards=width))
        for index, (pool, width) in enumerate(zip(pools, widths, strict=True))
    ]


def _swapper(teams: list[int], swaps: Sequence[Swap]) -> dict[int, int]:
    """Who ends up in each team's place."""
    place_of = {team: team for team in teams}
    for first, second in swaps:
        if first not in place_of or second not in place_of:
            raise Invalid(_("Only teams in this draw can be swapped."))
        place_of[first], place_of[second] = place_of[second], place_of[first]
    return {place: team for team, place in place_of.items()}


def _first_slots(stage: Stage, pools: list[PlannedPool], seed: int) -> list[PlannedPool]:
    games = {"round_robin": None, "fixed_games": stage.slots or DEFAULT_GAMES}.get(stage.kind, 1)
    sizes = [len(pool.teams) for pool in pools]
    _check_matches(sum(size * min(games or size, size - 1) // 2 for size in sizes))
    return [drawn_pool(stage, pool, seed + index) for index, pool in enumerate(pools)]


def _check_matches(count: int) -> None:
    if count > MOST_MATCHES_IN_A_STAGE:
        raise TooLarge(
            _("That would be more than %(most)d matches. Use more pools, or fewer games.")
            % {"most": MOST_MATCHES_IN_A_STAGE}
        )


def drawn_pool(stage: Stage, pool: PlannedPool, seed: int) -> PlannedPool:
    stage, teams = stage.for_pool(pool.name), pool.teams
    if (sides := len(stage.seeded_sides(teams))) < 2:
        return pool
    match stage.kind:
        case Stage.Kind.ROUND_ROBIN:
            return replace(pool, pairings=round_robin(teams, seed))
        case Stage.Kind.FIXED_GAMES:
            return replace(pool, pairings=fixed_games(teams, stage.slots or DEFAULT_GAMES, seed))
        case Stage.Kind.SWISS:
            slot = swiss_slot(1, teams, dict.fromkeys(teams, 0), [], {}, seed)
            return replace(pool, pairings=slot.pairings, bye=slot.bye)
        case Stage.Kind.SINGLE_ELIMINATION:
            return replace(pool, bracket=single_elimination(sides, stage.third_place))
        case _:
            return replace(pool, bracket=double_elimination(sides))


def byes_so_far(pool: PoolState) -> Counter[int]:
    """A win by walkover counts as one, since it too is a full win for no play."""
    given = (match for match in pool.matches if match.ending in ("bye", "walkover"))
    winners = (match.team_b_id if match.winner == "b" else match.team_a_id for match in given)
    return Counter(filter(None, winners))


def _next_swiss_slot(pool: PoolState, slot: int, seed: int, swaps: Sequence[Swap]) -> PlannedPool:
    playing = set(pool.playing)
    points = {row.team: row.points for row in pool.rows if row.team in playing}
    if not points:
        return PlannedPool(pool.name, [])
    history = [pairing for match in pool.matches if (pairing := pairing_of(match))]
    drawn = swiss_slot(slot, list(points), points, history, byes_so_far(pool), seed + slot)
    swapped = _swapper(list(points), [swap for swap in swaps if playing & set(swap)])
    pairings = [Pairing(slot, swapped[p.a], swapped[p.b], p.table) for p in drawn.pairings]
    met = {frozenset((pairing.a, pairing.b)) for pairing in history}
    return PlannedPool(
        pool.name,
        list(points),
        pairings,
        bye=None if drawn.bye is None else swapped[drawn.bye],
        rematches=[pairing for pairing in pairings if frozenset((pairing.a, pairing.b)) in met],
    )
