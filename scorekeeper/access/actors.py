"""Whoever makes a change, and the rights that they bring."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from ..models import Match, Meeting, Organizer, ScoringLink, Tournament
from ..queries.rights import events_run_by, is_officer, meetings_run_by
from ..rules.board_runs import boards_named
from ..rules.refusals import NotAllowed
from ..rules.sides import SIDES, Side

AGREES_TO_ANYTHING = "*"


@dataclass(frozen=True)
class Actor:
    """An organizer, the holder of a link, or (with `is_operator`) a command on the server itself.

    `consent` is the token of the consequences that they were shown and agreed to, if any.
    Somebody `at_the_desk` is shown every effect of a change. A program or a referee is asked only
    about what a service warns of.
    """

    name: str
    organizer: Organizer | None = None
    link: ScoringLink | None = None
    is_operator: bool = False
    consent: str = ""
    at_the_desk: bool = False

    def agreeing(self, token: str = AGREES_TO_ANYTHING) -> "Actor":
        return replace(self, consent=token)

    def sitting_at_the_desk(self) -> "Actor":
        return replace(self, at_the_desk=True)

    def organizes(self, tournament: Tournament) -> bool:
        if self.is_operator:
            return True
        if self.organizer is None:
            return False
        owns = tournament.owner_id == self.organizer.pk
        return owns or events_run_by(self.organizer).filter(pk=tournament.pk).exists()

    def is_on_staff_of(self, meeting: Meeting) -> bool:
        if self.organizer is None:
            return self.is_operator
        return meetings_run_by(self.organizer).filter(pk=meeting.pk).exists()

    def is_officer_of(self, organization_id: int | None) -> bool:
        return is_officer(self.organizer, organization_id) if self.organizer else self.is_operator

    def side_in(self, match: Match) -> Side | None:
        """The side that a player's link belongs to."""
        team_id = self.link.team_id if self.link else None
        return next((side for side in SIDES if team_id in match.sides.of(side)), None)

    def check_organizes(self, tournament: Tournament) -> None:
        if not self.organizes(tournament):
            raise NotAllowed(_("Only this event's organizers may do that."))

    def check_is_on_staff_of(self, meeting: Meeting) -> None:
        if not self.is_on_staff_of(meeting):
            raise NotAllowed(_("Only this meeting's staff may do that."))

    def check_is_officer_of(self, organization_id: int | None) -> None:
        if not self.is_officer_of(organization_id):
            raise NotAllowed(_("Only the organization's officers may do that."))

    def check_scores(self, tournament: Tournament, match: Match) -> None:
        link = self.link
        if link is None or not link.is_for(tournament):
            self.check_organizes(tournament)
            return
        check_not_revoked(link)
        if link.team_id:
            if tournament.player_scoring == Tournament.PlayerScoring.OFF:
                raise NotAllowed(_("Players do not score their own matches at this event."))
            if self.side_in(match) is None:
                raise NotAllowed(_("This link is only for your own matches."))
        elif link.boards and match.board not in link.boards:
            raise NotAllowed(
                _(
                    "This link does not cover that match's board. If the match was moved, the "
                    "desk can move it back."
                )
            )


OPERATOR = Actor("command line", is_operator=True)
# services.registrations decides what an entrant may do, and then acts as the desk would.
ENTRANT = Actor("online entry", is_operator=True, consent=AGREES_TO_ANYTHING)


def check_not_revoked(link: ScoringLink | None) -> None:
    if link and link.is_revoked:
        raise NotAllowed(_("This link has been revoked. Ask the desk for a new one."))


def as_organizer(organizer: Organizer) -> Actor:
    return Actor(organizer.get_username(), organizer=organizer)


def as_link(link: ScoringLink) -> Actor:
    return Actor(link_name(link), link=link)


def link_name(link: ScoringLink) -> str:
    if link.label:
        return link.label
    if link.team:
        return link.team.name[:200]
    return boards_named(link.boards) if link.boards else _("Referee")
