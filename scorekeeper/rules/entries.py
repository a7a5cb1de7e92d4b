"""One side's round, in each form that a referee may give it, and what makes one impossible.

Twenties of None were not recorded, which is not the same as none scored.
"""

from dataclasses import dataclass

from .board import TWENTY, Point, check_place, disc_value
from .refusals import Invalid
from .wording import gettext as _

HIGHEST_COUNT = 10_000


@dataclass(frozen=True)
class Discs:
    """Where the discs stopped."""

    places: tuple[Point, ...] = ()
    twenties: int = 0

    @property
    def total(self) -> int:
        return TWENTY * self.twenties + sum(disc_value(place) for place in self.places)


@dataclass(frozen=True)
class Counts:
    """
    >>> Counts(twenties=1, fifteens=1, tens=1).total
    45
    """

    twenties: int = 0
    fifteens: int = 0
    tens: int = 0
    fives: int = 0

    @property
    def total(self) -> int:
        return TWENTY * self.twenties + 15 * self.fifteens + 10 * self.tens + 5 * self.fives


@dataclass(frozen=True)
class Total:
    """The board total, twenties included."""

    total: int
    twenties: int | None = None


@dataclass(frozen=True)
class Points:
    """2, 1 or 0, as on a paper card."""

    points: int
    twenties: int | None = None


@dataclass(frozen=True)
class WholeGame:
    """A game's score, where its rounds were not kept."""

    points: int
    twenties: int | None = None


Entry = Discs | Counts | Total | Points | WholeGame


def check_entry(entry: Entry, discs: int) -> None:
    """Refuse what a side with this many discs cannot have scored."""
    numbers = [number for number in vars(entry).values() if isinstance(number, int)]
    if any(number < 0 for number in numbers):
        raise Invalid(_("A score or count cannot be below zero."))
    if any(number > HIGHEST_COUNT for number in numbers):
        raise Invalid(_("A score or count cannot be above %(most)d.") % {"most": HIGHEST_COUNT})
    match entry:
        case Discs(places, twenties):
            _check_disc_count(len(places) + twenties, discs)
            for place in places:
                check_place(place)
        case Counts():
            _check_disc_count(sum(numbers), discs)
        case Total():
            _check_disc_count(entry.twenties or 0, discs)
            _check_total(entry, discs)
        case Points():
            _check_disc_count(entry.twenties or 0, discs)


def _check_disc_count(count: int, discs: int) -> None:
    if count > discs:
        raise Invalid(
            _("That is %(count)d discs, and a side has only %(discs)d.")
            % {"count": count, "discs": discs}
        )


def _check_total(entry: Total, discs: int) -> None:
    least = TWENTY * (entry.twenties or 0)
    most = TWENTY * discs if entry.twenties is None else least + 15 * (discs - entry.twenties)
    numbers = {"total": entry.total, "least": least, "most": most}
    if entry.total % 5:
        raise Invalid(_("A total of %(total)s is impossible: totals go in fives.") % numbers)
    if entry.total < least:
        raise Invalid(
            _("A total of %(total)d is less than the %(least)d that its twenties make.") % numbers
        )
    if entry.total > most:
        raise Invalid(
            _("A total of %(total)d is more than the %(most)d that those discs can make.") % numbers
        )
