"""The columns and rows of the ratings, for the command and the download alike."""

from collections.abc import Iterable

from ..queries.rating_list import RatedPlayer
from .exports import Record

COLUMNS = ("rank", "name", "rating", "games", "provisional", "last_played", "club")


def rating_records(rows: Iterable[RatedPlayer]) -> list[Record]:
    return [
        {
            "rank": row.rank,
            "name": row.name,
            "rating": row.points,
            "games": row.rating.games,
            "provisional": "yes" if row.rating.is_provisional else "no",
            "last_played": row.rating.last_played.isoformat(),
            "club": row.club,
        }
        for row in rows
    ]
