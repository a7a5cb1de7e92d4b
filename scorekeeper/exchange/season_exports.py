"""A season's table as rows."""

from ..queries.seasons.state import Table
from ..standings.season import rounded
from .exports import Record

COLUMNS = ("rank", "name", "events", "points")


def season_columns(table: Table) -> list[str]:
    """With a column for each tournament. Its number keeps two of one name apart."""
    events = [f"{n}: {e.title}, {e.date.isoformat()}" for n, e in enumerate(table.events, 1)]
    return [*COLUMNS, "club", *events]


def season_records(table: Table) -> list[Record]:
    events = season_columns(table)[len(COLUMNS) + 1 :]
    return [
        {
            "rank": row.rank,
            "name": table.players[row.player].name,
            "events": len(table.scores[row.player]),
            "points": rounded(row.total),
            "club": table.players[row.player].club,
            **{
                events[score.event]: rounded(table.counting.worth(score))
                for score in table.scores[row.player]
                if score.value is not None
            },
        }
        for row in table.rows
    ]
