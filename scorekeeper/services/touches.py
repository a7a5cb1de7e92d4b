"""What a write to a row touches. Two changes that touch the same thing can be taken back only in
reverse order.

The names are stored in journals: "match:ID" for one match's score, and "structure" for who is in
the event and who plays whom.
"""

from django.db.models import Model

from ..models import Appearance, Incident, Match, Member, Pool, PoolEntry, Round, Shot, Stage, Team
from ..models.match import SIDE_COLUMNS

STRUCTURE = "structure"

_SCORE_OF_A_MATCH = {
    "declared",
    "declared_winner",
    "horn_after",
    "format",
    *SIDE_COLUMNS,
}
_PLACE_OF_A_MATCH = {"is_current", "slot", "board"}


def touched_by(row: Model, field: str, old: object, new: object) -> str | None:
    match row:
        case Incident(penalty=Incident.Penalty.WARNING):
            return None
        case Round() | Shot() | Appearance() | Incident():
            return f"match:{row.match_id}"
        case Match() if field in _SCORE_OF_A_MATCH:
            return f"match:{row.pk}"
        case Match() if field in _PLACE_OF_A_MATCH:
            return STRUCTURE
        case Team() if field == "is_current" or Team.Attendance.LEFT in (old, new):
            return STRUCTURE
        case Stage() if field != "intake":
            return STRUCTURE
        case Member() | Pool() | PoolEntry() if field != "awaits_partner":
            return STRUCTURE
    return None
