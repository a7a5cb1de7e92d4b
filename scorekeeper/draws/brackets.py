"""Knockout brackets as data: each side of a match is a seed, or another match's winner or loser.

Byes are collapsed, so only matches that will be played are listed, each after its sources and in a
later slot. A key such as "W2-1" is the section's initial, the step, and the position from 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

Kind = Literal["seed", "winner", "loser"]
Section = Literal["winners", "losers", "finals"]
Role = Literal["", "semifinal", "final", "third_place", "reset"]


@dataclass(frozen=True)
class Source:
    """Where a side comes from. `ref` is a seed's number or a match's key.

    >>> str(Source("seed", "1")), Source.parse("winner:W1-2")
    ('seed:1', Source(kind='winner', ref='W1-2'))
    """

    kind: Kind
    ref: str

    def __str__(self) -> str:
        return f"{self.kind}:{self.ref}"

    @classmethod
    def parse(cls, text: str) -> "Source":
        name, _colon, ref = text.partition(":")
        for kind in get_args(Kind):
            if kind == name and ref:
                return cls(kind, ref)
        raise ValueError(f"Not a bracket source: {text!r}")


@dataclass(frozen=True)
class BracketMatch:
    """`step` counts from 1 in its section; `position` from 0, as if byes were matches too."""

    key: str
    section: Section
    step: int
    position: int
    slot: int
    role: Role
    a: Source
    b: Source


def seed_order(size: int) -> list[tuple[int, int | None]]:
    """The opening pairs for `size` entrants, from top to bottom. None is a bye.

    >>> seed_order(5)
    [(1, None), (4, 5), (2, None), (3, None)]
    """
    if size < 1:
        return []
    pairs = [(1, 2)]
    while 2 * len(pairs) < size:
        total = 4 * len(pairs) + 1
        pairs = [(seed, total - seed) for pair in pairs for seed in pair]
    return [(high, low if low <= size else None) for high, low in pairs]


def single_elimination(entrants: int, third_place: bool) -> list[BracketMatch]:
    """One loss and a team is out. A third-place match needs four entrants.

    >>> for match in single_elimination(3, third_place=False):
    ...     print(match.key, match.role, match.a, match.b)
    W1-2 semifinal seed:2 seed:3
    W2-1 final seed:1 winner:W1-2
    """
    if entrants < 2:
        return []
    bracket = _Bracket()
    line = _opening_line(entrants)
    while len(line) > 2:
        line, losers = bracket.play("winners", line, "semifinal" if len(line) == 4 else "")
        if third_place and len(losers) == 2:
            bracket.play("finals", losers, "third_place")
    bracket.play("winners", line, "final")
    return bracket.matches


def double_elimination(entrants: int) -> list[BracketMatch]:
    """Two losses and a team is out. The last match of either section counts as a semifinal.

    The unbeaten team is side `a` of the final. The reset is needed only if it loses there.

    >>> for match in double_elimination(2):
    ...     print(match.key, match.role, match.a, match.b)
    W1-1 semifinal seed:1 seed:2
    F1-1 final winner:W1-1 loser:W1-1
    F2-1 reset loser:F1-1 winner:F1-1
    """
    if entrants < 2:
        return []
    bracket = _Bracket()
    unbeaten, beaten = bracket.play(
        "winners", _opening_line(entrants), "semifinal" if entrants == 2 else ""
    )
    crossings = {0}
    while len(unbeaten) > 1:
        role: Role = "semifinal" if len(unbeaten) == 2 else ""
        unbeaten, dropping = bracket.play("winners", unbeaten, role)
        beaten = bracket.play("losers", beaten).winners
        crossings = {crossing // 2 for crossing in crossings}
        crossing = _farthest(len(dropping), crossings)
        crossings.add(crossing)
        line = [
            side for place, team in enumerate(beaten) for side in (dropping[place ^ crossing], team)
        ]
        beaten = bracket.play("losers", line, role).winners
    final = bracket.play("finals", [*unbeaten, *beaten], "final")
    bracket.play("finals", [*final.losers, *final.winners], "reset")
    return sorted(bracket.matches, key=lambda match: match.slot)


def _farthest(places: int, crossings: set[int]) -> int:
    """How to cross over those who drop down, to keep them longest from teams that they have met.

    The loser at position `p` drops to `p ^ crossing`. `crossings` brought the others there.
    """
    return max(range(places), key=lambda crossing: min(crossing ^ used for used in crossings))


def _opening_line(entrants: int) -> list[Source | None]:
    seeds = [seed for pair in seed_order(entrants) for seed in pair]
    return [Source("seed", str(seed)) if seed else None for seed in seeds]


class _Step(NamedTuple):
    winners: list[Source | None]
    losers: list[Source | None]


class _Bracket:
    def __init__(self) -> None:
        self.matches: list[BracketMatch] = []

    def play(self, section: Section, line: Sequence[Source | None], role: Role = "") -> _Step:
        """Add a step in which neighbours in `line` meet. None is an empty place."""
        step = 1 + max((m.step for m in self.matches if m.section == section), default=0)
        feeders = {source.ref for source in line if source}
        slot = 1 + max((m.slot for m in self.matches if m.key in feeders), default=0)
        outcome = _Step([], [])
        for position, (a, b) in enumerate(zip(line[::2], line[1::2], strict=True)):
            if a and b:
                key = f"{section[0].upper()}{step}-{position + 1}"
                self.matches.append(BracketMatch(key, section, step, position, slot, role, a, b))
                outcome.winners.append(Source("winner", key))
                outcome.losers.append(Source("loser", key))
            else:
                outcome.winners.append(a or b)
                outcome.losers.append(None)
        return outcome
