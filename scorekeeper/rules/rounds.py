"""The one scorer: every form of entry ends here, as what the round pays."""

from dataclasses import dataclass

from .entries import Entry, Points, WholeGame, check_entry
from .formats import Format
from .refusals import Invalid
from .sides import Pair, leader
from .wording import gettext as _


@dataclass(frozen=True)
class Round:
    """What was entered. `starter` is a seat, given only to overrule the turn order."""

    entries: Pair[Entry]
    starter: int | None = None

    @property
    def twenties(self) -> Pair[int | None]:
        return Pair(self.entries.a.twenties, self.entries.b.twenties)

    @property
    def totals(self) -> Pair[int] | None:
        """The board totals, unless only points were kept."""
        a, b = self.entries
        if isinstance(a, Points | WholeGame) or isinstance(b, Points | WholeGame):
            return None
        return Pair(a.total, b.total)

    @property
    def is_whole_game(self) -> bool:
        return isinstance(self.entries.a, WholeGame)


def difference_award(totals: Pair[int]) -> Pair[int]:
    """The side with the higher total takes the difference.

    >>> difference_award(Pair(45, 25))
    Pair(a=20, b=0)
    """
    return Pair(max(totals.a - totals.b, 0), max(totals.b - totals.a, 0))


def points_award(totals: Pair[int]) -> Pair[int]:
    """2 to the higher total, 0 to the lower, 1 each for a tie.

    >>> points_award(Pair(45, 25)), points_award(Pair(30, 30))
    (Pair(a=2, b=0), Pair(a=1, b=1))
    """
    return {"a": Pair(2, 0), "b": Pair(0, 2), None: Pair(1, 1)}[leader(totals)]


def award(round: Round, format: Format) -> Pair[int]:
    """What the round adds to each side's running score. An impossible round is refused."""
    for entry in round.entries:
        check_entry(entry, format.discs)
    if totals := round.totals:
        return difference_award(totals) if format.pays_difference else points_award(totals)
    match round.entries:
        case (Points() as a, Points() as b):
            return _checked_points(Pair(a.points, b.points), format)
        case (WholeGame() as a, WholeGame() as b):
            return _checked_game(Pair(a.points, b.points), round.twenties, format)
    raise Invalid(_("Give points for both sides, or the board for both sides."))


def _checked_points(points: Pair[int], format: Format) -> Pair[int]:
    if format.pays_difference:
        raise Invalid(_("Classic scoring needs the board totals, not points."))
    if sum(points) != 2:
        raise Invalid(_("A round pays 2–0, 1–1 or 0–2, not %(a)d–%(b)d.") % points._asdict())
    return points


def _checked_game(points: Pair[int], twenties: Pair[int | None], format: Format) -> Pair[int]:
    if not _can_be_reached(points, format):
        raise Invalid(
            _("A game cannot stand at %(a)d–%(b)d in this format (%(format)s).")
            % {**points._asdict(), "format": format.label}
        )
    shots = format.discs * sum(points) // 2
    if not format.pays_difference and any((count or 0) > shots for count in twenties):
        raise Invalid(_("That is more twenties than the %(shots)d shots taken.") % {"shots": shots})
    return points


def _can_be_reached(points: Pair[int], format: Format) -> bool:
    low, high = sorted(points)
    if format.pays_difference:
        in_fives = low % 5 == high % 5 == 0
        return in_fives and low < format.target and high < format.target + 20 * format.discs
    if (low + high) % 2:
        return False
    # Past its usual length, a game goes on only from a level score.
    if format.kind == "tournament":
        return low + high <= 2 * format.rounds or high - low <= 2
    return high <= format.target + 1 or high - low <= (4 if format.even_rounds else 2)
