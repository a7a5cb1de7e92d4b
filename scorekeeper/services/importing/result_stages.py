"""Finds the stages that a results file names, and drafts those that are missing."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from ...models import Pool, PoolEntry, Stage
from ...queries.event_state import Event
from ...queries.pool_names import tier_index
from ...queries.scorecards import Scorecard
from ...rules.formats import parse_format
from ...rules.names import same_name_key
from ...rules.refusals import Conflict
from ..draft import Draft
from ..events.stages import SETTINGS, check_entries_suit, checked_stage, copy_of, stage_after
from .parsed_results import FileStage, Report


@dataclass(eq=False)
class DraftPool:
    """A pool as the import has left it so far. A card's rounds beyond its `rows` are new."""

    id: int
    position: int
    name: str
    title: str
    statuses: dict[int, str]  # by team, in seed order
    cards: dict[int, Scorecard] = field(default_factory=dict)  # by match
    # Match ids: those that the import gives a result, and those that had one before.
    scored: set[int] = field(default_factory=set)
    with_appearances: set[int] = field(default_factory=set)
    new_entries: dict[int, PoolEntry] = field(default_factory=dict)  # by team

    @property
    def is_new(self) -> bool:
        return self.id < 0


@dataclass(eq=False)
class DraftStage:
    stage: Stage
    pools: list[DraftPool] = field(default_factory=list)


def stored_stages(event: Event) -> list[DraftStage]:
    """Read again, because the event's own rows are shared and must not be changed."""
    positions = dict(Pool.objects.filter(pk__in=event.pools).values_list("pk", "position"))
    return [
        DraftStage(
            stage,
            [
                DraftPool(
                    pool.id,
                    positions[pool.id],
                    pool.name,
                    pool.title if pool.name else pool.stage.name,
                    dict(pool.statuses),
                )
                for pool in event.state_of(stage.pk).pools
            ],
        )
        for stage in event.tournament.stages.current()
    ]


def distinct_names(event: Event) -> dict[int, str]:
    """By stage id. A file tells stages apart by name, so one that shares its name is numbered."""
    return _distinct_names(stage_state.stage for stage_state in event.stages)


def _distinct_names(stages: Iterable[Stage]) -> dict[int, str]:
    names: dict[int, str] = {}
    for number, stage in enumerate(stages, 1):
        is_shared = same_name_key(stage.name) in map(same_name_key, names.values())
        names[stage.pk] = f"{stage.name[:90]} ({number})" if is_shared else stage.name
    return names


def find_stage(
    draft: Draft, stages: list[DraftStage], given: FileStage, report: Report
) -> DraftStage:
    """Unnamed, it is the stage being played. A new one goes after those that have been drawn."""
    drawn = [each for each in stages if each.pools]
    waiting = [each for each in stages if not each.pools]
    names, key = _distinct_names(each.stage for each in stages), same_name_key(given.name)
    named = [each for each in stages if same_name_key(names[each.stage.pk]) == key]
    if not given.name:
        named = drawn[-1:] or waiting[:1]
    if named and named[0] in drawn:
        return named[0]
    if named and named[0] is not waiting[0]:
        raise Conflict(
            _("%(stage)s comes after %(earlier)s, which has not been drawn.")
            % {"stage": named[0].stage.name, "earlier": waiting[0].stage.name}
        )
    if named:
        _apply_settings(draft, named[0].stage, given)
        draft.set(named[0].stage, draw_seed=None, intake=[])  # of a draw that was set aside
        return named[0]
    if waiting and len(stages) == 1 and waiting[0].stage.pk > 0:
        note = _("%(stage)s takes the place of %(old)s, which had not been drawn.")
        report.notes.append(note % {"stage": given.name, "old": waiting[0].stage.name})
        draft.retire([waiting.pop().stage])
    settings: dict[str, Any] = {"kind": given.usual_kind, "format": given.usual_format}
    if _is_a_power_pool(given):
        settings["grouping"] = Stage.Grouping.TIERS
    stage = Stage(name=given.name, **settings | given.settings)
    stage = draft.add(
        stage_after([each.stage for each in drawn + waiting], stage, draft.tournament)
    )
    for position, later in enumerate(waiting, stage.position + 1):
        draft.set(later.stage, position=position)
    report.stages.append(stage.name)
    new = DraftStage(stage)
    stages[:] = [*drawn, new, *waiting]
    return new


def _is_a_power_pool(given: FileStage) -> bool:
    """The sport's word for tiers. An export names each stage's kind, and says if it has tiers."""
    is_named = same_name_key(given.name) in ("power pool", "power pools")
    has_tiers = all(tier_index(pool.name) is not None for pool in given.pools)
    return is_named and has_tiers and "kind" not in given.settings


def _apply_settings(draft: Draft, stage: Stage, given: FileStage) -> None:
    """An undrawn stage keeps its settings, apart from those that the file gives."""
    edited, settings = copy_of(stage), dict(given.settings)
    if given.has_partners and not stage.has_partners and "kind" not in settings:
        settings["kind"] = given.usual_kind
        settings.setdefault("format", given.usual_format)
    if stage.match_format.pays_difference and given.usual_format == "tournament":
        settings.setdefault("format", given.usual_format)
    if "format" in settings and stage.tiebreaks == list(stage.match_format.default_tiebreaks):
        settings.setdefault("tiebreaks", list(parse_format(settings["format"]).default_tiebreaks))
    for name, value in settings.items():
        setattr(edited, name, value)
    edited = checked_stage(edited, draft.tournament.team_size)
    check_entries_suit(edited, draft.tournament.team_size)
    draft.set(stage, **{name: getattr(edited, name) for name in SETTINGS})
