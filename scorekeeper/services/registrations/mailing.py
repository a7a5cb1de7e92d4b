"""Sends confirmations and news. Nothing is queued: a mail says how things stand as it is sent.

So an entry never waits for the mail server, and several changes in a row make one mail.
"""

import logging
import smtplib
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import close_old_connections
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone, translation

from ...models import Contact, Match, Registration
from ...queries.entry_wording import Standing, standings_of
from ..change import writing

FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=10), timedelta(minutes=30)
# Longer than any try takes. Until then, no other worker writes to the same person.
_CLAIMED_FOR = timedelta(minutes=10)

logger = logging.getLogger(__name__)


def has_mail_server() -> bool:
    return bool(settings.EMAIL_HOST)


def unsent() -> QuerySet[Registration]:
    """Nobody is written to about a tournament that is over."""
    is_due = ~Q(told=F("news")) | Q(
        contact__confirmations_asked__gt=F("contact__confirmations_sent")
    )
    yesterday = timezone.now().date() - timedelta(1)
    is_drawn = Exists(Match.objects.current().filter(tournament=OuterRef("tournament")))
    is_to_come = Q(tournament__date__gte=yesterday) | ~is_drawn
    return Registration.objects.filter(is_due, contact__secret__isnull=False).filter(is_to_come)


def send_next() -> bool:
    """Whether there was a mail to try."""
    due = Contact.objects.filter(mail_after__lte=timezone.now())
    contact = due.filter(pk__in=unsent().values("contact")).order_by("mail_after").first()
    if contact is None:
        return False
    claim = timezone.now() + _CLAIMED_FOR
    with writing():
        own = Contact.objects.filter(pk=contact.pk, email=contact.email)
        if not own.filter(mail_after=contact.mail_after).update(mail_after=claim):
            return True
    with translation.override(contact.language):
        standings = standings_of(contact)
        message = _message(contact, standings)
    close_old_connections()  # A slow mail server must not hold one.
    try:
        message.send()
    except (OSError, ValueError) as error:
        _note_failure(own, contact, error)
    else:
        _note_sent(own, contact, standings)
    return True


def _note_sent(own: QuerySet[Contact], contact: Contact, standings: list[Standing]) -> None:
    """One row at a time: this holds no tournament's lock, and would deadlock with one who does."""
    for row in (standing.row for standing in standings):
        with writing():
            Registration.objects.filter(pk=row.pk, told=row.told).update(told=row.news)
        earlier = contact.registrations.filter(tournament=row.tournament_id).exclude(pk=row.pk)
        for pk in earlier.values_list("pk", flat=True):
            with writing():
                Registration.objects.filter(pk=pk).update(told=F("news"))
    with writing():
        sent = contact.confirmations_asked
        own.update(confirmations_sent=sent, mail_failures=0, mail_after=timezone.now())


def _message(contact: Contact, standings: list[Standing]) -> EmailMessage:
    context = {"standings": standings, "link": contact.link}
    subject, _gap, body = render_to_string("entries/mail.txt", context).strip().partition("\n")
    # The address stands alone, with no name, so that no header holds what an entrant typed.
    return EmailMessage(
        subject, body.strip(), to=[contact.email], headers={"Auto-Submitted": "auto-generated"}
    )


def _note_failure(own: QuerySet[Contact], contact: Contact, error: Exception) -> None:
    code = getattr(error, "smtp_code", None) or getattr(error, "errno", None) or ""
    # Not by ValueError: a bad certificate is both, and can be renewed.
    is_for_good = not isinstance(error, OSError)
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code = max(code for code, _text in error.recipients.values())
        is_for_good = code in (550, 551, 553)  # There is no such mailbox.
    # Not its text, which may quote the address.
    logger.warning("A mail could not be sent: %s %s", type(error).__name__, code)
    wait = min(FIRST_WAIT * 2 ** min(contact.mail_failures, 10), LONGEST_WAIT)
    with writing():
        own.update(
            mail_failures=min(contact.mail_failures + 1, 1000),
            mail_after=None if is_for_good else timezone.now() + wait,
        )


def try_again_now() -> None:
    """As the server starts, since its mail settings may have been mended."""
    failed = Contact.objects.filter(mail_failures__gt=0, pk__in=unsent().values("contact"))
    with writing():
        failed.update(mail_after=timezone.now())
