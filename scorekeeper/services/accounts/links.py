"""Makes and revokes the links that referees and players score with."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ...access.actors import Actor, link_name
from ...models import Invitation, Meeting, Organizer, ScoringLink, Team, Tournament
from ...models.fields import new_secret
from ...rules.names import tidy
from ..bulk import update_columns
from ..change import Change, organizing
from ..restamping import restamp
from ..schedule.boards import check_board

LINKS_REPLACED = gettext_lazy(
    "%(name)s could see every scoring link, so all of them are replaced. Open the new "
    "link on each tablet, and print any cards with QR codes again."
)


def make_link(
    actor: Actor, tournament: Tournament, boards: Sequence[int] = (), label: str = ""
) -> ScoringLink:
    """With no boards, the link covers the whole event."""
    with organizing(actor, tournament.pk) as change:
        for board in boards:
            check_board(change.tournament, board)
        link = ScoringLink.objects.create(
            tournament=tournament, boards=sorted(set(boards)), label=tidy(label)[:100]
        )
        change.log("link-made", name=link_name(link))
        return link


def revoke_link(actor: Actor, link: ScoringLink) -> None:
    assert link.tournament_id
    with organizing(actor, link.tournament_id) as change:
        link.refresh_from_db()
        if not link.is_revoked:
            change.set(link, is_revoked=True)
            change.log("link-revoked", name=link_name(link))


def revoke_team_links(change: Change, team: Team) -> None:
    """When one of its players leaves it, and may keep the card."""
    for link in team.links.filter(is_revoked=False):
        change.set(link, is_revoked=True)
        if change.tournament.player_scoring != Tournament.PlayerScoring.OFF:
            sentence = _("The scoring link of %(team)s stops working. Print that card again.")
            change.warn(sentence % {"team": team.name})


def renew_links(links: QuerySet[ScoringLink]) -> None:
    """Referees' links are made again with new secrets. Cards get theirs when they are printed."""
    good, revoked = list(links.filter(is_revoked=False)), list(links.filter(is_revoked=True))
    for link in revoked:
        link.secret = new_secret()  # The log could bring it back.
    update_columns(dict.fromkeys(revoked, ("secret",)))
    links.update(is_revoked=True)
    kept = ("tournament_id", "meeting_id", "boards", "label")
    ScoringLink.objects.bulk_create(
        ScoringLink(**{name: getattr(link, name) for name in kept})
        for link in good
        if not link.team_id
    )


def lock_out(
    organizer: Organizer, meetings: QuerySet[Meeting], tournaments: QuerySet[Tournament]
) -> None:
    """Ends every way back in that a former officer or member of staff may have kept."""
    restamp(meetings, tournaments)
    copies = Tournament.objects.filter(replaced_by__in=tournaments)
    Tournament.organizers.through.objects.filter(
        Q(tournament__in=tournaments) | Q(tournament__in=copies), organizer=organizer
    ).delete()
    theirs = Q(meeting__in=meetings) | Q(tournament__in=tournaments)
    renew_links(ScoringLink.objects.filter(theirs))
    Invitation.objects.filter(theirs).update(is_spent=True)


def board_links(actor: Actor, tournament: Tournament, boards: Sequence[int]) -> list[ScoringLink]:
    """The link on each board's card: the same each time, until it is revoked."""
    with organizing(actor, tournament.pk) as change:
        cards = tournament.links.filter(is_revoked=False, team=None, label="")
        known = {link.boards[0]: link for link in cards if len(link.boards) == 1}
        new = [ScoringLink(tournament=tournament, boards=[b]) for b in boards if b not in known]
        if ScoringLink.objects.bulk_create(new):
            change.log("links-made", count=len(new))
        known.update({link.boards[0]: link for link in new})
        return [known[board] for board in boards]


def player_links(actor: Actor, tournament: Tournament) -> dict[int, ScoringLink]:
    """The link on each team's scorecard, by team id: the same each time, until it is revoked."""
    with organizing(actor, tournament.pk) as change:
        links = tournament.links.filter(is_revoked=False).exclude(team=None)
        teams = tournament.teams.current().exclude(links__in=links)
        new = [ScoringLink(tournament=tournament, team=team) for team in teams]
        if ScoringLink.objects.bulk_create(new):
            change.log("links-made", count=len(new))
        return {link.team_id: link for link in links if link.team_id}


def note_printed_address(actor: Actor, tournament: Tournament, address: str) -> None:
    with organizing(actor, tournament.pk) as change:
        if change.tournament.printed_address != address:
            Tournament.objects.filter(pk=tournament.pk).update(printed_address=address[:200])
            change.log("printed", address=address)
