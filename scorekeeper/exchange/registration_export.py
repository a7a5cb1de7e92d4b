"""The organizers' own list of entries, with contact details. It imports again as an entry list."""

from collections.abc import Iterator, Sequence
from zoneinfo import ZoneInfo

from ..models import Tournament
from ..queries.register import Register, State
from .exports import Record

COLUMNS = ("name", "club", "partner", "email", "division", "status", "paid", "owes", "entered_at")
# In the order of the file, and in words that an import knows.
_STATUSES = {
    State.ENTERED: "entered",
    State.WAITING: "waiting",
    State.PENDING: "awaiting approval",
    State.CANCELLED: "cancelled",
    State.REMOVED: "declined",
}


def registration_records(tournaments: Sequence[Tournament]) -> Iterator[Record]:
    for book in map(Register, tournaments):
        tournament = book.tournament
        for state, status in _STATUSES.items():
            for row in (row for party in book.parties[state] for row in party):
                person, owed = book.person(row), book.owed(row)
                at = row.entered_at.astimezone(ZoneInfo(tournament.time_zone))
                yield {
                    "name": person.name,
                    "club": person.club,
                    "partner": book.name_of(book.partner_of(row)),
                    "email": row.contact.email if row.contact else "",
                    "division": tournament.name if tournament.meeting_id else row.division,
                    "status": status,
                    "paid": "yes" if row.has_paid else "no",
                    "owes": owed,
                    "entered_at": f"{at:%Y-%m-%d %H:%M}",
                }
