"""The hall's side: where an event is mirrored, and handing it back."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import Q
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Uplink
from ...models.mirroring import Subject, whose
from ...queries.uplinks import NEEDS_A_DECISION, tournaments_of, uplink_of
from ...rules.refusals import Conflict, NotAllowed
from ..accounts.organizers import is_first_organizer
from ..change import IsMirror, check_consent, writing
from .charge import check_can_be_mirrored, give_uids, with_divisions
from .divisions import absorb_divisions
from .storing import publish
from .tokens import forget_token

_SET_BY_TRYING = ("replaces", "replaced_revision", "far_ids", "sent_version")


def key_for(site: str) -> str:
    """The same each time, so that an event whose fetching was cut short can be fetched again."""
    return salted_hmac("scorekeeper.mirroring", site, algorithm="sha256").hexdigest()


def check_may_connect(actor: Actor) -> None:
    if not (actor.is_operator or is_first_organizer(actor.organizer)):
        raise NotAllowed(_("Only this installation's first organizer can connect it to another."))


def connect(actor: Actor, subject: Subject, site: str, *, is_on: bool = True) -> Uplink:
    """Connecting again to the same site goes on from where it was."""
    check_may_connect(actor)
    check_can_be_mirrored(subject)
    with writing():
        subject, *divisions = with_divisions(subject)
        uplink = uplink_of(subject)
        if uplink and uplink.subject != subject:
            raise Conflict(_("It is mirrored with its meeting already."))
        if subject.is_mirror and not (uplink and uplink.is_on and uplink.site == site):
            raise IsMirror(subject)
        if frozen := next((each for each in divisions if each.is_mirror > subject.is_mirror), None):
            raise IsMirror(frozen)
        give_uids(subject)
        link: dict[str, Any] = {"key": key_for(site)}
        if uplink and uplink.site != site:
            # It may be the same site under another name, which knows this computer by its key.
            link = {"key": uplink.key, "far_ids": uplink.far_ids}
            uplink.delete()
            uplink = None
        uplink = uplink or Uplink(**whose(subject), **link, site=site, is_on=False)
        uplink.is_on |= is_on
        uplink.fault = uplink.fault_detail = uplink.sent_version = ""
        uplink.save()
        absorb_divisions(uplink)
        return Uplink.objects.get(pk=uplink.pk)


@contextmanager
def trying(subject: Subject) -> Iterator[None]:
    """After a refusal or Ctrl-C the uplinks are put back, but for a need to decide."""
    own = Q(**whose(subject)) | Q(tournament__in=tournaments_of(subject))
    before = list(Uplink.objects.filter(own))
    try:
        yield
    except BaseException:
        with writing():
            Uplink.objects.filter(own).exclude(pk__in=[each.pk for each in before]).delete()
            for each in before:
                now = Uplink.objects.filter(pk=each.pk)
                if not now.update(**{name: getattr(each, name) for name in _SET_BY_TRYING}):
                    each.save()
                now.exclude(fault__in=NEEDS_A_DECISION).update(
                    fault=each.fault, fault_detail=each.fault_detail
                )
        raise


def turn_on(actor: Actor, uplink: Uplink) -> None:
    check_may_connect(actor)
    _set(uplink, is_on=True)


def replace_far_end(actor: Actor, uplink: Uplink) -> None:
    check_may_connect(actor)
    sentence = _(
        "What %(site)s has of this event is set aside there as an earlier copy, and this "
        "computer's takes its place."
    )
    check_consent(actor, [sentence % {"site": uplink.site}])
    _set(uplink, replaces=True, replaced_revision=None, far_ids={}, fault="", fault_detail="")


def may_still_replace(uplink: Uplink, revision: str) -> bool:
    """Consent is for what the far end first showed after it.

    Another revision means that an answer was lost, or that somebody has taken charge since.
    """
    own = Uplink.objects.filter(pk=uplink.pk, replaces=True)
    with writing():
        if (now := own.select_for_update().first()) is None:
            return False
        is_same = now.replaced_revision in (None, revision)
        own.update(replaces=is_same, replaced_revision=revision)
        return is_same


def advertise(actor: Actor, uplink: Uplink, is_advertised: bool) -> None:
    check_may_connect(actor)
    _set(uplink, is_advertised=is_advertised)


def disconnect(actor: Actor, uplink: Uplink) -> None:
    """The mirror stays as it is. The token is forgotten with the last event that needs it."""
    check_may_connect(actor)
    if uplink.subject.is_mirror and uplink.is_on:
        raise Conflict(_("It is being handed back to %(site)s.") % {"site": uplink.site})
    _set(uplink, is_on=False, is_advertised=False, fault="", fault_detail="")
    if not Uplink.objects.filter(site=uplink.site, is_on=True).exists():
        forget_token(uplink.site)


def hand_back(actor: Actor, uplink: Uplink) -> None:
    """It takes no change here from now on, so the next update is the last."""
    check_may_connect(actor)
    if uplink.fault in NEEDS_A_DECISION:
        raise Conflict(_("It cannot be handed back while the mirror is refused."))
    sentence = _("%(name)s takes no more scores here. It is run at %(site)s from now on.")
    check_consent(actor, [sentence % {"name": uplink.subject.name, "site": uplink.site}])
    with writing():
        for row in with_divisions(uplink.subject):
            if not row.is_mirror:
                publish(row, is_mirror=True, run_at=uplink.site)
        _set(uplink, is_on=True)


def _set(uplink: Uplink, **values: Any) -> None:
    with writing():
        Uplink.objects.filter(pk=uplink.pk).update(**values)
    vars(uplink).update(values)
