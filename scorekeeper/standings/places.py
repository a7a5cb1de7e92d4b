"""Final places: from a bracket, and through the stages of an event."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from scorekeeper.standings.advancement import Ranking, without

SECTIONS = ("winners", "losers", "finals")
STILL_IN = (len(SECTIONS), 0)


class Knockout(NamedTuple):
    """A bracket match with the teams known so far. If it ends with no winner, neither came."""

    section: str
    step: int
    role: str
    teams: tuple[int, ...]
    winner: int | None
    finished: bool


def bracket_ranking(seeds: Sequence[int], played: Sequence[Knockout]) -> Ranking:
    """Teams by how far they got. Those who went out at one step are level, as are all still in.

    `played` holds every match of the bracket, finished or not, except a reset that is not needed.

    >>> semifinal = Knockout("winners", 1, "semifinal", (2, 3), winner=3, finished=True)
    >>> final = Knockout("winners", 2, "final", (1, 3), winner=None, finished=False)
    >>> bracket_ranking([1, 2, 3], [semifinal, final])
    [(1, 3), (2,)]
    """
    last_match = {
        team: match
        for match in sorted(played, key=_stage)
        if match.role != "third_place"
        for team in match.teams
    }
    third = {match.winner for match in played if match.role == "third_place" and match.finished}
    groups = defaultdict(list)
    for team in seeds:
        match = last_match.get(team)
        lost = match is not None and match.finished and match.winner != team
        reached = _after_losing(match, played) if match and lost else STILL_IN
        groups[reached, team in third].append(team)
    return [tuple(groups[key]) for key in sorted(groups, reverse=True)]


def is_unwon(played: Sequence[Knockout]) -> bool:
    """Whether a bracket has ended with no champion, because nobody came to its last match.

    >>> is_unwon([Knockout("winners", 1, "final", (1, 2), winner=None, finished=True)])
    True
    """
    last = max((match for match in played if match.role != "third_place"), key=_stage, default=None)
    return last is not None and last.finished and last.winner is None


def _stage(match: Knockout) -> tuple[int, int]:
    return SECTIONS.index(match.section), match.step


def _after_losing(match: Knockout, played: Sequence[Knockout]) -> tuple[int, int]:
    """How far a team got, when the last match that names it is one that it did not win."""
    finals = [m for m in played if m.section == "finals" and m.role != "third_place"]
    if not finals or match.section == "losers" or match.role == "reset":
        return _stage(match)
    if match.winner is not None and not all(final.finished for final in finals):
        return STILL_IN
    if match.section == "finals":
        return _stage(match)
    # It left without using its second life: place it at the step that it would have dropped to.
    last_step = {m.section: m.step for m in sorted(played, key=_stage)}
    dropped_to = last_step.get("losers", 0) - 2 * (last_step["winners"] - match.step)
    return SECTIONS.index("losers"), max(1, dropped_to)


def followed_by(first: Ranking, rest: Ranking) -> Ranking:
    """`first`, then whoever else is in `rest`.

    >>> followed_by([(2,), (1,)], rest=[(1,), (2, 3), (4,)])
    [(2,), (1,), (3,), (4,)]
    """
    return [*first, *without(rest, {team for group in first for team in group})]


def with_partners(ranking: Ranking, sides: Iterable[tuple[int, ...]]) -> Ranking:
    """Partners share the place of whichever stands higher.

    >>> with_partners([(5, 6), (3,), (1,), (2,), (4,)], sides=[(1, 2), (3, 4), (5, 6)])
    [(5, 6), (3, 4), (1, 2)]
    """
    side_of = {team: side for side in sides for team in side}
    together: Ranking = []
    for group in ranking:
        whole = dict.fromkeys(each for team in group for each in side_of.get(team, (team,)))
        together = followed_by(together, [tuple(whole)])
    return together


def numbered(ranking: Ranking, runners_up: Set[int] = frozenset()) -> list[tuple[int, int, bool]]:
    """Each team with its place, and whether that is shared.

    >>> numbered([(7,), (8, 9), (6,)])
    [(7, 1, False), (8, 2, True), (9, 2, True), (6, 4, False)]

    The place above `runners_up` is left empty: they head a bracket that nobody won.

    >>> numbered([(8, 9), (6,)], runners_up={8, 9})
    [(8, 2, True), (9, 2, True), (6, 3, False)]
    """
    places: list[tuple[int, int, bool]] = []
    place = 0
    for group in ranking:
        place = max(len(places) + (1 if runners_up.isdisjoint(group) else 2), place + 1)
        places += [(team, place, len(group) > 1) for team in group]
    return places
