"""The hall's side: where an event is mirrored, and fetching one that was set up elsewhere."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.db.models import Q
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Meeting, Tournament, Uplink
from ...models.mirrored import LONGEST_PLACE
from ...models.mirroring import Subject
from ...queries.uplinks import NEEDS_A_DECISION, far_address, tournaments_of, uplink_of
from ...rules.refusals import Conflict, Invalid, NotAllowed
from ..accounts.organizations import organization_for
from ..accounts.organizers import is_first_organizer
from ..change import IsMirror, check_consent, organizing, writing
from ..events.replacing import hand_over, set_aside, warning_after
from ..importing.archive_validation import validate_import
from ..meetings import meetings
from ..meetings.membership import leave_meeting
from ..slugs import free_slug
from .charge import check_can_be_mirrored, give_uids, with_divisions
from .divisions import absorb_divisions
from .receiving import fill, new_tournament, publish, refusing_what_does_not_fit
from .rows import ids_from, ids_to_store
from .tokens import forget_token
from .updates import TournamentUpdate, Update

_ON_THIS_COMPUTER = re.compile(r"localhost|127(\.\d{1,3}){3}|::1")


class Address(NamedTuple):
    site: str
    # Where it is that of an event's page: "t" or "m", and the slug.
    kind: str = ""
    slug: str = ""


def checked_address(text: str) -> Address:
    """
    >>> checked_address(" Scores.example.org/t/open/desk/ ")
    Address(site='https://scores.example.org', kind='t', slug='open')
    """
    text = text.strip()
    # The message leaves the text out, since a token may have been pasted in its place.
    refusal = Invalid(_("Give the hosted site's address, such as https://scores.example.org."))
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        host, _port = parts.hostname or "", parts.port
    except ValueError:
        raise refusal from None
    is_plain = re.fullmatch(r"[\w.:\[\]-]+", parts.netloc) and len(parts.netloc) < LONGEST_PLACE - 8
    has_a_name = "." in host or ":" in host or host == "localhost"
    if parts.scheme not in ("http", "https") or not is_plain or not has_a_name:
        raise refusal
    if parts.scheme == "http" and not _ON_THIS_COMPUTER.fullmatch(host):
        raise Invalid(_("The address must begin with https://, or the token could be overheard."))
    event = re.match(r"/([tm])/([\w-]+)", parts.path, re.ASCII)
    return Address(f"{parts.scheme}://{parts.netloc.lower()}", *(event.groups() if event else ()))


def key_for(site: str) -> str:
    """The same each time, so that an event whose fetching was cut short can be fetched again."""
    return salted_hmac("scorekeeper.mirroring", site, algorithm="sha256").hexdigest()


def check_may_connect(actor: Actor) -> None:
    if not (actor.is_operator or is_first_organizer(actor.organizer)):
        raise NotAllowed(_("Only this installation's first organizer can connect it to another."))


def _whose(subject: Subject) -> dict[str, Any]:
    return {str(subject._meta.model_name): subject}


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
        uplink = uplink or Uplink(**_whose(subject), **link, site=site, is_on=False)
        uplink.is_on |= is_on
        uplink.fault = uplink.fault_detail = uplink.sent_version = ""
        uplink.save()
        absorb_divisions(uplink)
        return Uplink.objects.get(pk=uplink.pk)


@contextmanager
def trying(subject: Subject) -> Iterator[None]:
    """If connecting is refused, the uplinks are put back. Only what the far end said is kept."""
    own = Q(**_whose(subject)) | Q(tournament__in=tournaments_of(subject))
    before = list(Uplink.objects.filter(own))
    try:
        yield
    except Exception:
        with writing():
            Uplink.objects.filter(own).exclude(pk__in=[each.pk for each in before]).delete()
            for each in before:
                if not Uplink.objects.filter(pk=each.pk).update(replaces=each.replaces):
                    each.save()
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
    _set(uplink, replaces=True, far_ids={}, fault="", fault_detail="")


def may_still_replace(uplink: Uplink, revision: str) -> bool:
    """Consent is for what the far end first showed after it.

    Another revision means that an answer was lost, or that somebody has taken charge since.
    """
    own = Uplink.objects.filter(pk=uplink.pk, replaces=True)
    with writing():
        if (now := own.select_for_update().first()) is None:
            return False
        is_same: bool = now.far_ids.setdefault("revision", revision) == revision
        own.update(replaces=is_same, far_ids=now.far_ids if is_same else {})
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


def check_may_fetch(actor: Actor, address: Address) -> None:
    """Fetching it again would set aside whatever has not been sent yet."""
    check_may_connect(actor)
    for uplink in Uplink.objects.filter(site=address.site).exclude(fault__in=NEEDS_A_DECISION):
        subject = uplink.subject
        pages = (f"{address.site}/{kind}/{address.slug}/" for kind in address.kind or "tm")
        if far_address(uplink, subject) in pages and (uplink.is_on or not subject.is_mirror):
            raise Conflict(_("%(name)s is on this computer already.") % {"name": subject.name})


def take_in(actor: Actor, site: str, update: Update) -> Uplink:
    """An event that the far end has handed out. An earlier visit of it here is set aside."""
    check_may_connect(actor)
    actor = actor.agreeing()
    with refusing_what_does_not_fit(), writing():
        meeting = _meeting_for(actor, update, update.meeting) if update.meeting else None
        people: dict[int, int] = {}
        far_ids, slugs, taken = {}, {}, []
        for sent in update.tournaments:
            tournament, far_ids[str(sent.uid)] = _take_in_tournament(actor, sent, people)
            slugs[str(sent.uid)] = (sent.settings or {})["slug"]
            if meeting:
                publish(tournament, meeting=meeting)
            taken.append(tournament)
        own = meeting or taken[0]
        slugs |= {str(update.uid): update.meeting["slug"]} if update.meeting else {}
        Uplink.objects.filter(**_whose(own)).delete()
        link = {"site": site, "key": key_for(site), "slugs": slugs, "far_ids": far_ids}
        return Uplink.objects.create(**_whose(own), **link)


def warnings_after_fetching(uplink: Uplink) -> list[str]:
    """What only an earlier visit here has, as after a take-over."""
    return [*filter(None, map(warning_after, tournaments_of(uplink.subject)))]


def _meeting_for(actor: Actor, update: Update, sent: dict[str, Any]) -> Meeting:
    settings = {name: sent[name] for name in meetings.SETTINGS}
    organization = organization_for(actor)
    meeting = organization.meetings.filter(mirror_uid=update.uid).first()
    meetings.check_settings(Meeting(**settings))
    meeting = meeting or meetings.open_meeting(
        actor, organization, slug=free_slug(sent["slug"], Meeting), **settings
    )
    publish(meeting, mirror_uid=update.uid, is_mirror=False, run_at="", **settings)
    for division in meeting.divisions.all():
        if division.mirror_uid not in {each.uid for each in update.tournaments}:
            leave_meeting(division)
    return meeting


def _take_in_tournament(
    actor: Actor, sent: TournamentUpdate, people: dict[int, int]
) -> tuple[Tournament, dict[str, dict[str, int]]]:
    organization = organization_for(actor)
    earlier = organization.tournaments.filter(mirror_uid=sent.uid).first()
    slug = earlier.slug if earlier else free_slug((sent.settings or {})["slug"])
    if earlier:
        leave_meeting(earlier)
        publish(earlier, is_mirror=False, run_at="", mirror_uid=None)
        set_aside(actor, earlier)
    tournament, ids = new_tournament(actor, organization, slug, sent), ids_from({})
    fill(actor, tournament, sent, ids, people)
    with organizing(actor, tournament.pk) as change:
        validate_import(change)
        change.forget_journal()
        change.log("fetched")
    if earlier:
        hand_over(Tournament.objects.get(pk=earlier.pk), tournament)
    far_ids = {model: {pk: theirs for theirs, pk in own.items()} for model, own in ids.items()}
    return tournament, ids_to_store(far_ids)
