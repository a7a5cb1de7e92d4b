"""Validates an imported archive.

Its derived columns are recomputed, and then it is read in every way that pages read it.
"""

from typing import Any

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext as _

from ...models import (
    Appearance,
    Match,
    Member,
    Pool,
    PoolEntry,
    Round,
    Shot,
    Stage,
    Team,
    Tournament,
)
from ...models.tournament import MOST_BOARDS, MOST_TEAMS
from ...queries.event_state import Event, PoolState
from ...queries.invariants import has_whole_sides
from ...queries.log import describe
from ...queries.places import places, pool_winners
from ...queries.progress import next_step
from ...queries.qualifiers import open_ties, qualifier_changes
from ...queries.scorecards import Scorecard, scorecards
from ...rules.formats import parse_format
from ...rules.refusals import Invalid
from ...rules.turns import seat_count
from ...standings.places import SECTIONS
from ..change import Change
from ..events.stages import FORMATS, MOST_STAGES, check_entries_suit, checked_stage
from ..matches.recomputing import recompute_stage

_ROLES = ("", "semifinal", "final", "third_place", "reset")
_COLUMNS_OF_A_FORM = {
    "discs": ["twenties"],
    "counts": ["twenties", "fifteens", "tens", "fives"],
    "total": ["total"],
    "points": ["points"],
    "game": ["points"],
}


class Damaged(Invalid):
    def __init__(self, cause: str) -> None:
        super().__init__(_("The archive is damaged. %(cause)s") % {"cause": cause})


def validate_import(change: Change) -> None:
    tournament = change.tournament
    _check_rows(change)
    for stage in tournament.stages.all():
        checked = checked_stage(stage, tournament.team_size)
        spelled_out = (*FORMATS, "tiebreaks", "tier_playoffs", "paired_up")
        _require(all(getattr(checked, n) == getattr(stage, n) for n in spelled_out), Stage)
    for matches, size in _by_side_size(tournament):
        for format in matches.values_list("format", flat=True).order_by().distinct():
            _require(parse_format(format, size).spec == format, Match)
    event = change.event()
    _require(len(event.stages) <= MOST_STAGES, Stage)
    for stage_state in event.stages:
        check_entries_suit(stage_state.stage, tournament.team_size)
    _require(event.drawn == list(event.stages[: len(event.drawn)]), Stage)
    _require(len(event.teams) <= MOST_TEAMS, Team)
    _require(all(0 < len(t.players) <= tournament.team_size for t in event.teams.values()), Member)
    for stage_state in event.drawn:
        _require(len(set(stage_state.teams)) == len(stage_state.teams), PoolEntry)
        _require(all(set(d.order) <= set(stage_state.teams) for d in stage_state.decisions), Stage)
        for pool in stage_state.pools:
            _check_matches(pool)
        recompute_stage(change, stage_state.stage)
    _require(not change.consequences, Match)
    for card in scorecards(tournament.matches.all(), tournament.team_size):
        _check_card(card)
    _read_everything(change.event())


def validate_mirror(event: Event, pools: set[int], *, has_new_setup: bool) -> None:
    """Far less, since it is done every second: the sender has worked the scores out already."""
    for pool in pools & event.pools.keys():
        _check_matches(event.pools[pool])
    if has_new_setup:
        _require(len(event.teams) <= MOST_TEAMS and len(event.stages) <= MOST_STAGES, Team)
        for stage_state in event.stages:
            checked_stage(stage_state.stage, event.tournament.team_size)
        _read_everything(event)


def _require(holds: object, part: type[models.Model]) -> None:
    if not holds:
        cause = _("Something under “%(part)s” does not fit the rest.")
        raise Damaged(cause % {"part": part._meta.model_name})


def _by_side_size(tournament: Tournament) -> list[tuple[models.QuerySet[Match], int]]:
    """A match of a doubles knockout keeps its old rounds while it waits for other sides."""
    partnered = Q(partner_a__isnull=False) | Q(pool__stage__paired_up=True)
    matches = tournament.matches
    return [(matches.exclude(partnered), tournament.team_size), (matches.filter(partnered), 2)]


def _check_rows(change: Change) -> None:
    tournament = change.tournament
    rounds = Round.objects.filter(match__tournament=tournament)
    unfilled = Q()
    for side in "ab":
        for form, columns in _COLUMNS_OF_A_FORM.items():
            for column in columns:
                unfilled |= Q(**{f"form_{side}": form, f"{column}_{side}": None})
    off_the_boards = Q(board=0) | Q(board__gt=2 * MOST_BOARDS)
    faults: list[models.QuerySet[Any]] = [
        rounds.filter(unfilled),
        tournament.matches.filter(Q(slot=0) | off_the_boards),
        tournament.matches.current().filter(pool__is_current=False),
        tournament.teams.filter(pinned_board__gt=2 * MOST_BOARDS),
        Pool.objects.current().filter(stage__tournament=tournament, stage__is_current=False),
        PoolEntry.objects.current()
        .filter(team__tournament=tournament)
        .exclude(team__is_current=True, pool__is_current=True),
    ]
    for matches, size in _by_side_size(tournament):
        seats = seat_count(size)
        faults += [
            rounds.filter(match__in=matches, starter__gte=seats),
            Shot.objects.filter(match__in=matches, seat__gte=seats),
            matches.filter(first_seat__gte=seats),
            Appearance.objects.filter(match__in=matches, position__gte=size),
        ]
    for rows in faults:
        _require(not rows.exists(), rows.model)


def _check_matches(pool: PoolState) -> None:
    for match in pool.matches:
        _require(pool.statuses.keys() >= {*match.everyone}, Match)
        _require(has_whole_sides(match, pool.stage), Match)
        if pool.stage.is_bracket:
            is_placed = match.key and match.source_a and match.source_b and match.step
            _require(is_placed and match.section in SECTIONS and match.role in _ROLES, Match)
            _require(max(match.step, match.position) <= MOST_TEAMS, Match)
        else:
            _require(not (match.section or match.role or match.source_a or match.source_b), Match)
            _require(match.team_a_id and (match.team_b_id or match.declared), Match)


def _check_card(card: Scorecard) -> None:
    numbers = [row.number for row in card.rows]
    _require(numbers == list(range(1, len(card.score.lines) + 1)), Round)
    _require(not card.match.declared_winner or card.match.declared, Match)
    for number in {shot.round_number for shot in card.shots}:
        _require(0 < number <= card.next_round and card.boards(number), Shot)


def _read_everything(event: Event) -> None:
    next_step(event)
    places(event)
    pool_winners(event)
    for stage_state in event.drawn:
        open_ties(event, stage_state)
        qualifier_changes(event, stage_state)
    for entry in event.tournament.log.all():
        describe(entry)
