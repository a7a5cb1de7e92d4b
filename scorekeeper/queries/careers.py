"""A player's record across events. Byes, walkovers and forfeits are no part of it.

In doubles the figures are the pair's, since a round does not record which partner shot a disc.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import datetime
from fractions import Fraction

from django.db.models import Min

from ..models import Appearance, Match, Round, Tournament
from ..rules.board import Point, disc_value
from ..rules.entries import Discs
from ..rules.score import Line, Score
from ..rules.sides import Side, leader, other
from ..rules.turns import hammer
from .consistent import consistent_read
from .ids import among
from .kept import Kept
from .scorecards import scorecards


@dataclass
class Record:
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    def add(self, side: Side, winner: Side | None) -> None:
        self.won += winner == side
        self.drawn += winner is None
        self.lost += winner == other(side)


@dataclass
class Career:
    """In singles, or in doubles. The two hammer records count rounds, and the others matches."""

    is_doubles: bool
    matches: Record = field(default_factory=Record)
    with_hammer: Record = field(default_factory=Record)
    without_hammer: Record = field(default_factory=Record)
    twenties: int = 0
    rounds_with_twenties_recorded: int = 0
    by_event: dict[Tournament, Record] = field(default_factory=lambda: defaultdict(Record))
    # By the opponent's id and name.
    against: dict[tuple[int, str], Record] = field(default_factory=lambda: defaultdict(Record))
    # From the rounds in which discs were put down on the board, oldest first.
    resting_places: list[Point] = field(default_factory=list)
    discs_by_value: Counter[int] = field(default_factory=Counter)

    @property
    def twenties_per_round(self) -> Fraction | None:
        rounds = self.rounds_with_twenties_recorded
        return Fraction(self.twenties, rounds) if rounds else None


@dataclass
class _Match:
    """One match, from one player's side."""

    is_doubles: bool
    # When its first round was entered, corrected or not. It is the same in a copy of the event.
    begun: datetime | None
    side: Side
    winner: Side | None
    opponents: tuple[tuple[int, str], ...]
    # For each round that was recorded by itself: whether they had the hammer, and who won it.
    rounds: list[tuple[bool, Side | None]] = field(default_factory=list)
    twenties: int = 0
    rounds_with_twenties_recorded: int = 0
    resting_places: list[Point] = field(default_factory=list)
    disc_values: list[int] = field(default_factory=list)


# A tournament's id, stamp and version.
_Moment = tuple[int, int, int]

# By player. Only a tournament that has changed is read again.
_kept: Kept[dict[_Moment, list[_Match]]] = Kept(most=64)
_added: Kept[list[Career]] = Kept(most=64)
_EVENTS_IN_A_READ = 500


def careers(player_id: int, events: Collection[Tournament]) -> list[Career]:
    """Only what was played in `events`, so that the caller decides what may be seen.

    They are shared between callers: never change them.
    """
    moments = {(e.pk, e.stamp, e.version): e for e in sorted(events, key=lambda e: (e.date, e.pk))}
    matches = _kept.renew(player_id, lambda known: _brought_up_to_date(player_id, moments, known))
    played = [(event, matches[moment]) for moment, event in moments.items() if matches[moment]]
    return _added.get(player_id, played, lambda: _added_up(played))


def _added_up(played: list[tuple[Tournament, list[_Match]]]) -> list[Career]:
    # An archive opened beside its own event brings every match again. The later copy counts.
    event_of = {match.begun: event for event, matches in played for match in matches}
    found = [Career(is_doubles=False), Career(is_doubles=True)]
    for event, matches in played:
        for match in matches:
            if match.begun is None or event_of[match.begun] is event:
                _add(found[match.is_doubles], event, match)
    return [career for career in found if career.matches.played]


def _add(career: Career, event: Tournament, match: _Match) -> None:
    side, winner = match.side, match.winner
    career.matches.add(side, winner)
    career.by_event[event].add(side, winner)
    for opponent in match.opponents:
        career.against[opponent].add(side, winner)
    for has_hammer, leading in match.rounds:
        (career.with_hammer if has_hammer else career.without_hammer).add(side, leading)
    career.twenties += match.twenties
    career.rounds_with_twenties_recorded += match.rounds_with_twenties_recorded
    if match.disc_values:
        career.resting_places += match.resting_places
        career.discs_by_value.update(match.disc_values)


def _brought_up_to_date(
    player_id: int, moments: Collection[_Moment], known: dict[_Moment, list[_Match]] | None
) -> dict[_Moment, list[_Match]]:
    known = known or {}
    stale = [moment[0] for moment in moments if moment not in known]
    read: dict[int, list[_Match]] = defaultdict(list)
    for start in range(0, len(stale), _EVENTS_IN_A_READ):
        with consistent_read():
            read |= _read(player_id, stale[start : start + _EVENTS_IN_A_READ])
    return {moment: known.get(moment, read[moment[0]]) for moment in moments}


def _read(player_id: int, events: list[int]) -> dict[int, list[_Match]]:
    appeared = Appearance.objects.current().filter(player=player_id)
    played = Match.objects.current().filter(
        among("id", appeared.values_list("match", flat=True)),
        tournament__in=events,
        ending__in=(Match.Ending.PLAYED, Match.Ending.TIME),
    )
    matches = list(played.order_by("id"))
    of_these = among("match_id", (match.pk for match in matches))
    lineups: dict[tuple[int, str], dict[int, str]] = defaultdict(dict)
    everyone = Appearance.objects.current().filter(of_these)
    for match_id, seated, player, name in everyone.values_list(
        "match_id", "side", "player_id", "player__name"
    ):
        lineups[match_id, seated][player] = name
    rounds = Round.objects.filter(of_these).order_by()
    begun = dict(rounds.values_list("match").annotate(Min("entered_at")))

    by_event = defaultdict(list)
    for card in scorecards(matches, 1):
        pk = card.match.pk
        side: Side = "a" if player_id in lineups[pk, "a"] else "b"
        # By who sat there, since singles and doubles events are read together.
        size = len(lineups[pk, side])
        score = replace(card, team_size=size).score
        opponents = tuple(lineups[pk, other(side)].items())
        match = _Match(size == 2, begun.get(pk), side, score.winner, opponents)
        for line in score.lines:
            _add_round(match, score, line)
        by_event[card.match.tournament_id].append(match)
    return by_event


def _add_round(match: _Match, score: Score, line: Line) -> None:
    entry, rounds = line.round.entries.of(match.side), 1
    if not line.round.is_whole_game:
        match.rounds.append((hammer(line.starter) == match.side, leader(line.award)))
    else:
        # Each 2/1/0 round pays two points in all. A classic score does not tell its rounds.
        rounds = 0 if score.format.pays_difference else sum(line.award) // 2
    if entry.twenties is not None and rounds:
        match.twenties += entry.twenties
        match.rounds_with_twenties_recorded += rounds
    if isinstance(entry, Discs):
        scoring = [place for place in entry.places if disc_value(place)]
        match.resting_places += scoring
        match.disc_values += [*map(disc_value, scoring), *[20] * entry.twenties]
