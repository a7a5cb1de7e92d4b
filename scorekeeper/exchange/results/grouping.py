"""Gathers a pool's rows into matches, in whatever order they stand."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from ...queries.info import match_title
from ...rules.rounds import Round
from ...services.importing.parsed_results import FileMatch, FileRound, Problem
from .rows import DECLARED, ResultRow


@dataclass
class Findings:
    """Problems stop an import. Notes only tell of something that was passed over or assumed."""

    problems: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    # A row that could not be read leaves a gap in its match, which is no fault of the others.
    has_unread_rows: bool = False


def group_rows(
    rows: Sequence[ResultRow], has_games: Callable[[ResultRow], bool], findings: Findings
) -> list[FileMatch]:
    """`has_games` says whether a row's match is the best of several games."""
    meetings = defaultdict(list)
    for row in rows:
        game = None if has_games(row) else row.game
        meetings[frozenset(row.keys), row.slot, row.cells.get("match"), game].append(row)
    matches = []
    for between in meetings.values():
        if has_games(between[0]):
            matches.append(_match(_games(between, findings), findings, has_games=True))
        else:
            repeats = _repeats(between, findings, may_repeat=between[0].slot is None)
            matches += [_match([each], findings, has_games=False) for each in repeats]
    return sorted(matches, key=lambda match: (match.slot or 0, match.row))


def _facing(row: ResultRow, first: ResultRow) -> Round | None:
    if row.round is None or row.keys == first.keys:
        return row.round
    return Round(row.round.entries.swapped())


def _games(rows: list[ResultRow], findings: Findings) -> list[list[ResultRow]]:
    if not all(row.game for row in rows if row.round):
        return _repeats(rows, findings, may_repeat=True, are_games=True)
    games = defaultdict(list)
    for row in rows:
        games[row.game or 0].append(row)
    return [_repeats(games[game], findings, may_repeat=False)[0] for game in sorted(games)]


def _repeats(
    rows: list[ResultRow], findings: Findings, *, may_repeat: bool, are_games: bool = False
) -> list[list[ResultRow]]:
    """Splits a pair's rows where a round number repeats: into rematches, or into games."""
    runs: list[dict[int | None, ResultRow]] = [{}]
    seen: dict[int | None, int] = defaultdict(int)
    for row in rows:
        is_new_game = are_games and row.round_number in (1, None) and runs[-1]
        at = len(runs) - (not is_new_game) if are_games else seen[row.round_number]
        if at == len(runs) or row.round_number in runs[at]:
            runs.append({})
            at = len(runs) - 1
        runs[at][row.round_number] = row
        seen[row.round_number] += 1
    first, *later = runs
    kept = [first]
    for run in later:
        is_copy = all(n in first and _same(row, first[n]) for n, row in run.items())
        is_whole = len(run) == len(first) and (not is_copy or None in run)
        follows = min(row.number for row in run.values()) > max(r.number for r in first.values())
        if may_repeat and (is_whole or (follows and not is_copy) or are_games):
            kept.append(run)
            if is_copy and not are_games:
                row = next(iter(run.values()))
                note = _("The same result stands twice with no slot, so it counts as a rematch.")
                findings.notes.append(Problem(row.number, note))
        else:
            for number, row in run.items():
                _note_repeat(row, first.get(number, rows[0]), findings)
    return [list(run.values()) for run in kept]


def _same(row: ResultRow, other: ResultRow) -> bool:
    return (_facing(row, other), row.outcome) == (other.round, other.outcome)


def _note_repeat(row: ResultRow, earlier: ResultRow, findings: Findings) -> None:
    words = {"row": earlier.number}
    if _same(row, earlier):
        findings.notes.append(
            Problem(row.number, _("It repeats row %(row)d, and counts once.") % words)
        )
    else:
        cause = _("Row %(row)d gives the same round or game another score.")
        findings.problems.append(Problem(row.number, cause % words))


def _match(games: list[list[ResultRow]], findings: Findings, *, has_games: bool) -> FileMatch:
    rows = [row for game in games for row in game]
    first = min(rows, key=lambda row: row.number)
    board = next((row.board for row in rows if row.board), None)
    format = next((row.cells["format"] for row in rows if "format" in row.cells), "")
    match = FileMatch(first.number, first.names, first.slot, board, format)
    match.has_partners = first.has_partners
    for game in games:
        scored = sorted((row for row in game if row.round), key=lambda row: row.round_number or 0)
        _check_numbering(scored, len(match.rounds), findings)
        match.rounds += [
            FileRound(row.number, round, row.game if has_games else None)
            for row in scored
            if (round := _facing(row, first))
        ]
    for row in rows:
        if row.outcome in DECLARED:
            turned = {"a": "b", "b": "a"}.get(row.winner, "")
            match.declared = row.outcome
            match.winner = row.winner if row.keys == first.keys else turned
        if row.horn_after is not None or row.outcome == "time":
            match.horn_after = len(match.rounds) if row.horn_after is None else row.horn_after
            if match.horn_after > len(match.rounds):
                cause = _("horn_after is more than the number of rounds.")
                findings.problems.append(Problem(row.number, cause))
    return match


def _check_numbering(rows: list[ResultRow], before: int, findings: Findings) -> None:
    """A game's rounds count from 1, or go on from those of the game before."""
    if rows[1:] and rows[0].round_number is None:
        cause = _("The round is empty, as for a whole game, but this game has other rows.")
        findings.problems.append(Problem(rows[0].number, cause))
        return
    start = before + 1 if rows and rows[0].round_number == before + 1 else 1
    for expected, row in enumerate(rows, start):
        if row.round_number not in (None, expected) and not findings.has_unread_rows:
            cause = _("%(match)s has no round %(number)d before this one.")
            words = {"match": match_title(*row.names), "number": expected}
            findings.problems.append(Problem(row.number, cause % words))
            return
