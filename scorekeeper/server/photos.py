"""Keeps strangers out of the photos' short queue, where they could take the referees' places."""

from contextlib import closing

from django.conf import settings
from django.db import DatabaseError, connection

from ..access.tokens import bearer_of
from ..access.visitors import Visitor
from ..queries.by_key import tournament_at
from .http import Request


def may_queue_a_photo(request: Request) -> bool:
    """With a good token, or some right to score at that event. The view checks the match."""
    try:
        with closing(connection):
            if request.path.startswith("/api/"):
                token = request.header(b"authorization").partition(" ")[2]
                return bearer_of(token.strip()) is not None
            tournament = tournament_at(request.path.split("/")[2])
            visitor = Visitor.with_session(request.cookies().get(settings.SESSION_COOKIE_NAME, ""))
            actors = visitor.actors(tournament) if tournament else []
            return any(not (actor.link and actor.link.is_revoked) for actor in actors)
    except DatabaseError:
        return True  # The view meets the same fault, and says what it is.
