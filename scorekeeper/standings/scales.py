"""What a tournament is worth to a player in a season."""

import re
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.rules.refusals import Invalid
from scorekeeper.rules.wording import gettext as _

BY_POINTS = "points"
MOST_NUMBERS = 200
# The scores by place, and the bonuses in each tier below the top one.
PRESETS = {"tour": (",".join(map(str, [50, 47, 45, 43, *range(41, 19, -1)])), "2,1")}

_NUMBER = re.compile(r"[0-9]{1,5}(\.[0-9]{1,2})?")


class Finish(NamedTuple):
    """How an entrant ended a tournament. Where it had no game, there is no `per_game`."""

    place: int
    tier: str = ""
    per_game: Fraction | None = None


class Scale(NamedTuple):
    """With no `by_place`, the score is the standings points per game."""

    by_place: tuple[Fraction, ...]
    tier_bonus: tuple[Fraction, ...] = ()

    def scores(self, finishes: Sequence[Finish]) -> list[Fraction | None]:
        """For everyone in one tournament, in their order.

        >>> finishes = [Finish(1, "A"), Finish(13, "B"), Finish(14, "B"), Finish(35, "C")]
        >>> [int(score) for score in parse_scale("tour").scores(finishes)]
        [50, 35, 33, 22]
        """
        if not self.by_place:
            return [finish.per_game for finish in finishes]
        bonuses = self._bonuses(finishes)
        return [
            self.by_place[min(place, len(self.by_place)) - 1] + bonuses.get((tier, place), 0)
            for place, tier, _per_game in finishes
        ]

    def _bonuses(self, finishes: Sequence[Finish]) -> dict[tuple[str, int], Fraction]:
        """Those who share a place share its rank in their tier, as they share its score."""
        places = defaultdict(list)
        for finish in sorted(finishes, key=lambda finish: finish.place):
            if finish.tier:
                places[finish.tier].append(finish.place)
        # A list may lack pool A. Tiers that are named by words rank by their best place.
        is_lettered = all(len(tier) == 1 and tier.isalpha() for tier in places)
        below = [tier for tier in places if tier not in "Aa"] if is_lettered else list(places)[1:]
        bonuses: dict[tuple[str, int], Fraction] = {}
        for tier in below:
            for place, bonus in zip(places[tier], self.tier_bonus, strict=False):
                bonuses.setdefault((tier, place), bonus)
        return bonuses


def spelled_out(scale: str, tier_bonus: str | None = None) -> tuple[str, str]:
    """The scale and its bonus as they are stored. Left out, the bonus is the preset's.

    >>> spelled_out("10; 8, 6.5 "), spelled_out("Points")
    (('10,8,6.5', ''), ('points', ''))
    """
    name = scale.strip().lower()
    if name == BY_POINTS:
        return BY_POINTS, ""
    scale, usual_bonus = PRESETS.get(name, (scale, ""))
    by_place = _numbers(scale)
    if not by_place:
        raise Invalid(_("A scale is tour, points, or a list such as 10,8,6,5,4."))
    for place, (higher, lower) in enumerate(pairwise(by_place), 1):
        if Fraction(lower) > Fraction(higher):
            raise Invalid(
                _(
                    "Place %(lower)d would score more than place %(higher)d. List the scores from "
                    "first place down, and write a half as 7.5."
                )
                % {"lower": place + 1, "higher": place}
            )
    return ",".join(by_place), ",".join(_numbers(usual_bonus if tier_bonus is None else tier_bonus))


def parse_scale(scale: str, tier_bonus: str | None = None) -> Scale:
    scale, tier_bonus = spelled_out(scale, tier_bonus)
    if scale == BY_POINTS:
        return Scale(())
    return Scale(*(tuple(map(Fraction, _numbers(text))) for text in (scale, tier_bonus)))


def _numbers(text: str) -> list[str]:
    numbers = text.replace(",", " ").replace(";", " ").split()
    if len(numbers) > MOST_NUMBERS:
        raise Invalid(_("A scale has at most %(most)d numbers.") % {"most": MOST_NUMBERS})
    for number in numbers:
        if not _NUMBER.fullmatch(number):
            raise Invalid(
                _("“%(text)s” is not a score from 0 to 99999, with at most two decimals.")
                % {"text": number[:20]}
                + " "
                + _("A scale is tour, points, or a list such as 10,8,6,5,4.")
            )
    return numbers
