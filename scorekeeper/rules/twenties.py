"""Whether a result can go with its twenties, where the board itself was not recorded.

The scorer never asks this, so that whatever is stored or imported can still be read.
"""

from .board import TWENTY
from .entries import Points, WholeGame
from .formats import Format
from .refusals import Invalid
from .rounds import Round
from .sides import Pair
from .wording import gettext as _


def check_twenties(round: Round, format: Format) -> None:
    """For a round that the scorer accepts."""
    a, b = round.entries
    if not (isinstance(a, Points | WholeGame) and isinstance(b, Points | WholeGame)):
        return
    points, twenties = Pair(a.points, b.points), round.twenties
    if format.pays_difference:
        _check_classic_game(points, twenties, format.discs)
        return
    shots = format.discs * sum(points) // 2
    for own, (count, against) in ((points, twenties), (points.swapped(), twenties.swapped())):
        if (count or 0) > most_twenties(own, shots if against is None else against, format.discs):
            x, y = ("–" if each is None else each for each in twenties)
            raise Invalid(
                _("A score of %(a)d–%(b)d is impossible with twenties of %(x)s and %(y)s.")
                % {**points._asdict(), "x": x, "y": y}
            )


def most_twenties(points: Pair[int], against: int, discs: int) -> int:
    """A bound on the first side's twenties, in 2/1/0 rounds, when the other side has `against`.

    To win with no twenties, eight discs make 120 at best:

    >>> most_twenties(Pair(0, 2), against=0, discs=8)
    5
    """

    def with_ties(ties: int) -> int:
        wins, losses = ((each - ties) // 2 for each in points)
        # In a round that it did not win, its twenties alone came to no more than the other's best.
        best = 15 * discs * (ties + losses) + 5 * against
        return discs * wins + (best - 5 * losses) // TWENTY

    return max(map(with_ties, range(points.a % 2, min(points) + 1, 2)))


def _check_classic_game(points: Pair[int], twenties: Pair[int | None], discs: int) -> None:
    """Tied rounds leave no trace, but a round that scores pays five at least."""
    rounds = max(sum(points) // 5, 1)
    for (own, others), (count, against) in (
        (points, twenties),
        (points.swapped(), twenties.swapped()),
    ):
        # Over all the rounds, the two sides' board totals differ by what their scores do.
        their_best = 15 * discs * rounds + 5 * (discs * rounds if against is None else against)
        if (count or 0) > min(discs * rounds, (their_best + own - others) // TWENTY):
            raise Invalid(
                _("%(count)d twenties are too many for a game that stands at %(a)d–%(b)d.")
                % {**points._asdict(), "count": count}
            )
