"""How an event's mirror is doing, as the hall knows it."""

import hashlib
from datetime import timedelta
from typing import Literal, NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ..models import Meeting, Tournament, Uplink
from ..models.mirroring import Subject

# A mirror that is this far behind is no longer called up to date.
LAG = timedelta(seconds=12)

FAULTS = {
    "unreachable": gettext_lazy(
        "%(site)s cannot be reached. Scoring goes on here, and it catches up when it can."
    ),
    "busy": gettext_lazy("%(site)s is not answering properly. It is being tried again."),
    "certificate": gettext_lazy(
        "The certificate of %(site)s cannot be trusted. Check this computer's clock, and whether "
        "the wifi wants you to sign in."
    ),
    "redirect": gettext_lazy(
        "%(site)s sends us on to another address, which is not followed. Give its exact address."
    ),
    "no-token": gettext_lazy("This computer has no token for %(site)s. Paste it again."),
    "token": gettext_lazy("%(site)s does not accept the token. Paste a new one."),
    "upgrade-there": gettext_lazy(
        "%(site)s has an older release of Crokinole Scorekeeper, or none. Upgrade it there."
    ),
    "upgrade-here": gettext_lazy(
        "%(site)s has a newer release of Crokinole Scorekeeper. Upgrade this computer."
    ),
    "refused": gettext_lazy("%(site)s refused it."),
    "exists": gettext_lazy("%(site)s has an event of this address and day already."),
    "gone": gettext_lazy(
        "The event has been deleted at %(site)s, or the token is no longer an officer's there. "
        "All of it is still here."
    ),
    "taken-over": gettext_lazy(
        "%(site)s has taken this event over, and takes nothing more from this computer. "
        "What was scored here is kept here."
    ),
    "diverged": gettext_lazy(
        "%(site)s has changes that this computer lacks, as after restoring an older backup."
    ),
}
# These pass by themselves.
PASSING = ("unreachable", "busy", "certificate")
# Nothing is sent after one of these, until the first organizer decides.
NEEDS_A_DECISION = ("exists", "gone", "taken-over", "diverged")


def fault_text(fault: str, site: str, detail: str = "") -> str:
    return f"{FAULTS[fault] % {'site': site}} {detail}".strip()


def uplink_of(subject: Subject) -> Uplink | None:
    """A division goes with its meeting."""
    if isinstance(subject, Meeting):
        return Uplink.objects.filter(meeting=subject).first()
    own = Q(tournament=subject) | Q(meeting=subject.meeting_id or 0)
    return Uplink.objects.filter(own).first()


def tournaments_of(subject: Subject) -> list[Tournament]:
    """As they are now."""
    own = Q(meeting=subject) if isinstance(subject, Meeting) else Q(pk=subject.pk)
    return list(Tournament.objects.filter(own).order_by("pk"))


def version_of(subject: Subject, tournaments: list[Tournament]) -> str:
    """It differs whenever there is something to send."""
    rows: list[Subject] = (
        [subject, *tournaments] if isinstance(subject, Meeting) else [*tournaments]
    )
    own = [(row.pk, row.version, row.stamp, row.is_mirror) for row in rows]
    return hashlib.sha256(repr(own).encode()).hexdigest()


def far_address(uplink: Uplink, subject: Subject) -> str:
    """Of its public page, once the far end has one."""
    slug = uplink.slugs.get(str(subject.mirror_uid))
    kind = "m" if isinstance(subject, Meeting) else "t"
    return f"{uplink.site}/{kind}/{slug}/" if slug else ""


class Status(NamedTuple):
    tone: Literal["good", "warn", "bad"]
    sentence: str


def status_of(uplink: Uplink) -> Status:
    words, subject = {"site": uplink.site}, uplink.subject
    if subject.is_mirror and uplink.fault == "unreachable":
        sentence = _("It is handed back as soon as %(site)s can be reached. Keep this computer on.")
        return Status("warn", sentence % words)
    if uplink.fault:
        text = fault_text(uplink.fault, uplink.site, uplink.fault_detail)
        return Status("warn" if uplink.fault in PASSING else "bad", text)
    is_level = uplink.sent_version == version_of(subject, tournaments_of(subject))
    if subject.is_mirror and not uplink.is_on:
        return Status("good", _("It has been handed back to %(site)s.") % words)
    if subject.is_mirror:
        return Status("warn", _("It is being handed back to %(site)s.") % words)
    is_recent = uplink.is_on and uplink.sent_at and timezone.now() - uplink.sent_at < LAG
    if is_level and not uplink.is_on:
        sentence = _("Sending is turned off. The mirror at %(site)s has everything so far.")
        return Status("good", sentence % words)
    if is_level or is_recent:
        return Status("good", _("The mirror at %(site)s is up to date.") % words)
    if not uplink.is_on:
        return Status(
            "warn", _("The mirror at %(site)s is behind, as sending is turned off.") % words
        )
    return Status("warn", _("The mirror at %(site)s is catching up.") % words)
