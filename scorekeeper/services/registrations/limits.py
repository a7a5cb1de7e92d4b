"""How much strangers may enter. Each refusal says which limit was met."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from ...models import Contact, Registration, Tournament
from ...rules.refusals import TooMany
from ..change import writing

# Each is for one tournament, but for those that say otherwise.
MOST_IN_AN_HOUR_OF_A_NETWORK = 120
MOST_IN_AN_HOUR_OF_A_NETWORK_ANYWHERE = 500
MOST_OF_AN_EMAIL = 60
MOST_WAITING = 1000
MOST_ROWS = 5000
MOST_CONFIRMATIONS = 20

_HOUR = timedelta(hours=1)


def digest(*values: object) -> str:
    return salted_hmac("scorekeeper.entries", ascii(values), algorithm="sha256").hexdigest()


def check_room(tournaments: Collection[Tournament], email: str, network_digest: str) -> None:
    recent = Q(network_digest=network_digest, entered_at__gt=timezone.now() - _HOUR)
    is_flood = Registration.objects.filter(recent).count() >= MOST_IN_AN_HOUR_OF_A_NETWORK_ANYWHERE
    for tournament in tournaments:
        counts = tournament.registrations.aggregate(
            all=Count("pk"),
            recent=Count("pk", filter=recent),
            own=Count("pk", filter=Q(contact__email__iexact=email)),
            waiting=Count("pk", filter=Q(state__in=("pending", "waiting"))),
        )
        if is_flood or counts["recent"] >= MOST_IN_AN_HOUR_OF_A_NETWORK:
            raise TooMany(_("Your network has sent many entries just now. Try again in an hour."))
        if counts["own"] >= MOST_OF_AN_EMAIL:
            message = _("One e-mail address can enter %(most)d people. Ask the organizer for more.")
            raise TooMany(message % {"most": MOST_OF_AN_EMAIL})
        if counts["waiting"] >= MOST_WAITING or counts["all"] >= MOST_ROWS:
            raise TooMany(_("The waiting list is full. Ask the organizer."))


def check_may_change(contact: Contact) -> None:
    if contact.confirmations_asked >= MOST_CONFIRMATIONS:
        raise TooMany(_("This entry has been changed too often. Ask the organizer."))


def forget_networks() -> None:
    old = Registration.objects.filter(entered_at__lte=timezone.now() - _HOUR)
    if (old := old.exclude(network_digest="")).exists():
        with writing():
            old.update(network_digest="")
