"""Who is calling, and what they may see. Cookies count for nothing here."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer

from ..access.actors import Actor
from ..access.tokens import bearer_of
from ..models import Match, Meeting, Tournament
from ..rules.refusals import Refusal

NOBODY = Actor("")


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Actor | None:
        return bearer_of(token.strip())


bearer = Bearer()


class NotFound(Refusal):
    status = 404


def caller(request: HttpRequest) -> Actor:
    """Reading needs no token, but one that is sent must be good."""
    actor = getattr(request, "auth", None)
    if actor is None and request.headers.get("Authorization"):
        actor = bearer(request)
        if actor is None:
            raise AuthenticationError
    return actor or NOBODY


def seen_tournament(request: HttpRequest, slug: str) -> Tournament:
    """A private event does not exist, as far as an outsider can tell."""
    tournament = Tournament.objects.filter(slug=slug).first()
    if tournament is None or not _may_watch(caller(request), tournament):
        raise NotFound(_("There is no tournament at “%(slug)s”.") % {"slug": slug})
    return tournament


def seen_meeting(request: HttpRequest, slug: str) -> Meeting:
    actor, meeting = caller(request), Meeting.objects.filter(slug=slug).first()
    if meeting:
        has_link = actor.link is not None and actor.link.meeting_id == meeting.pk
        if not meeting.is_private or has_link or actor.is_on_staff_of(meeting):
            return meeting
    raise NotFound(_("There is no meeting at “%(slug)s”.") % {"slug": slug})


def seen_match(request: HttpRequest, match_id: int) -> Match:
    matches = Match.objects.select_related("tournament", "pool__stage", "team_a", "team_b")
    match = matches.filter(pk=match_id).first()
    if match is None or not _may_watch(caller(request), match.tournament):
        raise NotFound(_("There is no such match."))
    return match


def _may_watch(actor: Actor, tournament: Tournament) -> bool:
    # A link that has moved on with the event is told why its old matches take no score.
    events = [tournament, tournament.replaced_by] if actor.link else []
    has_link = any(actor.link and event and actor.link.is_for(event) for event in events)
    return not tournament.is_private or has_link or actor.organizes(tournament)
