"""The tie-breaks on offer. To add one, write its measure and enter it in `TIEBREAKS`.

A measure is given the level teams. It returns a value for each, more being better, or None when
it is to be passed over. Values are in units of 1 / `tallies.scale`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from scorekeeper.rules.refusals import Invalid
from scorekeeper.rules.wording import gettext as _
from scorekeeper.standings.tally import Tallies

Values = dict[int, int]


def twenties(level: Sequence[int], tallies: Tallies) -> Values | None:
    """Passed over unless they were recorded in every round of every level team."""
    if any(tallies.of[team].twenties_missing for team in level):
        return None
    return {team: tallies.of[team].twenties * tallies.weight(team) for team in level}


def head_to_head(level: Sequence[int], tallies: Tallies) -> Values | None:
    """Points taken from one another in finished matches, if they have all met equally often."""
    members = set(level)
    frequencies: set[int] = set()
    values = {}
    for team in level:
        meetings = [meeting for meeting in tallies.of[team].meetings if meeting[0] in members]
        met = Counter(opponent for opponent, _points in meetings)
        frequencies.update(met.values())
        if len(met) < len(level) - 1 or len(frequencies) > 1:
            return None
        values[team] = sum(points for _opponent, points in meetings) * tallies.scale
    return values


def difference(level: Sequence[int], tallies: Tallies) -> Values:
    """Match score for, less against."""
    return {team: tallies.of[team].difference * tallies.weight(team) for team in level}


def wins(level: Sequence[int], tallies: Tallies) -> Values:
    return {team: tallies.of[team].wins * tallies.weight(team) for team in level}


def buchholz(level: Sequence[int], tallies: Tallies) -> Values:
    """The points of the opponent in each finished match. A bye has no opponent, and adds none."""
    return {
        team: sum(tallies.of[opponent].points for opponent, _points in tallies.of[team].meetings)
        * tallies.weight(team)
        for team in level
    }


class Tiebreak(NamedTuple):
    measure: Callable[[Sequence[int], Tallies], Values | None]
    label: Callable[[], str]  # Called late, so that it is in the reader's language.


TIEBREAKS: Mapping[str, Tiebreak] = {
    "twenties": Tiebreak(twenties, lambda: _("Twenties")),
    "head-to-head": Tiebreak(head_to_head, lambda: _("Head-to-head")),
    "difference": Tiebreak(difference, lambda: _("Difference")),
    "wins": Tiebreak(wins, lambda: _("Wins")),
    "buchholz": Tiebreak(buchholz, lambda: _("Buchholz")),
}


def tiebreak_label(name: str) -> str:
    """What to call a tie-break, or a kind of decision, on a page."""
    if name in TIEBREAKS:
        return TIEBREAKS[name].label()
    return {"shoot-out": _("Shoot-out"), "ruling": _("Ruling")}[name]


def parse_tiebreaks(names: Iterable[str]) -> tuple[str, ...]:
    """Checked names in the order given. Case, spaces, blanks and repeats are forgiven.

    >>> parse_tiebreaks("Twenties, head-to-head,".split(","))
    ('twenties', 'head-to-head')
    """
    parsed = tuple(dict.fromkeys(name.strip().lower() for name in names if name.strip()))
    for name in parsed:
        if name not in TIEBREAKS:
            raise Invalid(
                _("There is no tie-break called “%(name)s”. Choose from: %(choices)s.")
                % {"name": name, "choices": ", ".join(TIEBREAKS)}
            )
    return parsed
