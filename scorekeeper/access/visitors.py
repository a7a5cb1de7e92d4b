"""What a browser has proved: its sign-in, and the links that it has redeemed."""

from dataclasses import dataclass

from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

from ..models import Meeting, Organizer, ScoringLink, Season, Tournament
from ..queries.by_key import links_with
from ..queries.rights import is_officer
from .actors import Actor, as_link, as_organizer
from .sessions import SessionStore

# Secrets rather than ids, so that a session means nothing to a database restored from elsewhere.
_SESSION_KEY = "links"
_MOST_LINKS = 200


@dataclass(frozen=True)
class Visitor:
    user: Organizer | AnonymousUser
    session: SessionBase

    @classmethod
    def with_session(cls, session_key: str) -> "Visitor":
        """For code outside Django's middleware, which has only the cookie."""
        request = HttpRequest()
        request.session = SessionStore(session_key)
        return cls(auth.get_user(request), request.session)

    def redeem(self, link: ScoringLink) -> None:
        others = [secret for secret in self.session.get(_SESSION_KEY, []) if secret != link.secret]
        self.session[_SESSION_KEY] = [link.secret, *others][:_MOST_LINKS]

    def actors(self, tournament: Tournament) -> list[Actor]:
        """Every way that this browser can act here, the strongest first, revoked links last."""
        if isinstance(self.user, Organizer):
            actor = as_organizer(self.user)
            if actor.organizes(tournament):
                return [actor]
        secrets = self.session.get(_SESSION_KEY, [])
        links = links_with(tournament, secrets)
        ordered = sorted(
            links,
            key=lambda link: (link.is_revoked, bool(link.team_id), secrets.index(link.secret)),
        )
        return [as_link(link) for link in ordered]

    def kitchen_games(self) -> list[Tournament]:
        """Those that this browser started, the latest played first."""
        secrets = self.session.get(_SESSION_KEY, [])
        games = Tournament.objects.filter(owner=None, links__secret__in=secrets)
        return list(games.order_by("-kitchen_game__played_at"))

    def organizes(self, tournament: Tournament) -> bool:
        return isinstance(self.user, Organizer) and as_organizer(self.user).organizes(tournament)

    def is_on_staff_of(self, meeting: Meeting) -> bool:
        return isinstance(self.user, Organizer) and as_organizer(self.user).is_on_staff_of(meeting)

    def keeps(self, season: Season) -> bool:
        """As an officer of its organization."""
        return isinstance(self.user, Organizer) and is_officer(self.user, season.organization_id)

    def links_to(self, meeting: Meeting) -> list[ScoringLink]:
        return list(meeting.links.filter(secret__in=self.session.get(_SESSION_KEY, [])))

    def may_watch_meeting(self, meeting: Meeting) -> bool:
        """A private one shows every division, so a link to one of them is not enough."""
        return not meeting.is_private or self.may_follow(meeting)

    def may_follow(self, meeting: Meeting) -> bool:
        """From one division to the next, to score."""
        links = self.links_to(meeting)
        return any(not link.is_revoked for link in links) or self.is_on_staff_of(meeting)

    def may_watch(self, tournament: Tournament) -> bool:
        """A private event is seen by its organizers, and by those who hold one of its links."""
        if not tournament.is_private:
            return True
        return any(not (actor.link and actor.link.is_revoked) for actor in self.actors(tournament))
