"""Who stands in a bracket's match, given how the matches before it have ended."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.draws.brackets import Source


class Played(NamedTuple):
    """An earlier match. `winner` is "a", "b", or "" if it has none."""

    team_a: int | None
    team_b: int | None
    is_finished: bool
    winner: str


class Entrant(NamedTuple):
    """With no team, the side is either still to be decided or `stays_empty` for good."""

    team: int | None
    stays_empty: bool = False


def entrant_from(
    source: Source, seeds: Sequence[int], earlier: Mapping[str, Played], *, is_reset: bool = False
) -> Entrant:
    """`earlier` is by match key.

    >>> earlier = {"W1-1": Played(7, 9, True, "b"), "W1-2": Played(8, 6, False, "")}
    >>> [entrant_from(Source(kind, "W1-1"), [], earlier).team for kind in ("winner", "loser")]
    [9, 7]
    >>> entrant_from(Source("winner", "W1-2"), [], earlier)
    Entrant(team=None, stays_empty=False)

    A reset is played only when the unbeaten finalist, side a, has lost for the first time.

    >>> entrant_from(Source("winner", "F1"), [], {"F1": Played(7, 9, True, "a")}, is_reset=True)
    Entrant(team=None, stays_empty=True)
    """
    if source.kind == "seed":
        return Entrant(seeds[int(source.ref) - 1])
    feeder = earlier[source.ref]
    if not feeder.is_finished:
        return Entrant(None)
    if not feeder.winner or (is_reset and (feeder.winner != "b" or feeder.team_a is None)):
        return Entrant(None, stays_empty=True)
    team = feeder.team_a if (feeder.winner == "a") == (source.kind == "winner") else feeder.team_b
    return Entrant(team, stays_empty=team is None)


def first_seat(a: int | None, b: int | None, seeds: Sequence[int]) -> int:
    """The higher seed chooses who starts, and is taken to start until the referee says otherwise.

    >>> first_seat(9, 7, seeds=[7, 9]), first_seat(None, 7, seeds=[7, 9])
    (1, 0)
    """
    return int(a is not None and b is not None and seeds.index(b) < seeds.index(a))
