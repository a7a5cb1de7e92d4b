"""A season's table as rows."""

from ..queries.kept import Kept
from ..queries.seasons.state import SeasonState, Table
from ..standings.season import rounded
from .exports import Record
from .tabular.writers import file_bytes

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


_files: Kept[bytes] = Kept(most=8)


def season_file(state: SeasonState, kind: str) -> bytes:
    season, table = state.season, state.table
    return _files.get(
        (season.pk, kind),
        (season.stamp, table.events),
        lambda: file_bytes(kind, "season", season_columns(table), season_records(table)),
    )
