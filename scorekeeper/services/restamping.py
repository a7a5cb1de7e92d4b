"""For a change that reaches many events at once, and alters no row of theirs."""

from django.db.models import F, QuerySet

from ..models import Meeting, Tournament
from ..models.fields import new_stamp
from .announcing import announce
from .change import writing


def restamp(meetings: QuerySet[Meeting], tournaments: QuerySet[Tournament]) -> None:
    """Their pages are rendered afresh, and their open streams check their viewers again."""
    with writing():
        for rows in (meetings, tournaments):
            for row in rows.select_for_update(no_key=True).order_by("pk"):
                announce(row.live_id, row.version + 1)
            rows.update(version=F("version") + 1, stamp=new_stamp())
