"""Match formats and their numbers.

A format is written as its name, then any numbers that differ: `classic target=150`, `race-9 even`.
`Format.spec` spells every number out, and is what gets stored.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from .refusals import Invalid
from .wording import gettext as _
from .wording import ngettext

Kind = Literal["classic", "tournament", "race", "best-of"]

MOST_DISCS = 24
MOST_ROUNDS = 20
MOST_GAMES = 9
HIGHEST_TARGET = 1000

_OPTIONS: dict[Kind, tuple[str, ...]] = {
    "classic": ("target", "discs"),
    "tournament": ("rounds", "discs"),
    "race": ("discs",),
    "best-of": ("target", "discs"),
}


@dataclass(frozen=True)
class Format:
    kind: Kind
    discs: int  # for a side
    target: int = 0  # of one game; `tournament` has none
    rounds: int = 0  # `tournament` only
    games: int = 1
    even_rounds: bool = False

    @property
    def name(self) -> str:
        names = {"race": f"race-{self.target}", "best-of": f"best-of-{self.games}"}
        return names.get(self.kind, self.kind)

    @property
    def spec(self) -> str:
        """
        >>> parse_format("race-9 even").spec
        'race-9 discs=8 even'
        """
        numbers = [f"{option}={getattr(self, option)}" for option in _OPTIONS[self.kind]]
        return " ".join([self.name, *numbers, *(["even"] if self.even_rounds else [])])

    @property
    def pays_difference(self) -> bool:
        """Otherwise a round pays 2, 1 or 0."""
        return self.kind == "classic"

    @property
    def games_to_win(self) -> int:
        return self.games // 2 + 1

    @property
    def full_win(self) -> int:
        """The most standings points that one match pays."""
        return 2 * self.rounds if self.kind == "tournament" else 2

    @property
    def default_tiebreaks(self) -> tuple[str, ...]:
        if self.kind == "tournament":
            return ("twenties", "head-to-head")
        return ("head-to-head", "difference", "twenties")

    @property
    def label(self) -> str:
        numbers = {"target": self.target, "games": self.games, "rounds": self.rounds}
        match self.kind:
            case "classic":
                return _("Classic, first to %(target)d") % numbers
            case "tournament":
                return (
                    ngettext("%(rounds)d round, 2/1/0", "%(rounds)d rounds, 2/1/0", self.rounds)
                    % numbers
                )
            case "race":
                return _("Race to %(target)d") % numbers
            case "best-of":
                return _("Best of %(games)d games to %(target)d") % numbers


@lru_cache(maxsize=256)
def parse_format(text: str, team_size: int = 1) -> Format:
    """
    >>> parse_format("classic target=50").target, parse_format("tournament", team_size=2).discs
    (50, 12)
    """
    name, *options = text.lower().split() or [""]
    format = _named(name, team_size)
    for option in options:
        key, _equals, number = option.partition("=")
        if option == "even" and format.kind in ("race", "best-of"):
            format = replace(format, even_rounds=True)
        elif key in _OPTIONS[format.kind] and re.fullmatch(r"[0-9]{1,6}", number):
            format = replace(format, **{key: int(number)})  # type: ignore[arg-type]
        else:
            raise Invalid(
                _("The format %(name)s has no option “%(option)s”.")
                % {"name": name, "option": option[:40]}
            )
    _check(format, team_size)
    return format


def _named(name: str, team_size: int) -> Format:
    discs = 8 if team_size == 1 else 12
    if name == "classic":
        return Format("classic", discs=12, target=100)
    if name == "tournament":
        return Format("tournament", discs, rounds=4)
    if race := re.fullmatch(r"race-([0-9]{1,6})", name):
        return Format("race", discs, target=int(race[1]))
    if best_of := re.fullmatch(r"best-of-([0-9]{1,6})", name):
        return Format("best-of", discs, target=5, games=int(best_of[1]))
    raise Invalid(
        _("“%(name)s” is not a format. Use classic, tournament, race-9 or the like, or best-of-3.")
        % {"name": name[:40]}
    )


def _check(format: Format, team_size: int) -> None:
    if not 1 <= format.discs <= MOST_DISCS:
        raise Invalid(_("A side has from 1 to %(most)d discs.") % {"most": MOST_DISCS})
    if format.discs % team_size:
        raise Invalid(_("Partners share a side's discs, so doubles needs an even number."))
    if format.kind == "tournament":
        if not 1 <= format.rounds <= MOST_ROUNDS:
            raise Invalid(_("A game has from 1 to %(most)d rounds.") % {"most": MOST_ROUNDS})
    elif not 1 <= format.target <= HIGHEST_TARGET:
        raise Invalid(_("The target must be from 1 to %(most)d.") % {"most": HIGHEST_TARGET})
    if format.games % 2 == 0 or format.games > MOST_GAMES:
        raise Invalid(
            _("A match is the best of an odd number of games, up to %(most)d.")
            % {"most": MOST_GAMES}
        )
