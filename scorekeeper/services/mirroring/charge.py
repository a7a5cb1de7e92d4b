"""Which installation is in charge of an event, and how that changes hands."""

import secrets
import uuid
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Meeting, Mirror, Receipt, Tournament, Uplink
from ...models.mirroring import Subject, whose
from ...queries.uplinks import uplink_of
from ...rules.refusals import Conflict, Invalid
from ..change import check_consent, organizing, writing
from .receiving import key_digest, mirror_of
from .storing import publish

# Three of the hall's heartbeats.
QUIET = timedelta(seconds=30)


def with_divisions(subject: Subject) -> list[Subject]:
    """Locked, the meeting first, and as they are now."""
    own = type(subject).objects.select_for_update(no_key=True).filter(pk=subject.pk)
    if not (found := list(own)):
        raise Conflict(_("That tournament has been deleted."))
    divisions = Tournament.objects.filter(meeting=subject.pk if isinstance(subject, Meeting) else 0)
    return [*found, *divisions.select_for_update(no_key=True).order_by("pk")]


def check_can_be_mirrored(subject: Subject) -> None:
    if isinstance(subject, Tournament) and subject.is_quick_match:
        raise Invalid(_("A quick match cannot be mirrored."))
    if isinstance(subject, Tournament) and subject.is_set_aside:
        raise Invalid(_("An earlier copy cannot be mirrored."))


def give_uids(subject: Subject) -> None:
    with writing():
        for row in with_divisions(subject):
            if row.mirror_uid is None:
                type(row).objects.filter(pk=row.pk).update(mirror_uid=uuid.uuid4())


def hand_out(actor: Actor, subject: Subject, key: str) -> Subject:
    """From now on it only mirrors the holder of `key`, who may ask again if the answer is lost."""
    actor.check_is_officer_of(subject.organization_id)
    check_can_be_mirrored(subject)
    if isinstance(subject, Tournament) and subject.meeting:
        sentence = _("It is a division of %(name)s. Fetch the whole meeting.")
        raise Invalid(sentence % {"name": subject.meeting.name})
    with writing():
        give_uids(subject)
        rows = with_divisions(subject)
        for row in rows:
            mirror = mirror_of(row)
            if row.is_mirror and not (mirror and mirror.key_digest == key_digest(key)):
                raise Conflict(_("It is being run on another computer. Take it over first."))
            if mirror:
                mirror.delete()
            named = whose(row)
            Mirror.objects.create(
                **named, key_digest=key_digest(key), revision=secrets.token_hex(16)
            )
            if isinstance(row, Tournament) and not row.is_mirror:
                with organizing(actor, row.pk) as change:
                    change.log("handed-out")
                _forget_the_way_back(row)
            publish(row, is_mirror=True, run_at="", quiet_since=None)
        return rows[0]


def _forget_the_way_back(tournament: Tournament) -> None:
    """The hall's changes are in no log here, so nothing would show what rests on an old one."""
    tournament.log.update(journal=None)
    Receipt.objects.filter(match__tournament=tournament).update(note=None)


def take_over(actor: Actor, subject: Subject) -> None:
    """A division is taken over with its whole meeting."""
    if isinstance(subject, Tournament) and subject.meeting and subject.meeting.is_mirror:
        subject = subject.meeting
    actor.check_is_officer_of(subject.organization_id)
    # A hall that has handed it back cannot make the hosted site a mirror again by itself.
    uplink = None if mirror_of(subject) else uplink_of(subject)
    check_consent(actor, [_what_taking_over_means(subject, uplink)] * subject.is_mirror)
    with writing():
        for row in (row for row in with_divisions(subject) if row.is_mirror):
            named = whose(row)
            Mirror.objects.filter(**named).update(revision=secrets.token_hex(16))
            if uplink:  # It goes on sending, or is refused and says so.
                Uplink.objects.filter(**named).update(is_on=True)
            else:
                Uplink.objects.filter(**named).delete()
            publish(row, is_mirror=False, run_at="", quiet_since=None)
            if isinstance(row, Tournament):
                with organizing(actor.agreeing(), row.pk) as change:
                    change.log("taken-over")


def _what_taking_over_means(subject: Subject, uplink: Uplink | None) -> str:
    if uplink is None:
        sentence = _(
            "%(name)s is run here from now on, from what has arrived so far. The other computer is "
            "refused, and whatever only it has must be entered again."
        )
    else:
        sentence = _(
            "%(name)s takes scores here again. If %(site)s has taken charge already, it stays in "
            "charge and refuses them. To take it from there, use Fetch an event instead."
        )
    return sentence % {"name": subject.name, "site": uplink and uplink.site}


def note_the_quiet() -> None:
    """Pages are kept until their event changes, so falling silent counts as a change."""
    unmarked = Q(tournament__is_mirror=True, tournament__quiet_since=None) | Q(
        meeting__is_mirror=True, meeting__quiet_since=None
    )
    # A division is heard from through its meeting.
    quiet = Mirror.objects.filter(unmarked, heard_at__lt=timezone.now() - QUIET)
    quiet = quiet.exclude(tournament__meeting__is_mirror=True)
    for mirror in quiet.defer("ids", "digests"):
        subject = mirror.tournament or mirror.meeting
        assert subject
        with writing():
            rows = with_divisions(subject)
            if quiet.filter(pk=mirror.pk).exists():
                for row in (row for row in rows if row.is_mirror):
                    publish(row, quiet_since=mirror.heard_at)
