"""Results as read from a file, the problems found in them, and the report of an import."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ...models import Stage
from ...rules.refusals import Conflict, Invalid, Refusal
from ...rules.rounds import Round
from ...rules.sides import Pair
from ..entrants.written_names import split_pair

MOST_PROBLEMS_TOLD = 100


class Problem(NamedTuple):
    row: int
    cause: str

    def __str__(self) -> str:
        return _("Row %(row)d: %(cause)s") % self._asdict()


class NearMiss(NamedTuple):
    """A name that is nobody's, but is very like somebody's."""

    row: int
    name: str
    likely: str

    def __str__(self) -> str:
        cause = _("“%(name)s” may be a misspelling of %(other)s.")
        return str(Problem(self.row, cause % {"name": self.name, "other": self.likely}))


class BadRows(Refusal):
    """Every row that stops an import, with its cause."""

    def __init__(self, problems: Sequence[Problem], *, are_conflicts: bool = False) -> None:
        self.problems = sorted(set(problems))
        self.status = Conflict.status if are_conflicts else Invalid.status
        lines = [_("Nothing was imported."), *map(str, self.problems[:MOST_PROBLEMS_TOLD])]
        if more := len(self.problems[MOST_PROBLEMS_TOLD:]):
            text = ngettext("There is %(count)d more.", "There are %(count)d more.", more)
            lines.append(text % {"count": more})
        super().__init__("\n".join(lines))


def entrants_in(side: str, has_partners: bool) -> list[str]:
    """Who a side's cell names: nobody, one entrant, or the partners that a draw put together.

    >>> entrants_in("AC/DC / Elm", True), entrants_in("Elm/Yew", True), entrants_in("A/B", False)
    (['AC/DC', 'Elm'], ['Elm', 'Yew'], ['A/B'])
    """
    if not (side and has_partners):
        return [side] if side else []
    return side.split(" / ") if " / " in side else split_pair(side)


class FileRound(NamedTuple):
    row: int
    round: Round
    game: int | None = None


@dataclass
class FileMatch:
    """With no second side it is a bye or a missed slot. With no rounds or result, a fixture."""

    row: int
    names: Pair[str]
    slot: int | None = None
    board: int | None = None
    format: str = ""
    rounds: list[FileRound] = field(default_factory=list)
    declared: str = ""
    winner: str = ""  # of a declared result
    horn_after: int | None = None
    has_partners: bool = False

    @property
    def entrants(self) -> Pair[list[str]]:
        return Pair(*(entrants_in(name, self.has_partners) for name in self.names))

    @property
    def has_result(self) -> bool:
        return bool(self.rounds or self.declared) or self.horn_after is not None

    def swapped(self) -> "FileMatch":
        rounds = [each._replace(round=Round(each.round.entries.swapped())) for each in self.rounds]
        winner = {"a": "b", "b": "a"}.get(self.winner, "")
        return replace(self, names=self.names.swapped(), rounds=rounds, winner=winner)


@dataclass
class FileEntry:
    row: int
    name: str
    seed: int | None = None
    status: str = ""


@dataclass
class FilePool:
    name: str
    entries: dict[str, FileEntry] = field(default_factory=dict)  # by rules.names.same_name_key
    matches: list[FileMatch] = field(default_factory=list)


class FileDecision(NamedTuple):
    kind: str
    names: tuple[str, ...]  # best first


@dataclass
class FileStage:
    """`settings` are Stage fields that the file gives. `usual_format` is what its figures imply."""

    name: str
    settings: dict[str, Any] = field(default_factory=dict)
    usual_format: str = ""
    pools: list[FilePool] = field(default_factory=list)
    decisions: list[FileDecision] = field(default_factory=list)
    has_partners: bool = False

    @property
    def usual_kind(self) -> str:
        return Stage.Kind.ROTATING_PARTNERS if self.has_partners else Stage.Kind.ROUND_ROBIN


@dataclass
class Report:
    """What an import added. `known` counts matches that were stored already, just as given."""

    stages: list[str] = field(default_factory=list)
    teams: list[str] = field(default_factory=list)
    matches: int = 0
    rounds: int = 0
    known: int = 0
    notes: list[str] = field(default_factory=list)

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]

    def __str__(self) -> str:
        return _(
            "Matches: %(matches)d. Rounds: %(rounds)d. New entrants: %(teams)d. "
            "Matches already stored: %(known)d."
        ) % {**vars(self), "teams": len(self.teams)}
