"""What spectators see of mirroring."""

from zoneinfo import ZoneInfo

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from ...access.addresses import hall_address
from ...live.parts import Part
from ...models import Meeting
from ...models.mirroring import Subject
from ...queries.uplinks import NEEDS_A_DECISION, far_address, uplink_of


def as_of_parts(subject: Subject, is_complete: bool) -> list[Part]:
    """Only a mirror has one. It is empty while the hall is in touch, and once all is played."""
    if not subject.is_mirror:
        return []
    since = None if is_complete else subject.quiet_since
    at = since and since.astimezone(ZoneInfo(subject.time_zone)).replace(tzinfo=None)
    return [Part("as-of", at, lambda: render_to_string("mirroring/as_of.html", {"at": at}).strip())]


def spectators_address(request: HttpRequest, subject: Subject) -> str:
    """Where a QR code for spectators leads."""
    uplink = uplink_of(subject)
    is_there = uplink and uplink.is_advertised and uplink.fault not in NEEDS_A_DECISION
    if uplink and is_there and not subject.is_private and (address := far_address(uplink, subject)):
        return address
    page = "meeting:programme" if isinstance(subject, Meeting) else "public:standings"
    return hall_address(request) + reverse(page, args=[subject.slug])
