"""Takes in an event that was set up on a hosted site, to be run here."""

from typing import Any

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Meeting, Tournament, Uplink
from ...models.mirroring import whose
from ...queries.uplinks import NEEDS_A_DECISION, far_address, tournaments_of
from ...rules.refusals import Conflict
from ..accounts.organizations import organization_for
from ..change import organizing, writing
from ..events.replacing import hand_over, set_aside, warning_after
from ..importing.archive_validation import validate_import
from ..meetings import meetings
from ..meetings.membership import leave_meeting
from ..slugs import free_slug
from .addresses import Address
from .rows import ids_from, ids_to_store
from .storing import fill, new_tournament, publish, refusing_what_does_not_fit
from .updates import TournamentUpdate, Update
from .uplinks import check_may_connect, key_for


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
        Uplink.objects.filter(**whose(own)).delete()
        link = {"site": site, "key": key_for(site), "slugs": slugs, "far_ids": far_ids}
        return Uplink.objects.create(**whose(own), **link)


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
