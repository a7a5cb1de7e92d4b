"""A meeting's staff, and the links and board cards that score in any of its divisions."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from ...access.actors import OPERATOR, Actor, as_organizer, link_name
from ...models import Invitation, Meeting, Organizer, ScoringLink
from ...models.tournament import MOST_BOARDS
from ...rules.names import tidy
from ...rules.refusals import Conflict
from ..accounts.links import LINKS_REPLACED, lock_out
from ..accounts.organizers import join
from ..change import check_consent, organizing
from ..validation import check_range
from .membership import changing_meeting


def invite_staff(actor: Actor, meeting: Meeting) -> Invitation:
    with changing_meeting(actor, meeting.pk):
        return Invitation.objects.create(meeting=meeting)


def cancel_staff_invitation(actor: Actor, meeting: Meeting, pk: int) -> None:
    with changing_meeting(actor, meeting.pk):
        meeting.invitations.filter(pk=pk).update(is_spent=True)


def join_staff(invitation: Invitation, organizer: Organizer) -> None:
    assert invitation.meeting_id
    with changing_meeting(OPERATOR, invitation.meeting_id) as meeting:
        join(invitation, organizer)
        if not as_organizer(organizer).is_on_staff_of(meeting):
            meeting.organizers.add(organizer)


def remove_from_staff(actor: Actor, meeting: Meeting, organizer: Organizer) -> None:
    with changing_meeting(actor, meeting.pk) as meeting:
        named = {"name": organizer.get_username()}
        if as_organizer(organizer).is_officer_of(meeting.organization_id):
            raise Conflict(_("%(name)s is an officer, and so runs every event.") % named)
        if meeting.organizers.filter(pk=organizer.pk).exists():
            check_consent(actor, [LINKS_REPLACED % named])
            meeting.organizers.remove(organizer)
            lock_out(organizer, Meeting.objects.filter(pk=meeting.pk), meeting.divisions.all())


def make_meeting_link(
    actor: Actor, meeting: Meeting, boards: Sequence[int] = (), label: str = ""
) -> ScoringLink:
    """With no boards, it covers the whole hall. The same one is given if it is there already."""
    with changing_meeting(actor, meeting.pk) as meeting:
        for board in boards:
            check_range(board, 1, meeting.board_count or MOST_BOARDS, _("A board's number"))
        wanted = (sorted(set(boards)), tidy(label)[:100])
        for link in meeting.links.filter(is_revoked=False):
            if (link.boards, link.label) == wanted:
                return link
        return ScoringLink.objects.create(meeting=meeting, boards=wanted[0], label=wanted[1])


def revoke_meeting_link(actor: Actor, link: ScoringLink) -> None:
    assert link.meeting_id
    with changing_meeting(actor, link.meeting_id) as meeting:
        meeting.links.filter(pk=link.pk).update(is_revoked=True)
        for division in meeting.divisions.order_by("pk"):
            with organizing(actor, division.pk) as change:
                change.log("link-revoked", name=link_name(link))


def board_cards(
    actor: Actor, meeting: Meeting, boards: Sequence[int], address: str
) -> list[ScoringLink]:
    """The link on each board's card: the same each time, until it is revoked."""
    with changing_meeting(actor, meeting.pk) as meeting:
        meeting.printed_address = address[:200]
        cards = meeting.links.filter(is_revoked=False, label="")
        known = {link.boards[0]: link for link in cards if len(link.boards) == 1}
        new = [ScoringLink(meeting=meeting, boards=[b]) for b in boards if b not in known]
        known |= {link.boards[0]: link for link in ScoringLink.objects.bulk_create(new)}
        return [known[board] for board in boards]
