"""The hosted site's side: it takes an update whole, or not at all."""

import hashlib
import secrets
from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Match, Meeting, Mirror, Organization, Player, Tournament
from ...models.mirroring import Subject, whose
from ...queries.by_key import locked_tournament
from ...queries.uplinks import tournaments_of
from ...rules.refusals import Invalid
from ..accounts.organizations import locked, organization_for
from ..change import writing
from ..events.replacing import hand_over, set_aside
from ..importing.archive_import import PARTS, Ids
from ..meetings import meetings
from ..meetings.membership import leave_meeting
from ..registrations.contacts import delete_unused_contacts
from ..slugs import free_slug
from .moves import entries_with_contacts, follow_moves
from .rows import ids_from, ids_to_store
from .storing import fill, new_tournament, publish, refusing_what_does_not_fit
from .updates import SETUP, MirrorRefusal, TournamentUpdate, Update

Json = dict[str, Any]


def key_digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def mirror_of(subject: Subject) -> Mirror | None:
    return Mirror.objects.filter(**whose(subject)).first()


def _find(actor: Actor, uid: UUID) -> Subject | None:
    """Only among the organizations of which the actor is an officer."""
    own = {"mirror_uid": uid, "organization__officers": actor.organizer}
    return Meeting.objects.filter(**own).first() or Tournament.objects.filter(**own).first()


def _check_follows(subject: Subject, mirror: Mirror | None, key: str) -> Mirror:
    is_theirs = mirror and secrets.compare_digest(mirror.key_digest, key_digest(key))
    if mirror and is_theirs and subject.is_mirror:
        return mirror
    if mirror and is_theirs and mirror.was_handed_back:
        raise MirrorRefusal("handed-back", _("It has been handed back already."))
    raise MirrorRefusal("taken-over", _("The sender is no longer in charge of this event."))


def manifest(actor: Actor, uid: UUID, key: str, divisions: list[UUID], *, replaces: bool) -> Json:
    """What is here, so that the sender can send only the rest. Call it in one consistent read."""
    subject = _find(actor, uid)
    mirror = mirror_of(subject) if subject else None
    if subject and not replaces:
        _check_follows(subject, mirror, key)
    held = Mirror.objects.filter(
        tournament__mirror_uid__in=[] if replaces else divisions,
        tournament__organization__officers=actor.organizer,
        key_digest=key_digest(key),
    )
    known = held.values_list("tournament__mirror_uid", "digests", "mark")
    return {
        "revision": mirror.revision if mirror else "",
        "tournaments": {str(uid): {"digests": own, "mark": mark} for uid, own, mark in known},
    }


def receive(actor: Actor, update: Update) -> Json:
    """Gives the new revision, and the slugs here."""
    actor = actor.agreeing()
    with refusing_what_does_not_fit(), writing():
        found = _find(actor, update.uid)
        if found is None:  # So that two first updates at once make one event.
            locked(organization_for(actor))
            found = _find(actor, update.uid)
        former = _mirrored_meeting_of(found)
        if found:
            found = type(found).objects.select_for_update(no_key=True).get(pk=found.pk)
            if isinstance(found, Meeting) != (update.meeting is not None):
                raise Invalid(_("Its parts do not fit together."))
        mirror = mirror_of(found) if found else None
        if found and not update.replaces:
            _check_follows(found, mirror, update.key)
        if update.base != (mirror.revision if mirror else ""):
            raise MirrorRefusal("stale", _("This update does not follow the last one."))
        organization = (found and found.organization) or organization_for(actor)
        if former and isinstance(found, Tournament):
            _leave(former, found)
        if update.meeting is None:
            subject: Subject = _tournament(actor, organization, update, update.tournaments[0], {})
        else:
            meeting = found if isinstance(found, Meeting) else None
            subject = _meeting(actor, organization, update, update.meeting, meeting)
        if update.has_setup:
            delete_unused_contacts()
        return _conclude(subject, update)


def _mirrored_meeting_of(subject: Subject | None) -> Meeting | None:
    """Locked, as it must be before its division."""
    if not (isinstance(subject, Tournament) and subject.meeting_id):
        return None
    own = Meeting.objects.filter(pk=subject.meeting_id, is_mirror=True)
    return own.select_for_update(no_key=True).first()


def _leave(meeting: Meeting, division: Tournament) -> None:
    """The hall sends it by itself, so it has left the meeting there, or that has been deleted."""
    publish(meeting, is_mirror=False)
    leave_meeting(division)
    publish(meeting, is_mirror=True)
    publish(division)
    Mirror.objects.filter(meeting=meeting).update(revision=secrets.token_hex(16))


def _conclude(subject: Subject, update: Update) -> Json:
    revision, own = secrets.token_hex(16), [*dict.fromkeys([subject, *tournaments_of(subject)])]
    named = whose(subject)
    said = {"key_digest": key_digest(update.key), "heard_at": timezone.now(), "revision": revision}
    if not Mirror.objects.filter(**named).update(**said, was_handed_back=update.hands_back):
        Mirror.objects.create(**named, **said, was_handed_back=update.hands_back)
    uids = {update.uid, *(each.uid for each in update.tournaments)}
    own = [row for row in own if row.mirror_uid in uids]
    for row in own:
        is_mirror, run_at = not update.hands_back, "" if update.hands_back else update.run_at
        if (row.is_mirror, row.run_at, row.quiet_since) != (is_mirror, run_at, None):
            publish(row, is_mirror=is_mirror, run_at=run_at, quiet_since=None)
    return {"revision": revision, "slugs": {str(row.mirror_uid): row.slug for row in own}}


def _meeting(
    actor: Actor, organization: Organization, update: Update, sent: Json, meeting: Meeting | None
) -> Meeting:
    settings = {name: sent[name] for name in meetings.SETTINGS}
    if meeting is None:
        days = {"first_day__lte": sent["last_day"], "last_day__gte": sent["first_day"]}
        meeting = organization.meetings.filter(slug=sent["slug"], **days).first()
        if meeting and not update.replaces:
            raise _exists(meeting)
        meeting = meeting or meetings.open_meeting(
            actor, organization, slug=free_slug(sent["slug"], Meeting), **settings
        )
    meetings.check_settings(Meeting(**settings))
    before, uids = tournaments_of(meeting), {each.uid for each in update.tournaments}
    dropped = [each for each in before if each.is_mirror and each.mirror_uid not in uids]
    is_rearranged = update.replaces or dropped or not uids <= {each.mirror_uid for each in before}
    is_rearranged = is_rearranged or meeting.mirror_uid != update.uid  # It is new, and empty.
    if is_rearranged:  # Divisions come and go through the usual services.
        publish(meeting, is_mirror=False, mirror_uid=update.uid)
    for division in dropped:
        leave_meeting(division)
        _give_way(actor, division)
    people: dict[int, int] = {}
    entries = entries_with_contacts(meeting) if update.has_setup else []
    if update.has_setup and not update.replaces:
        for mirror in Mirror.objects.filter(tournament__meeting=meeting):
            people |= ids_from(mirror.ids)[Player]
    for each in update.tournaments:
        division = _tournament(actor, organization, update, each, people)
        if division.meeting_id != meeting.pk:
            leave_meeting(division)
            publish(division, meeting=meeting)
    follow_moves(meeting, entries)
    if is_rearranged or any(getattr(meeting, name) != settings[name] for name in settings):
        publish(meeting, mirror_uid=update.uid, **settings)
        for division in tournaments_of(meeting):  # Their pages name it.
            publish(division)
    return meeting


def _exists(twin: Subject) -> MirrorRefusal:
    return MirrorRefusal(
        "exists", _("There is already an event at “%(slug)s”.") % {"slug": twin.slug}
    )


def _give_way(actor: Actor, tournament: Tournament) -> None:
    """Nothing is lost: it is kept as an earlier copy."""
    Mirror.objects.filter(tournament=tournament).delete()
    publish(tournament, is_mirror=False, run_at="", quiet_since=None, mirror_uid=None)
    set_aside(actor, tournament)


def _tournament(
    actor: Actor,
    organization: Organization,
    update: Update,
    sent: TournamentUpdate,
    people: dict[int, int],
) -> Tournament:
    found, twin = organization.tournaments.filter(mirror_uid=sent.uid).first(), None
    if found and not update.replaces:
        tournament = locked_tournament(found.pk)
        mirror = _check_follows(tournament, mirror_of(tournament), update.key)
    elif sent.settings is None or SETUP not in sent.digests:
        raise MirrorRefusal("stale", _("This update does not follow the last one."))
    else:
        same = {name: sent.settings[name] for name in ("slug", "date")}
        twin = found or organization.tournaments.filter(**same, is_set_aside=False).first()
        if twin and not update.replaces:
            raise _exists(twin)
        slug = twin.slug if twin else free_slug(same["slug"])
        if twin:
            _give_way(actor, twin)
        tournament = new_tournament(actor, organization, slug, sent)
        mirror = Mirror(tournament=tournament, key_digest=key_digest(update.key))
    if sent.settings is not None:
        ids = ids_from(mirror.ids) if mirror.ids or not found or twin else _own(tournament, sent)
        fill(actor, tournament, sent, ids, people)
        kept = mirror.digests.keys() - set(map(str, sent.gone))
        mirror.digests = {key: mirror.digests[key] for key in kept} | sent.digests
        mirror.ids, mirror.mark = ids_to_store(ids), sent.mark
        mirror.revision = secrets.token_hex(16)  # A division may have been sent by itself before.
        mirror.save()
    if twin:
        hand_over(Tournament.objects.get(pk=twin.pk), tournament)
        publish(tournament)
    return tournament


def _own(tournament: Tournament, sent: TournamentUpdate) -> Ids:
    """The ids of an event that was handed out from here, as far as they are really its own."""
    ids = ids_from(sent.far_ids)
    for model, known in ids.items():
        here = (
            {"organization": tournament.organization_id}
            if model is Player
            else {PARTS[model]: tournament}
        )
        own = set(model._default_manager.filter(**here).values_list("pk", flat=True))
        ids[model] = {theirs: pk for theirs, pk in known.items() if pk in own}
        if model is not Player and own != set(ids[model].values()):
            raise MirrorRefusal("diverged", _("Its parts do not fit together."))
    # There are no digests yet, so the hall sends every match that it has, and misses none.
    sent.gone = [*ids[Match].keys() - sent.rows.get(Match, {}).keys()]
    return ids
