"""Parses a results file into stages, pools and matches."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from django.utils.translation import gettext as _

from ...models import Stage, TieDecision, Tournament
from ...queries.event import load_event
from ...rules.formats import parse_format
from ...rules.refusals import Invalid
from ...services.entrants.written_names import split_pair
from ...services.events.stages import checked_stage
from ...services.importing.parsed_results import (
    BadRows,
    FileDecision,
    FileEntry,
    FilePool,
    FileStage,
    Problem,
)
from ...services.importing.progress import Progress
from ..tabular.grid import Source, read_grid, whole_number
from ..tabular.headings import Layout, row_text
from .columns import check_columns, lay_out
from .grouping import Findings, group_rows
from .headings import count_headings
from .names import NameCheck
from .partners import first_cell, given_kind, with_partners
from .placeholders import real_names
from .rows import ENTERED, HAS_BYE, ResultRow, key_of, read_row
from .shapes import (
    Numbered,
    check_winner,
    doubt_of_winner,
    has_a_side_to_come,
    in_usual_columns,
    one_row_a_game,
    with_winners_letter,
)
from .stage_settings import read_settings

MOST_ROWS = 200_000


@dataclass(frozen=True)
class Results:
    stages: list[FileStage]
    team_size: int
    notes: list[str]


def lay_out_results(source: Source, roles: Sequence[str] = ()) -> tuple[Layout, list[str]]:
    grid = read_grid(source, count_headings, MOST_ROWS)
    layout, notes = lay_out(grid, roles)
    return layout, [*grid.notes, *notes]


def read_results(
    layout: Layout,
    tournament: Tournament | None,
    format: str = "",
    progress: Progress | None = None,
    names: NameCheck | None = None,
) -> Results:
    """`format` is for rows that give none. Every row that is wrong in itself is refused at once.

    `names` is left with the near misses, which may be the cause of a refusal.
    """
    check_columns(layout)
    findings = Findings()
    real = _real_names(layout, tournament, findings)
    rows = _read_rows(layout, real, findings, progress or Progress())
    rows = with_partners(rows, tournament, _label_key, findings.problems)
    team_size = _team_size(rows, tournament)
    names = names or NameCheck(tournament.organization_id if tournament else None)
    rows = names.respelled(rows, tournament, team_size, findings.notes)
    if format:
        parse_format(format, team_size)
    rows = [_with_format(row, format, team_size, findings) for row in rows]
    by_stage = defaultdict(list)
    for row in rows:
        by_stage[_label_key(row.cells.get("stage", ""))].append(row)
    with_games = _stages_with_games(tournament)
    stages = [_stage(own, team_size, key in with_games, findings) for key, own in by_stage.items()]
    if findings.problems:
        raise BadRows(findings.problems)
    if not stages:
        raise Invalid(_("There are no results below the header."))
    notes = list(map(str, sorted(findings.notes)))
    if "round" not in layout.roles:
        _check_whole_games(rows)
        notes.append(_("There is no round column, so each row was read as a whole game."))
    return Results(stages, team_size, notes)


def _label_key(label: str) -> str:
    """Stage and pool names are compared without case, Unicode form or a final full stop."""
    return key_of(unicodedata.normalize("NFKC", label).rstrip("."))


def _real_names(layout: Layout, tournament: Tournament | None, findings: Findings) -> set[str]:
    teams = load_event(tournament.pk).teams.values() if tournament else []
    entered = [team.name for team in teams] + [p.name for team in teams for p in team.players]
    return real_names(layout, entered, findings.notes)


def _result_cells(layout: Layout, real: set[str], findings: Findings) -> list[Numbered]:
    rows = []
    for row in layout.body:
        cells = with_winners_letter(layout, layout.values(row))
        is_sum = any(re.fullmatch(r"(?i)(grand )?(totals?|sum|guztira):?", c) for c in row.cells)
        is_remark = sum(map(bool, row.cells)) == 1 or row.cells[0].startswith("# ")
        is_remark = is_remark or (is_sum and not {"side_a", "side_b"} <= set(cells))
        beyond = row.cells[len(layout.header.cells) :] if layout.header else ()
        try:
            cells = cells if is_remark else in_usual_columns(cells, real)
            # An export, known by its outcomes, names only real entrants.
            if is_remark or ("outcome" not in layout.roles and has_a_side_to_come(cells, real)):
                note = _("“%(text)s” holds no result, and was left out.")
                findings.notes.append(Problem(row.number, note % {"text": row_text(row)[:60]}))
            elif any(whole_number(cell) is not None for cell in beyond):
                raise Invalid(_("This row has more cells than the header."))
            else:
                check_winner(layout, cells)
                if doubt := doubt_of_winner(cells):
                    findings.notes.append(Problem(row.number, doubt))
                rows.append((row.number, cells))
        except Invalid as refusal:
            findings.problems.append(Problem(row.number, str(refusal)))
    return one_row_a_game(layout, rows, findings)


def _read_rows(
    layout: Layout, real: set[str], findings: Findings, progress: Progress
) -> list[ResultRow]:
    rows: list[ResultRow] = []
    carried = []
    for number, cells in progress.through(_("Reading rows"), _result_cells(layout, real, findings)):
        if rows and (above := _carried_down(cells, rows[-1])):
            cells |= above
            carried.append(number)
        try:
            rows.append(read_row(number, cells))
        except Invalid as refusal:
            findings.problems.append(Problem(number, str(refusal)))
    findings.has_unread_rows = bool(findings.problems)
    if carried:
        note = _("From here on, empty cells were filled in from the row above.")
        findings.notes.append(Problem(carried[0], note))
    return rows


def _carried_down(cells: dict[str, str], above: ResultRow) -> dict[str, str]:
    """As with merged cells, a sheet may name a stage, a pool or a match only on its first row."""
    columns = ["stage"]
    is_same_stage = key_of(cells.get("stage", "")) in ("", key_of(above.cells.get("stage", "")))
    if is_same_stage and cells.get("outcome") not in TieDecision.Kind:
        columns.append("pool")
    next_round = (above.round_number or 0) + 1
    if not {"side_a", "side_b"} & set(cells) and whole_number(cells.get("round", "")) == next_round:
        columns += ["slot", "board", "side_a", "side_b", "game", "match", HAS_BYE]
    return {c: above.cells[c] for c in columns if c in above.cells and c not in cells}


def _team_size(rows: list[ResultRow], tournament: Tournament | None) -> int:
    given = {whole_number(row.cells["team_size"]) for row in rows if "team_size" in row.cells}
    if given - {1, 2} or len(given) > 1:
        raise Invalid(_("team_size must be 1 on every row, or 2 on every row."))
    if any(row.has_partners for row in rows):
        return 1  # It is doubles at the board, but they enter alone.
    if tournament and given - {tournament.team_size}:
        raise Invalid(_("One of the file and the event is singles, and the other is doubles."))
    names = {name for row in rows for name in row.names if name}
    are_pairs = 2 * sum(len(split_pair(name)) == 2 for name in names) > len(names)
    return (
        tournament.team_size
        if tournament
        else 2
        if given == {2} or (are_pairs and not given)
        else 1
    )


def _with_format(row: ResultRow, format: str, team_size: int, findings: Findings) -> ResultRow:
    format = row.cells.get("format", format).lower()
    try:
        if format:
            parse_format(format, 2 if row.has_partners else team_size)
            return replace(row, cells={**row.cells, "format": format})
    except Invalid as refusal:
        findings.problems.append(Problem(row.number, str(refusal)))
    return replace(row, cells={c: text for c, text in row.cells.items() if c != "format"})


def _stages_with_games(tournament: Tournament | None) -> set[str]:
    """The keys of the stored best-of stages, with "" if rows that name no stage go into one."""
    if tournament is None:
        return set()
    event = load_event(tournament.pk)
    best_of = [each for each in event.stages if each.stage.match_format.games > 1]
    is_current = (event.current or next(iter(event.stages), None)) in best_of
    return {_label_key(each.stage.name) for each in best_of} | ({""} if is_current else set())


def _stage(rows: list[ResultRow], team_size: int, has_games: bool, findings: Findings) -> FileStage:
    first = partial(first_cell, rows)
    usual = Counter(row.usual_format for row in rows if row.usual_format).most_common(1)
    stage = FileStage(first("stage"), usual_format=usual[0][0] if usual else "tournament")
    stage.has_partners = any(row.has_partners for row in rows)
    given = {
        "format": first("format"),
        "kind": given_kind(rows),
        "tiebreaks": re.findall(r"[^,; ]+", first("tiebreaks")),
    }
    try:
        stage.settings = {name: value for name, value in given.items() if value}
        stage.settings |= read_settings(first("stage_settings"))
        usual_settings = {"kind": stage.usual_kind, "format": stage.usual_format}
        checked = checked_stage(Stage(**usual_settings | stage.settings), team_size)
    except Invalid as refusal:
        findings.problems.append(Problem(rows[0].number, str(refusal)))
        return stage
    has_games = has_games or checked.match_format.games > 1

    def is_of_games(row: ResultRow) -> bool:
        return row.cells["format"].startswith("best-of") if "format" in row.cells else has_games

    pools, decisions = defaultdict(list), defaultdict(list)
    for row in rows:
        if row.outcome in TieDecision.Kind:
            decisions[row.outcome, row.cells.get("match")].append(row)
        else:
            pools[_label_key(row.cells.get("pool", ""))].append(row)
    for own in pools.values():
        played = [
            r for r in own if r.outcome != ENTERED and (all(r.names) or r.outcome != "unplayed")
        ]
        stage.pools.append(_pool(own))
        stage.pools[-1].matches = group_rows(played, is_of_games, findings)
    stage.decisions = [_decision(own) for own in decisions.values()]
    return stage


def _pool(rows: list[ResultRow]) -> FilePool:
    pool = FilePool(rows[0].cells.get("pool", ""))
    for row in rows:
        for names, seed, status in zip(row.entrants, row.seeds, row.statuses, strict=True):
            for name in names:
                entry = pool.entries.setdefault(key_of(name), FileEntry(row.number, name))
                entry.seed, entry.status = entry.seed or seed, entry.status or status
    return pool


def _decision(rows: list[ResultRow]) -> FileDecision:
    ordered = sorted(rows, key=lambda row: row.place or 0)
    return FileDecision(rows[0].outcome, tuple(row.names.a for row in ordered))


def _check_whole_games(rows: list[ResultRow]) -> None:
    meetings = Counter((row.keys, row.slot, row.game) for row in rows if row.round)
    if meetings.total() > 2 * len(meetings):
        raise Invalid(_("Columns are missing: %(columns)s.") % {"columns": "round"})
