"""Finds the rows whose sides are partners who entered alone, and not pairs."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _

from ...models import Stage, TieDecision, Tournament
from ...queries.event import load_event
from ...rules.refusals import Invalid
from ...services.importing.parsed_results import Problem, entrants_in
from ...services.importing.result_stages import distinct_names
from .rows import ENTERED, ResultRow, key_of
from .stage_settings import read_settings


def first_cell(rows: list[ResultRow], column: str) -> str:
    return next((row.cells[column] for row in rows if column in row.cells), "")


def given_kind(rows: list[ResultRow]) -> str:
    return re.sub(r"[ -]", "_", first_cell(rows, "stage_kind").lower())


def with_partners(
    rows: list[ResultRow],
    tournament: Tournament | None,
    label_key: Callable[[str], str],
    problems: list[Problem],
) -> list[ResultRow]:
    """By what the file says of a stage, or else the event, or else by who plays with whom."""
    if tournament and tournament.is_doubles:
        return rows
    stored = _stored_stages(tournament, label_key)
    by_stage = defaultdict(list)
    for row in rows:
        by_stage[label_key(row.cells.get("stage", ""))].append(row)
    partnered = {key for key, own in by_stage.items() if _has_partners(own, stored.get(key))}
    if not partnered:
        return rows
    marked = []
    for row in rows:
        is_a_match = row.outcome != ENTERED and row.outcome not in TieDecision.Kind
        is_partnered = is_a_match and label_key(row.cells.get("stage", "")) in partnered
        marked.append(_marked(row, problems) if is_partnered else row)
    return marked


def _stored_stages(tournament: Tournament | None, key: Callable[[str], str]) -> dict[str, Stage]:
    """Rows that name no stage go into the one being played."""
    if tournament is None:
        return {}
    event = load_event(tournament.pk)
    names, current = distinct_names(event), event.current or next(iter(event.stages), None)
    stages = {key(names[each.stage.pk]): each.stage for each in event.stages}
    return stages | ({"": current.stage} if current else {})


def _has_partners(rows: list[ResultRow], stored: Stage | None) -> bool:
    if kind := given_kind(rows):
        try:
            paired_up = read_settings(first_cell(rows, "stage_settings")).get("paired_up", False)
        except Invalid:
            return False  # The stage's own reading says what is wrong.
        return Stage(
            kind=kind, paired_up=paired_up or bool(stored and stored.paired_up)
        ).has_partners
    if stored and stored.has_partners:
        return True
    return first_cell(rows, "team_size") != "2" and _partners_change(rows)


def _partners_change(rows: list[ResultRow]) -> bool:
    """For most people. Where only a few have another partner, it is a slip or a stand-in."""
    sides = {name for row in rows for name in row.names if name}
    partners: dict[str, set[str]] = defaultdict(set)
    for side in sides:
        people = [key_of(name) for name in entrants_in(side, has_partners=True)]
        for person in people:
            partners[person].update(other for other in people if other != person)
    return 2 * sum(len(own) > 1 for own in partners.values()) > len(partners)


def _marked(row: ResultRow, problems: list[Problem]) -> ResultRow:
    row = replace(row, has_partners=True)
    a, b = row.entrants
    sizes = {0, 2} if row.outcome == "unplayed" else {2}
    if not {len(a), len(b)} <= sizes or len(set(map(key_of, a + b))) < len(a + b):
        cause = _("Here a match has four different players. Write each side as A / B.")
        problems.append(Problem(row.number, cause))
    return row
