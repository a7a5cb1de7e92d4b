"""Publishes a draw, sets one aside, and records the decisions that a draw may wait for."""

import secrets
from collections.abc import Sequence

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Match, Pool, PoolEntry, Stage, TieDecision, Tournament
from ...models.match import side_columns
from ...queries.consistent import consistent_read
from ...queries.event import load_event
from ...queries.event_state import Event, StageState
from ...queries.plans import Plan, PlannedPool, Swap, plan_draw
from ...queries.qualifiers import open_ties, qualifiers
from ...queries.stage_names import stage_name
from ...rules.names import tidy
from ...rules.refusals import Conflict, Invalid
from ..change import Change, organizing
from ..draft import Draft, attempts
from ..events import clock
from ..matches.recomputing import (
    qualifier_changes_so_far,
    recompute_stage,
    warn_of_qualifier_changes,
)
from .boards import fill_boards


def new_seed() -> int:
    return secrets.randbelow(1_000_000)


def draw(
    actor: Actor,
    tournament: Tournament,
    *,
    seed: int | None = None,
    swaps: Sequence[Swap] = (),
    previewed: str = "",
) -> Plan:
    """Publish whatever comes next: a stage, or a Swiss slot. `previewed` is a fingerprint."""
    seed = new_seed() if seed is None else seed
    for _attempt in attempts():
        with consistent_read():
            event = load_event(tournament.pk)
            actor.check_organizes(event.tournament)
            plan = plan_draw(event, seed, swaps)
            stage = Stage.objects.get(pk=plan.stage_state.stage.pk)
        if previewed and previewed != plan.fingerprint:
            raise Conflict(_("The event has changed since this preview. Look at the draw again."))
        draft = _drafted(event, plan, stage)
        with organizing(actor, tournament.pk) as change:
            # A draw rests on every result, so any change at all outdates it.
            if change.tournament.version != event.tournament.version:
                continue
            is_stale = event.drawn or (stage.is_rotating and event.tournament.clock_slot)
            if is_stale and not plan.stage_state.is_drawn:
                clock.put_away(change)  # it was timing a slot of an earlier draw
            change.edited.stages.add(stage.pk)
            draft.write(change)
            if stage.is_bracket or stage.kind == Stage.Kind.SWISS:
                recompute_stage(change, stage)
            else:
                fill_boards(change, stage)
            action = "slot-drawn" if stage.kind == Stage.Kind.SWISS else "drawn"
            change.log(action, stage=stage.name, slot=plan.slot, seed=plan.seed, swaps=len(swaps))
            break
    return plan


def _drafted(event: Event, plan: Plan, stage: Stage) -> Draft:
    draft = Draft(event.tournament)
    for pairing in (pairing for pool in plan.pools for pairing in pool.rematches):
        draft.warn(
            _("%(a)s and %(b)s meet again. The pairing has as few rematches as it can.")
            % {"a": event.teams[pairing.a].name, "b": event.teams[pairing.b].name}
        )
    draft.set(stage, boards_float=plan.boards_float)
    pool_ids = [pool.id for pool in plan.stage_state.pools]
    if not plan.stage_state.is_drawn:
        draft.set(stage, draw_seed=plan.seed, intake=plan.intake)
        for position, pool in enumerate(plan.pools):
            pool_ids.append(draft.add(Pool(stage=stage, position=position, name=pool.name)).pk)
            for seed, team in enumerate(pool.teams, 1):
                draft.add(PoolEntry(pool_id=pool_ids[-1], team_id=team, seed=seed))
    for pool_id, pool in zip(pool_ids, plan.pools, strict=True):
        draft.add_all(planned_matches(stage, pool_id, pool, plan.slot))
    draft.add_all(_missed_slots(plan.stage_state, plan.slot))
    return draft


def new_match(stage: Stage, pool_id: int, slot: int, role: str = "", **fields: object) -> Match:
    return Match(
        tournament_id=stage.tournament_id,
        pool_id=pool_id,
        slot=slot,
        role=role,
        format=stage.format_for(role),
        **fields,
    )


def missed_slot(stage: Stage, pool_id: int, slot: int, team: int) -> Match:
    """A Swiss slot not played counts as scheduled, so that nobody gains by playing fewer."""
    return new_match(stage, pool_id, slot, team_a_id=team, declared=Match.Declared.ABSENT)


def planned_matches(stage: Stage, pool_id: int, pool: PlannedPool, slot: int) -> list[Match]:
    stage = stage.for_pool(pool.name)
    sides = [(p.slot, side_columns([p.a], [p.b])) for p in pool.pairings]
    sides += [(f.slot, side_columns(f.a, f.b)) for f in pool.foursomes]
    boards: Sequence[int | None] = pool.boards or [None] * len(sides)
    matches = [
        new_match(stage, pool_id, own_slot, board=board, **teams)
        for (own_slot, teams), board in zip(sides, boards, strict=True)
    ]
    matches += [
        new_match(
            stage,
            pool_id,
            match.slot,
            match.role,
            key=match.key,
            section=match.section,
            step=match.step,
            position=match.position,
            source_a=str(match.a),
            source_b=str(match.b),
            state=Match.State.WAITING,
        )
        for match in pool.bracket
    ]
    if pool.bye is not None:
        bye = {"team_a_id": pool.bye, "declared": Match.Declared.BYE, "declared_winner": "a"}
        matches.append(new_match(stage, pool_id, slot, "", **bye))
    return matches


def _missed_slots(stage_state: StageState, slot: int) -> list[Match]:
    return [
        missed_slot(stage_state.stage, pool.id, slot, team)
        for pool in stage_state.pools
        for team, status in pool.statuses.items()
        if status != PoolEntry.Status.PLAYING
    ]


def set_aside_draw(actor: Actor, stage: Stage, *, last_slot: int | None = None) -> None:
    """Make room to draw again: this stage and all after it, or only a Swiss's `last_slot`."""
    with organizing(actor, stage.tournament_id) as change:
        event = change.event()
        stage_state = _drawn_state(event, stage)
        change.edited.stages.add(stage.pk)
        later = event.drawn[event.drawn.index(stage_state) + 1 :]
        if last_slot not in (None, stage_state.slots_drawn):
            raise Conflict(_("Slot %(slot)d is not the last one drawn.") % {"slot": last_slot})
        keeps_pools = stage.kind == Stage.Kind.SWISS and (last_slot or 0) > 1
        for each in [stage_state, *later]:
            from_slot = stage_state.slots_drawn if keeps_pools and each is stage_state else 1
            _set_aside(change, each, from_slot)
        action = "slot-set-aside" if keeps_pools else "set-aside"
        change.log(action, stage=stage.name, slot=stage_state.slots_drawn)


def _set_aside(change: Change, stage_state: StageState, from_slot: int) -> None:
    stage = stage_state.stage
    change.retire(Match.objects.current().filter(pool__stage=stage, slot__gte=from_slot))
    if from_slot == 1:
        change.retire(PoolEntry.objects.current().filter(pool__stage=stage))
        change.retire(TieDecision.objects.current().filter(stage=stage))
        change.retire(Pool.objects.current().filter(stage=stage))


def let_draw_stand(actor: Actor, stage: Stage) -> None:
    """Keep a stage as it was drawn, although other teams would qualify for it now."""
    with organizing(actor, stage.tournament_id) as change:
        event = change.event()
        groups = qualifiers(event, _drawn_state(event, stage)).groups
        change.set(Stage.objects.get(pk=stage.pk), intake=groups)
        change.log("let-stand", stage=stage.name)


def _drawn_state(event: Event, stage: Stage) -> StageState:
    for stage_state in event.drawn:
        if stage_state.stage.pk == stage.pk:
            return stage_state
    raise Conflict(_("%(stage)s has not been drawn.") % {"stage": stage_name(stage)})


def decide_tie(actor: Actor, stage: Stage, order: Sequence[int], kind: str, note: str = "") -> None:
    """Record a shoot-out or a ruling among teams that are level, best first."""
    if kind not in TieDecision.Kind:
        raise Invalid(_("A tie is decided by a shoot-out or a ruling."))
    if len(set(order)) != len(order):
        raise Invalid(_("Give each of the level teams a place of its own."))
    with organizing(actor, stage.tournament_id) as change:
        event = change.event()
        if set(order) not in map(set, open_ties(event, _drawn_state(event, stage))):
            raise Conflict(_("Those teams are not level with one another."))
        change.edited.teams.update(order)
        known = qualifier_changes_so_far(change)
        change.add(TieDecision(stage=stage, kind=kind, order=list(order), note=tidy(note)[:200]))
        change.log(kind, stage=stage.name, teams=event.names(list(order)), note=tidy(note)[:200])
        warn_of_qualifier_changes(change, known)
