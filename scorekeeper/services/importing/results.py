"""Imports results as one change: all of them, or none and the reason for each row.

What is missing is created, matches that were drawn are filled in, and what is stored already is
passed over. Nothing stored is ever overwritten. The import is worked out as a draft, with no
lock, and a preview is that draft's report.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Stage, Team, TieDecision, Tournament
from ...queries.consistent import consistent_read
from ...queries.event import load_event
from ...queries.info import TeamInfo
from ...queries.qualifiers import is_selective, qualifiers
from ...rules.names import same_name_key
from ...rules.refusals import Conflict
from ..change import Change, check_takes_changes, organizing, writing
from ..draft import Draft, attempts
from ..events.tournaments import create_tournament
from ..matches.recomputing import recompute_stage, warn_of_qualifier_changes
from ..matches.rounds import appearance_rows, round_rows
from ..schedule.boards import fill_boards
from .parsed_results import BadRows, FileStage, NearMiss, Report
from .progress import Progress
from .result_matches import PoolImport, RowRefused
from .result_pools import find_pools
from .result_stages import DraftPool, find_stage, stored_stages
from .result_teams import NewTeams, Teams, enter_teams, find_teams


class PreviewChanged(Conflict):
    def __init__(self, report: Report) -> None:
        super().__init__(_("The preview has changed. Look it over, then save again."))
        self.report = report


@dataclass(frozen=True)
class _Plan:
    """Ids of teams are those of the draft."""

    draft: Draft
    report: Report
    teams: Teams
    new_teams: NewTeams
    withdrawn: set[int]
    stages: list[tuple[Stage, FileStage]]
    undrawn: list[Stage]  # those that the file is the first to fill


def preview_results(
    actor: Actor,
    tournament: Tournament,
    stages: Sequence[FileStage],
    tiebreaks: Sequence[str] = (),
    *,
    progress: Progress | None = None,
) -> Report:
    """What importing would add, or its refusal. Writes nothing, and takes no lock."""
    return _plan(actor, tournament, stages, tiebreaks, progress or Progress()).report


def import_results(
    actor: Actor,
    tournament: Tournament,
    stages: Sequence[FileStage],
    tiebreaks: Sequence[str] = (),
    *,
    previewed: str | None = None,
    near_misses: Sequence[NearMiss] = (),
    progress: Progress | None = None,
) -> Report:
    """An unsaved tournament is created, with its slug, name, date, team size and organization.

    `tiebreaks` are set on every stage that the file has results for. `previewed` is the
    fingerprint of a report: nothing is saved unless the import does just what that said.
    Adding any of `near_misses` to a stage that has been drawn needs consent.
    """
    progress = progress or Progress()
    for _attempt in attempts():
        plan = _plan(actor, tournament, stages, tiebreaks, progress, near_misses)
        if previewed not in (None, plan.report.fingerprint):
            raise PreviewChanged(plan.report)
        progress.begin(_("Saving"))
        with writing(), organizing(actor, tournament.pk or _create(actor, tournament)) as change:
            if plan.draft.still_holds(change):
                _write(change, plan)
                break
    return plan.report


def _create(actor: Actor, new: Tournament) -> int:
    settings: dict[str, Any] = {"name": new.name, "date": new.date, "team_size": new.team_size}
    return create_tournament(actor, slug=new.slug, organization=new.organization, **settings).pk


def _plan(
    actor: Actor,
    tournament: Tournament,
    given: Sequence[FileStage],
    tiebreaks: Sequence[str],
    progress: Progress,
    near_misses: Sequence[NearMiss] = (),
) -> _Plan:
    count = sum(len(pool.matches) for stage in given for pool in stage.pools)
    progress.begin(_("Checking matches"), count)
    with consistent_read():
        event = load_event(tournament.pk) if tournament.pk else None
        if event:
            actor.check_organizes(event.tournament)
            check_takes_changes(event.tournament)
        draft = Draft(event.tournament if event else tournament)
        stages = stored_stages(event) if event else []
        known = event.teams if event else {}
        teams, new = find_teams(draft, known.values(), given)
        report = Report(teams=[team.name for team in new.values()])
        plan = _Plan(draft, report, teams, new, set(), [], [])
        refused: list[RowRefused] = []
        for file_stage in given:
            target = find_stage(draft, stages, file_stage, report)
            plan.stages.append((target.stage, file_stage))
            if target.pools:
                _warn_of_near_misses(draft, target.stage, file_stage, near_misses)
            else:
                plan.undrawn.append(target.stage)
            if tiebreaks:
                draft.set(target.stage, tiebreaks=list(tiebreaks))
            for pool, file_pool in find_pools(draft, stages, target, file_stage, teams).items():
                importing = PoolImport(draft, target.stage, pool, teams, report, progress)
                importing.take(file_pool)
                refused += importing.refused
                plan.withdrawn.update(importing.withdrawn)
    if refused:
        are_conflicts = all(row.is_conflict for row in refused)
        raise BadRows([row.problem for row in refused], are_conflicts=are_conflicts)
    _add_scores(actor, draft, [pool for each in stages for pool in each.pools], {**known, **new})
    return plan


def _warn_of_near_misses(
    draft: Draft, stage: Stage, given: FileStage, near_misses: Sequence[NearMiss]
) -> None:
    text = _("“%(name)s” would join %(stage)s as a new entrant, though it may mean %(likely)s.")
    for miss in near_misses:
        if any(same_name_key(miss.name) in pool.entries for pool in given.pools):
            draft.warn(text % {**miss._asdict(), "stage": stage.name})


def _add_scores(
    actor: Actor, draft: Draft, pools: list[DraftPool], teams: Mapping[int, TeamInfo]
) -> None:
    rounds = [
        (card.match, number, round)
        for pool in pools
        for card in pool.cards.values()
        for number, round in enumerate(card.rounds[len(card.rows) :], len(card.rows) + 1)
    ]
    draft.add_all(round_rows(actor, rounds))
    for pool in pools:
        for pk in pool.scored - pool.with_appearances:
            draft.add_all(appearance_rows(pool.cards[pk].match, teams))


def _write(change: Change, plan: _Plan) -> None:
    change.checks_invariants, change.edited.is_scoring = False, True
    ids = enter_teams(change, plan.new_teams)
    stored_brackets = [stage for stage, _given in plan.stages if stage.is_bracket and stage.pk > 0]
    plan.draft.write(change, ids)
    for team in Team.objects.filter(pk__in=[ids.get(team, team) for team in plan.withdrawn]):
        change.set(team, attendance=Team.Attendance.LEFT)
    teams = {key: ids.get(team, team) for key, team in plan.teams.items()}
    for stage, given in plan.stages:
        if stage in stored_brackets:
            # A match that the draft left alone may have ended since, and feed one that it filled.
            recompute_stage(change, stage)
        else:
            fill_boards(change, stage)
        _decide_ties(change, stage, given, teams)
    _record_intakes(change, plan.undrawn)
    if change.has_written:
        change.log("results-imported", matches=plan.report.matches, rounds=plan.report.rounds)
        warn_of_qualifier_changes(change)


def _record_intakes(change: Change, filled: list[Stage]) -> None:
    """As a draw does, so that a correction to the stage before is noticed."""
    if selective := [stage for stage in filled if is_selective(stage)]:
        event = change.event()
        for stage in selective:
            state = event.state_of(stage.pk)
            if (before := event.before(state)) and before.is_complete:
                change.set(stage, intake=qualifiers(event, state).groups)


def _decide_ties(change: Change, stage: Stage, given: FileStage, teams: Mapping[str, int]) -> None:
    """Not checked against the standings: a decision counts only while just its teams are level."""
    decided = [set(each.order) for each in stage.decisions.current()]
    for decision in given.decisions:
        order = [teams.get(same_name_key(name)) for name in decision.names]
        if all(order) and set(order) not in decided and len(set(order)) == len(order) > 1:
            change.add(TieDecision(stage=stage, kind=decision.kind, order=order))
