"""Entries that are taken online. Only `Contact` holds anything that is private."""

import uuid
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from ..rules.names import LONGEST_NAME
from .meeting import LONGEST_NOTES
from .people import Player
from .tournament import Tournament

LONGEST_EMAIL = 254
LONGEST_PAYMENT = 1000


class EntryTerms(models.Model):
    """What a coming tournament's page announces, and how it takes entries."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="entry_terms")
    venue = models.CharField(max_length=2 * LONGEST_NAME, blank=True)
    notes = models.TextField(max_length=LONGEST_NOTES, blank=True)
    # For each player, also in doubles.
    fee = models.DecimalField(max_digits=8, decimal_places=2, null=True, blank=True)
    currency = models.CharField(max_length=8, blank=True)
    payment = models.TextField(max_length=LONGEST_PAYMENT, blank=True)
    takes_entries = models.BooleanField(default=False)
    # In teams. Null: there is no cap.
    capacity = models.PositiveSmallIntegerField(null=True, blank=True)
    # By the clock on the wall, so that they follow the tournament's time zone if that changes.
    opens_on = models.DateField(null=True, blank=True)
    opening_time = models.TimeField(null=True, blank=True)
    closes_on = models.DateField(null=True, blank=True)
    closing_time = models.TimeField(null=True, blank=True)
    needs_approval = models.BooleanField(default=False)

    @property
    def opens_at(self) -> datetime | None:
        return self._moment(self.opens_on, self.opening_time or time.min)

    @property
    def closes_at(self) -> datetime | None:
        """Without a time, at the end of that day."""
        return self._moment(self.closes_on, self.closing_time or time.max)

    def _moment(self, day: date | None, at: time) -> datetime | None:
        return datetime.combine(day, at, ZoneInfo(self.tournament.time_zone)) if day else None


class Contact(models.Model):
    """How to reach one person. It is in no archive, and erasing it leaves their entries."""

    email = models.EmailField(max_length=LONGEST_EMAIL, db_index=True)
    # Their private link. Null for somebody from an imported list, who is sent nothing.
    secret = models.CharField(max_length=32, null=True, blank=True, unique=True)
    site = models.CharField(max_length=300, blank=True)
    language = models.CharField(max_length=16, blank=True)
    # A keyed hash of the browser and name that made it, so that a repeat is given the same link.
    form_digest = models.CharField(max_length=64, blank=True, db_index=True)

    # How many confirmations they have asked for, and how many of those have been answered.
    confirmations_asked = models.PositiveSmallIntegerField(default=0)
    confirmations_sent = models.PositiveSmallIntegerField(default=0)
    mail_failures = models.PositiveSmallIntegerField(default=0)
    # Null: the mail server has refused the address for good.
    mail_after = models.DateTimeField(null=True, blank=True, default=timezone.now)

    @property
    def link(self) -> str:
        return self.site + reverse("entries:own", args=[self.secret])


class Registration(models.Model):
    """One person's entry in one tournament. Once they are in, their team says who partners them."""

    class State(models.TextChoices):
        PENDING = "pending", _("Waiting for approval")
        WAITING = "waiting", _("On the waiting list")
        ENTERED = "entered", pgettext_lazy("has a place", "In")
        CANCELLED = "cancelled", _("Cancelled")
        REMOVED = "removed", _("Taken off the list")

    class Source(models.TextChoices):
        ONLINE = "online"
        PARTNER = "partner"  # Named by their partner, and has not entered in person.
        DESK = "desk"

    uid = models.UUIDField(default=uuid.uuid4, editable=False)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="registrations")
    contact = models.ForeignKey(
        Contact, models.SET_NULL, null=True, blank=True, related_name="registrations"
    )
    # Nobody is put on the roster until they have a place.
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="registrations"
    )
    name = models.CharField(max_length=LONGEST_NAME)
    club = models.CharField(max_length=LONGEST_NAME, blank=True)
    # Whom they named. Empty: they want a partner.
    partner = models.CharField(max_length=LONGEST_NAME, blank=True)
    # As an imported list gave it.
    division = models.CharField(max_length=2 * LONGEST_NAME, blank=True)
    state = models.CharField(max_length=12, choices=State)
    source = models.CharField(max_length=8, choices=Source)
    # The order of the waiting list. Partners who wait together share one.
    number = models.PositiveIntegerField()
    has_paid = models.BooleanField(default=False)
    # False until an organizer has said who it is, where that may be in doubt.
    is_checked = models.BooleanField(default=True)
    # How things stand, and how they stood when the person last heard: see queries.register.
    news = models.CharField(max_length=2 * LONGEST_NAME, blank=True)
    told = models.CharField(max_length=2 * LONGEST_NAME, blank=True)
    entered_at = models.DateTimeField(default=timezone.now, db_index=True)
    # A keyed hash of the sender's network address, for the limits. It is cleared after an hour.
    network_digest = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["number", "id"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_queued(self) -> bool:
        return self.state in (self.State.PENDING, self.State.WAITING)

    @property
    def is_entered(self) -> bool:
        return self.state == self.State.ENTERED

    @property
    def is_live(self) -> bool:
        return self.is_queued or self.is_entered

    @property
    def is_unproven(self) -> bool:
        """Somebody has said online that they are this person, whom the desk had entered."""
        return self.source == self.Source.DESK and not self.is_checked
