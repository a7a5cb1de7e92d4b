"""The archive's columns."""

from datetime import date

Record = dict[str, str | int | float | date | None]

RESULTS = (
    *("Inclusion", "Classification", "Date", "Tournament", "League", "Division", "Category"),
    *("Format", "Stage", "Pool", "Player", "Games", "Pts", "20s", "Rank", "Team", "Comment"),
)
LEAGUES = ("League Name", "Division", "Season", "League tag")
_BEFORE_THE_ROUNDS = (
    *("Inclusion", "Date", "Tournament", "Division", "Category", "Stage", "Pool", "StageGame"),
    *("Board", "Position", "Player", "Opponent", "First/Hammer", "Comment", "Pts/20s", "Total"),
)
_ROUNDS = 20


def round_column(number: int) -> str:
    return f"Round{number}"


def match_columns(records: list[Record]) -> tuple[str, ...]:
    """A game of more than 20 rounds adds columns, so that no round is lost."""
    most = _ROUNDS
    for record in records:
        while round_column(most + 1) in record:
            most += 1
    return (*_BEFORE_THE_ROUNDS, *map(round_column, range(1, most + 1)))


def category(team_size: int) -> str:
    return "Doubles" if team_size == 2 else "Singles"


def comment(*remarks: str) -> str:
    """
    >>> comment("Third place", "", "Walkover")
    'Third place; Walkover'
    """
    return "; ".join(filter(None, remarks))
