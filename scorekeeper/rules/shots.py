"""A round followed one shot at a time: whose turn it is, what is a foul, and what goes where.

A disc is known by the number of the shot that brought it into play, from 1.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from .board import Point, check_place, disc_value, reaches_the_fifteen
from .entries import Discs
from .refusals import Conflict, Invalid
from .rounds import Round
from .sides import Pair, Side
from .turns import seat_after, side_at
from .wording import gettext as _

Place = Point | Literal["hole", "ditch"]
Verdict = Literal["hit", "open", "no-contact", "short", "penalty"]


@dataclass(frozen=True)
class Shot:
    """What the referee saw.

    `moved` says where discs stopped: the disc shot (the ditch, if left out), and any other that
    moved. `touched` names own discs that were hit without moving.
    """

    moved: Mapping[int, Place] = field(default_factory=dict)
    contact: bool = False
    touched: frozenset[int] = frozenset()
    penalised: bool = False


@dataclass(frozen=True)
class Ruling:
    number: int
    seat: int
    verdict: Verdict
    ditched: tuple[int, ...]
    twenties: Pair[int]  # made by this shot

    @property
    def is_foul(self) -> bool:
        return self.verdict not in ("hit", "open")

    @property
    def sentence(self) -> str:
        return {
            "hit": _("Valid: an opposing disc was hit."),
            "open": _("Valid: a disc reached the 15 line or the hole."),
            "no-contact": _("Foul: no opposing disc was hit."),
            "short": _("Foul: no disc reached the 15 line."),
            "penalty": _("Shot lost: a penalty for seated play."),
        }[self.verdict]


@dataclass(frozen=True)
class Table:
    """The board part-way through a round."""

    discs_a_side: int
    team_size: int
    starter: int
    places: Mapping[int, Place] = field(default_factory=dict)  # of every disc shot so far
    rulings: tuple[Ruling, ...] = ()

    @property
    def next_disc(self) -> int:
        return len(self.rulings) + 1

    @property
    def shooter(self) -> int:
        return self.seat_of(self.next_disc)

    @property
    def is_complete(self) -> bool:
        return len(self.rulings) == 2 * self.discs_a_side

    @property
    def shots_are_level(self) -> bool:
        """At the horn, a side that is one shot behind takes it first."""
        return len(self.rulings) % 2 == 0

    @property
    def on_board(self) -> dict[int, Point]:
        return {disc: place for disc, place in self.places.items() if isinstance(place, Point)}

    @property
    def must_hit(self) -> bool:
        """With an opposing disc on the board, it must be hit. Otherwise, play to the 15."""
        return any(self.owner(disc) != side_at(self.shooter) for disc in self.on_board)

    def seat_of(self, disc: int) -> int:
        return seat_after(self.starter, self.team_size, disc - 1)

    def owner(self, disc: int) -> Side:
        return side_at(self.seat_of(disc))

    def discs_left(self, seat: int) -> int:
        to_come = range(self.next_disc, 2 * self.discs_a_side + 1)
        return sum(self.seat_of(disc) == seat for disc in to_come)

    def as_it_lies(self) -> Round:
        return Round(Pair(self._entry("a"), self._entry("b")), self.starter)

    def shoot(self, shot: Shot) -> "Table":
        self._check(shot)
        side = side_at(self.shooter)
        stopped: dict[int, Place] = {self.next_disc: "ditch", **shot.moved}
        places = {**self.places, **stopped}
        own = [disc for disc in {*stopped, *shot.touched} if self.owner(disc) == side]
        verdict = self._verdict(shot, [places[disc] for disc in own])
        out = {disc for disc, place in stopped.items() if _is_out(place)}
        ditched = out if verdict in ("hit", "open") else out | set(own)
        places.update(dict.fromkeys(ditched, "ditch"))
        holed = [self.owner(disc) for disc in stopped if places[disc] == "hole"]
        twenties = Pair(holed.count("a"), holed.count("b"))
        ruling = Ruling(self.next_disc, self.shooter, verdict, tuple(sorted(ditched)), twenties)
        return replace(self, places=places, rulings=(*self.rulings, ruling))

    def _verdict(self, shot: Shot, own_places: list[Place]) -> Verdict:
        if shot.penalised:
            return "penalty"
        if self.must_hit:
            return "hit" if shot.contact else "no-contact"
        return "open" if any(map(_is_central, own_places)) else "short"

    def _check(self, shot: Shot) -> None:
        if self.is_complete:
            raise Conflict(_("Every disc of this round has been shot."))
        named = {*shot.moved, *shot.touched} - {self.next_disc}
        if strays := named - set(self.on_board):
            raise Invalid(_("Disc %(number)d is not on the board.") % {"number": min(strays)})
        if not shot.contact and any(self.owner(disc) != side_at(self.shooter) for disc in named):
            raise Invalid(_("An opposing disc moved, so there must have been contact."))
        for place in shot.moved.values():
            if isinstance(place, Point):
                check_place(place)

    def _entry(self, side: Side) -> Discs:
        places = [place for disc, place in self.places.items() if self.owner(disc) == side]
        resting = tuple(place for place in places if isinstance(place, Point))
        return Discs(resting, twenties=places.count("hole"))


def _is_out(place: Place) -> bool:
    return disc_value(place) == 0 if isinstance(place, Point) else place == "ditch"


def _is_central(place: Place) -> bool:
    return reaches_the_fifteen(place) if isinstance(place, Point) else place == "hole"
