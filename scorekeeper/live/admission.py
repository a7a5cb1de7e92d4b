"""Who may watch, decided from a session cookie by the same rules as for pages."""

from collections.abc import Collection
from typing import NamedTuple

from ..access.visitors import Visitor
from ..models import Meeting, Season, Tournament
from ..models.season import LIVE_IDS_BELOW
from .render_thread import RenderThread
from .states import State, kind_of


class Claim(NamedTuple):
    session_key: str
    must_organize: bool
    # For a screen that asks only for the address, and itself refuses events that it is not for.
    is_open_to_all: bool = False


async def refused(
    render_thread: RenderThread, state: State, claims: Collection[Claim]
) -> set[Claim]:
    """Those of the claims that do not hold. The public screens of a public event cost no query."""
    doubtful = {claim for claim in claims if state.is_private or claim.must_organize}
    doubtful -= {claim for claim in doubtful if claim.is_open_to_all}
    with_session = [claim for claim in doubtful if claim.session_key]
    if not with_session:
        return doubtful
    return doubtful - await render_thread.run(_upheld, state.id, with_session)


def _upheld(live_id: int, claims: list[Claim]) -> set[Claim]:
    if kind_of(live_id) == "s":
        season = Season.objects.filter(pk=LIVE_IDS_BELOW - live_id).first()
        return {c for c in claims if season and Visitor.with_session(c.session_key).keeps(season)}
    if kind_of(live_id) == "m":
        meeting = Meeting.objects.filter(pk=-live_id).first()
        return {claim for claim in claims if meeting and _holds_at_meeting(claim, meeting)}
    tournament = Tournament.objects.filter(pk=live_id).first()
    return {claim for claim in claims if tournament and _holds(claim, tournament)}


def _holds(claim: Claim, tournament: Tournament) -> bool:
    visitor = Visitor.with_session(claim.session_key)
    return visitor.organizes(tournament) if claim.must_organize else visitor.may_watch(tournament)


def _holds_at_meeting(claim: Claim, meeting: Meeting) -> bool:
    visitor = Visitor.with_session(claim.session_key)
    may = visitor.is_on_staff_of if claim.must_organize else visitor.may_watch_meeting
    return may(meeting)
