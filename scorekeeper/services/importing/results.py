"""Imports results as one change: all of them, or none and the reason for each row.

What is missing is created, matches that were drawn are filled in, and what is stored already is
passed over. Nothing stored is ever overwritten.
"""

from collections.abc import Sequence

from ...access.actors import Actor
from ...models import Stage, TieDecision, Tournament
from ...rules.names import same_name_key
from ..change import Change, organizing
from ..matches.recomputing import warn_of_qualifier_changes
from ..schedule.boards import fill_boards
from .parsed_results import BadRows, FileStage, Report
from .result_matches import PoolImport, RowRefused
from .result_stages import Teams, find_pools, find_stage, find_teams


def import_results(
    actor: Actor, tournament: Tournament, stages: Sequence[FileStage], tiebreaks: Sequence[str] = ()
) -> Report:
    """`tiebreaks` are set on every stage that the file has results for."""
    report = Report()
    with organizing(actor, tournament.pk) as change:
        teams = find_teams(change, stages, report)
        refused: list[RowRefused] = []
        for given in stages:
            stage = find_stage(change, given, report)
            if tiebreaks:
                change.set(stage, tiebreaks=list(tiebreaks))
            refused += _import_stage(change, stage, given, teams, report)
        if refused:
            are_conflicts = all(row.is_conflict for row in refused)
            raise BadRows([row.problem for row in refused], are_conflicts=are_conflicts)
        if change.has_written:
            change.log("results-imported", matches=report.matches, rounds=report.rounds)
            warn_of_qualifier_changes(change)
    return report


def _import_stage(
    change: Change, stage: Stage, given: FileStage, teams: Teams, report: Report
) -> list[RowRefused]:
    pools, new = find_pools(change, stage, given, teams)
    cards, refused = change.event().teams, []
    for pool_id, pool in pools.items():
        importing = PoolImport(change, stage, pool_id, pool_id in new, teams, cards, report)
        importing.take(pool)
        refused += importing.refused
    if not refused:
        fill_boards(change, stage)
        _decide_ties(change, stage, given, teams)
    return refused


def _decide_ties(change: Change, stage: Stage, given: FileStage, teams: Teams) -> None:
    """A decision counts only while just those teams are level, so none can do harm."""
    decided = [set(each.order) for each in stage.decisions.current()]
    for decision in given.decisions:
        order = [teams.get(same_name_key(name)) for name in decision.names]
        if all(order) and set(order) not in decided and len(set(order)) == len(order) > 1:
            change.add(TieDecision(stage=stage, kind=decision.kind, order=order))
