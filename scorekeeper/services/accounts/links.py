"""Makes and revokes the links that referees and players score with."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from ...access.actors import Actor, link_name
from ...models import ScoringLink, Team, Tournament
from ...models.fields import new_secret
from ...rules.names import tidy
from ..change import Change, organizing
from ..schedule.boards import check_board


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


def renew_all_links(change: Change) -> None:
    """Referees' links are made again with new secrets. Cards get theirs when they are printed."""
    tournament = change.tournament
    links = list(tournament.links.filter(is_revoked=False))
    for link in tournament.links.filter(is_revoked=True):
        link.secret = new_secret()  # The log could bring it back.
        link.save(update_fields=["secret"])
    tournament.links.update(is_revoked=True)
    ScoringLink.objects.bulk_create(
        ScoringLink(tournament=tournament, boards=link.boards, label=link.label)
        for link in links
        if not link.team_id
    )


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
