from django.db import models

from ..rules.names import LONGEST_NAME
from .fields import new_stamp
from .mirrored import Mirrored
from .organization import Organization
from .people import Organizer

MOST_DIVISIONS = 12
LONGEST_NOTES = 4000


class Meeting(Mirrored):
    """Tournaments that are held together. Each of them is one of its `divisions`."""

    slug = models.SlugField(max_length=64, unique=True)
    name = models.CharField(max_length=2 * LONGEST_NAME)
    organization = models.ForeignKey(Organization, models.PROTECT, related_name="meetings")
    # Its staff, beside the organization's officers. They organize every division.
    organizers = models.ManyToManyField(Organizer, related_name="meetings")
    first_day = models.DateField()
    last_day = models.DateField()
    time_zone = models.CharField(max_length=64, default="UTC")
    venue = models.CharField(max_length=2 * LONGEST_NAME, blank=True)
    notes = models.TextField(max_length=LONGEST_NOTES, blank=True)
    is_private = models.BooleanField(default=False)
    # Null: there are enough for everyone.
    board_count = models.PositiveSmallIntegerField(null=True, blank=True)
    # How many of a club's players count in the table by club. Null: there is no such table.
    club_best = models.PositiveSmallIntegerField(null=True, blank=True)

    # The address on the QR cards last printed, to notice when the laptop's has changed.
    printed_address = models.CharField(max_length=200, blank=True)

    # These follow its own changes. A score never writes here, so divisions share no lock.
    version = models.PositiveBigIntegerField(default=0)
    stamp = models.BigIntegerField(default=new_stamp)

    class Meta:
        ordering = ["-first_day", "-id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(first_day__lte=models.F("last_day")), name="days_in_order"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def live_id(self) -> int:
        """Streams and cached parts know a tournament by its id, and a meeting by its negative."""
        return -self.pk
