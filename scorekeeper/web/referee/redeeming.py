"""A scoring link is redeemed by POST, so that a link preview is given no session."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from ...access.actors import check_not_revoked, link_name
from ...models import ScoringLink
from ...services.change import SetAside, check_takes_changes
from ..lookups import visitor
from .following import Following, following_at, stop_following


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def redeem(request: HttpRequest, secret: str) -> HttpResponse:
    link = get_object_or_404(ScoringLink.objects.select_related("tournament"), secret=secret)
    check_not_revoked(link)
    if link.tournament and not link.tournament.is_private:
        check_takes_changes(link.tournament)
    elif link.tournament and link.tournament.is_set_aside:  # A private mirror is watched by link.
        raise SetAside
    event = link.tournament or link.meeting
    assert event
    if request.method != "POST":
        return render(request, "referee/redeem.html", {"event": event, "name": link_name(link)})
    visitor(request).redeem(link)
    if link.meeting_id:
        last = following_at(request, link.meeting_id)
        division = last.division if last and last.boards == link.boards else ""
        Following(link.meeting_id, link.boards, division).keep(request)
        return redirect("follow", event.slug)
    stop_following(request)
    if len(link.boards) == 1:
        return redirect("referee:board", event.slug, link.boards[0])
    return redirect("referee:boards", event.slug)
