"""One workbook for a tournament, or for the divisions of a meeting."""

from ...models import Match, Meeting, Tournament
from ...queries.consistent import consistent_read
from ...queries.event import load_event
from ...queries.event_state import Event
from ...queries.finishes import finishes_of
from ...queries.meetings.state import start_of
from ...queries.scorecards import scorecards
from ...queries.seasons.scores import season_scores
from ...queries.setup import setup_of
from ..tabular.writers import Sheet, workbook_bytes
from .final_ranks import final_rank_records, league_record, tier_records
from .headings import heading
from .layout import LEAGUES, RESULTS, Record, match_columns
from .matches import match_records
from .names import Names
from .results import group_records
from .stages import POWER_POOL, groups

REFERENCE = "reference"


def tournaments_in(subject: Tournament | Meeting) -> list[Tournament]:
    """The file is made to be sent away, so even staff get no private part of a public meeting."""
    if isinstance(subject, Tournament):
        return [subject]
    divisions = subject.divisions.order_by("pk")
    shown = divisions if subject.is_private else divisions.filter(is_private=False)
    return sorted(shown, key=start_of)


def reference_workbook(subject: Tournament | Meeting) -> bytes:
    """Read from one snapshot, so that a save part-way through cannot tear it."""
    sheets = _Sheets()
    with consistent_read():
        for tournament in tournaments_in(subject):
            sheets.add(load_event(tournament.pk))
    return workbook_bytes(
        [
            Sheet("Results", RESULTS, sheets.results),
            Sheet("Leagues", LEAGUES, sheets.leagues),
            Sheet("Matches", match_columns(sheets.matches), sheets.matches),
        ]
    )


class _Sheets:
    def __init__(self) -> None:
        self.results: list[Record] = []
        self.leagues: list[Record] = []
        self.matches: list[Record] = []

    def add(self, event: Event) -> None:
        tournament = event.tournament
        head, names = heading(tournament), Names(setup_of(tournament))
        stored = Match.objects.current().filter(tournament=tournament)
        cards = {card.match.pk: card for card in scorecards(stored, tournament.team_size)}
        results: list[Record] = []
        for group in groups(event):
            results += group_records(event, group, names)
            self.matches += (head | record for record in match_records(group, cards, names))

        seasons, finishes = season_scores(tournament), finishes_of(tournament)
        if finishes.is_final:
            if not any(record["Stage"] == POWER_POOL for record in results):
                results += tier_records(finishes.finishers, names)
            results += final_rank_records(finishes.finishers, seasons, names)
        league = seasons[0][0].name if seasons else None
        self.results += ({**head, "League": league, **record} for record in results)

        for season, _scores in seasons:
            record = league_record(season) | {"Division": head["Division"]}
            if record not in self.leagues:
                self.leagues.append(record)
