"""What the links that a browser holds let it score."""

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from ...access.actors import Actor, check_not_revoked
from ...models import Match, Tournament
from ...queries.by_key import match_in, tournament_at
from ...rules.refusals import NotAllowed
from ..lookups import visitor
from .following import following_at
from .scope import Scope


def holder(request: HttpRequest, slug: str) -> tuple[Tournament, list[Actor]]:
    """Even a revoked link is enough to be told why, though the event be private."""
    tournament = tournament_at(slug)
    if tournament is None:
        raise Http404
    actors = visitor(request).actors(tournament)
    if tournament.is_private and not actors:
        raise Http404
    return tournament, actors


def scope_at(request: HttpRequest, tournament: Tournament, actors: list[Actor]) -> Scope:
    scope, following = scope_of(actors), following_at(request, tournament.meeting_id)
    return Scope(frozenset(following.boards)) if following and following.boards else scope


def scope_of(actors: list[Actor]) -> Scope:
    """Revoked links come last, so the first says whether any is still good."""
    if not actors:
        raise NotAllowed(_("To score, open a link or scan a card from the organizer."))
    check_not_revoked(actors[0].link)
    return Scope.of([actor for actor in actors if not (actor.link and actor.link.is_revoked)])


def sender(actors: list[Actor], tournament: Tournament, match_id: int) -> Actor:
    """A command checks its sender's rights itself, so the match is read only to choose one."""
    if len(actors) == 1:
        return actors[0]
    return scorer(actors, tournament, match_in(tournament, match_id))


def scorer(actors: list[Actor], tournament: Tournament, match: Match) -> Actor:
    scope_of(actors)
    refusals = []
    for actor in actors:
        try:
            actor.check_scores(tournament, match)
        except NotAllowed as refusal:
            refusals.append(refusal)
        else:
            return actor
    raise refusals[0]


def has_other_divisions(request: HttpRequest, tournament: Tournament) -> bool:
    return bool(tournament.meeting and visitor(request).may_follow(tournament.meeting))


def is_visiting(request: HttpRequest, tournament: Tournament) -> bool:
    """Whether a meeting's link has this device in some other division."""
    following = following_at(request, tournament.meeting_id)
    is_elsewhere = following is not None and following.division != tournament.slug
    return is_elsewhere and has_other_divisions(request, tournament)
