"""A player's record across events. Byes, walkovers and forfeits are no part of it.

In doubles the figures are the pair's, since a round does not record which partner shot a disc.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from fractions import Fraction

from django.db.models import Min

from ..models import Appearance, Match, Round, Tournament
from ..rules.board import Point, disc_value
from ..rules.entries import Discs
from ..rules.score import Line, Score
from ..rules.sides import Side, leader, other
from ..rules.turns import hammer
from .scorecards import Scorecard, scorecards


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


def events_of(player_id: int) -> list[Tournament]:
    played = Appearance.objects.current().filter(player=player_id)
    events = Tournament.objects.filter(pk__in=played.values("match__tournament"))
    return list(events.filter(is_set_aside=False))


def careers(player_id: int, events: Collection[Tournament]) -> list[Career]:
    """Only what was played in `events`, so that the caller decides what may be seen."""
    by_size = {size: [event for event in events if event.team_size == size] for size in (1, 2)}
    found = [_career(player_id, own, size) for size, own in by_size.items() if own]
    return [career for career in found if career.matches.played]


def _career(player_id: int, events: list[Tournament], team_size: int) -> Career:
    appeared = Appearance.objects.current().filter(player=player_id)
    matches = (
        Match.objects.current()
        .filter(
            pk__in=appeared.values("match"),
            tournament__in=events,
            ending__in=(Match.Ending.PLAYED, Match.Ending.TIME),
        )
        .order_by("tournament__date", "id")
    )
    lineups: dict[tuple[int, str], dict[int, str]] = defaultdict(dict)
    everyone = Appearance.objects.current().filter(match__in=matches)
    for match_id, seated, player, name in everyone.values_list(
        "match_id", "side", "player_id", "player__name"
    ):
        lineups[match_id, seated][player] = name

    career, event_of = Career(team_size == 2), {event.pk: event for event in events}
    for card in _once_each(scorecards(matches, team_size)):
        match, score = card.match, card.score
        side: Side = "a" if player_id in lineups[match.pk, "a"] else "b"
        career.matches.add(side, score.winner)
        career.by_event[event_of[match.tournament_id]].add(side, score.winner)
        for opponent in lineups[match.pk, other(side)].items():
            career.against[opponent].add(side, score.winner)
        for line in score.lines:
            _add_round(career, side, score, line)
    return career


def _once_each(cards: list[Scorecard]) -> list[Scorecard]:
    """An archive opened beside its own event brings every match again. The later copy counts.

    The same match is known by the instant at which its first round was entered, corrected or not.
    """
    rounds = Round.objects.filter(match__in=[card.match.pk for card in cards]).order_by()
    begun = dict(rounds.values_list("match").annotate(Min("entered_at")))
    event_of = {begun.get(card.match.pk): card.match.tournament_id for card in cards}
    return [
        card
        for card in cards
        if card.match.pk not in begun or event_of[begun[card.match.pk]] == card.match.tournament_id
    ]


def _add_round(career: Career, side: Side, score: Score, line: Line) -> None:
    entry, rounds = line.round.entries.of(side), 1
    if not line.round.is_whole_game:
        record = career.with_hammer if hammer(line.starter) == side else career.without_hammer
        record.add(side, leader(line.award))
    else:
        # Each 2/1/0 round pays two points in all. A classic score does not tell its rounds.
        rounds = 0 if score.format.pays_difference else sum(line.award) // 2
    if entry.twenties is not None and rounds:
        career.twenties += entry.twenties
        career.rounds_with_twenties_recorded += rounds
    if isinstance(entry, Discs):
        scoring = [place for place in entry.places if disc_value(place)]
        career.resting_places += scoring
        career.discs_by_value.update([*map(disc_value, scoring), *[20] * entry.twenties])
