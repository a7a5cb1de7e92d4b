"""Where the demo sends its visitor, from the terminal and from the home page."""

from django.utils.translation import gettext as _

from ..models import Match, Organization, ScoringLink
from ..services.demo import SLUG, VISITORS_BOARD, invented
from ..services.schedule.boards import OPEN

PHOTO = "img/made-up-board.jpg"


def roles() -> dict[str, str]:
    """Paths by their labels. A visitor may have revoked a link, or played board 1 out."""
    paths = {_("Spectator"): f"/t/{SLUG}/", _("Projector"): f"/t/{SLUG}/projector/"}
    links = ScoringLink.objects.filter(tournament__slug=SLUG, is_revoked=False)
    seated = Match.objects.current().filter(board=VISITORS_BOARD, state__in=OPEN)
    for role, own in (
        (_("Referee"), links.filter(boards=[VISITORS_BOARD])),
        (_("Player"), links.filter(team__in=seated.values("team_a"))),
    ):
        if link := own.first():
            paths[role] = f"/r/{link.secret}/"
    return paths


def pages() -> dict[str, str]:
    club = Organization.objects.earliest("pk")
    return {
        _("Club"): f"/o/{club.address}/",
        _("Season"): f"/s/{SLUG}/",
        _("Meeting"): f"/m/{SLUG}/",
    }


def photo_advice() -> str:
    return _(
        "Save the made-up photo, then count it with the Photo button on the referee's Board tab."
    )


def demo_context() -> dict[str, object]:
    """Anyone may see the home page, so the organizer's link stays in the terminal."""
    links = pages() | roles()
    return {"invented": invented(), "links": links, "photo": PHOTO, "advice": photo_advice()}
