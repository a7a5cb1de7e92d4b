"""How somebody with no account makes a change."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db.models import F
from django.utils.translation import gettext as _

from ...access.actors import ENTRANT
from ...models import Contact, Meeting, Tournament
from ...queries.by_key import locked_tournament
from ...queries.entry_wording import moment_text
from ...queries.register import Register
from ...rules.refusals import Conflict
from ..change import Change, IsMirror, changing, writing
from .limits import MOST_CONFIRMATIONS


@contextmanager
def holding(tournament_ids: Iterable[int]) -> Iterator[list[Tournament]]:
    """Locks them all, in the one order, so that several divisions change together or not at all."""
    ids = sorted(set(tournament_ids))
    # First, since a meeting's door takes its divisions in any order.
    meetings = Meeting.objects.filter(
        pk__in=Tournament.objects.filter(pk__in=ids).values("meeting")
    )
    with writing():
        list(meetings.select_for_update(no_key=True).order_by("pk").values_list("pk"))
        try:
            held = [locked_tournament(pk) for pk in ids]
        except Tournament.DoesNotExist as error:
            raise Conflict(_("That tournament has been deleted.")) from error
        yield held


@contextmanager
def as_entrant(tournament: Tournament, action: str, name: str) -> Iterator[Change]:
    with changing(ENTRANT, tournament.pk) as change:
        change.log(action, name=name)
        yield change


def check_open(register: Register) -> None:
    words = {"name": register.tournament.name}
    if register.tournament.is_mirror:
        raise IsMirror(register.tournament)
    if register.phase == "off":
        raise Conflict(_("%(name)s takes no entries online.") % words)
    if register.phase == "closed":
        raise Conflict(_("Entries for %(name)s have closed.") % words)
    if register.phase == "soon" and register.terms.opens_at:
        words["when"] = moment_text(register.terms.opens_at, register.tournament.time_zone)
        raise Conflict(_("Entries for %(name)s open on %(when)s.") % words)


def confirm(contact: Contact) -> None:
    """They are about to see how things stand, and a mail will say it too."""
    contact.registrations.update(told=F("news"))
    send_link(contact)


def send_link(contact: Contact) -> None:
    own = Contact.objects.filter(pk=contact.pk, confirmations_asked__lt=MOST_CONFIRMATIONS)
    own.update(confirmations_asked=F("confirmations_asked") + 1)
