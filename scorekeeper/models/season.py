from decimal import Decimal

from django.db import models

from ..rules.names import LONGEST_NAME
from .fields import new_stamp
from .organization import Organization
from .tournament import Tournament

MOST_TOURNAMENTS_IN_A_SEASON = 1000
# Streams and cached parts know a season by a number below any meeting's.
LIVE_IDS_BELOW = -(2**48)


class Season(models.Model):
    """Tournaments that add up to one table, which is worked out from them and never stored."""

    slug = models.SlugField(max_length=64, unique=True)
    name = models.CharField(max_length=2 * LONGEST_NAME)
    organization = models.ForeignKey(Organization, models.PROTECT, related_name="seasons")
    # Only its organization's officers see it, and so private tournaments count in it too.
    is_private = models.BooleanField(default=False)

    # Every number is spelled out, so that a changed preset rewrites no table: see standings.scales.
    scale = models.CharField(max_length=2000)
    tier_bonus = models.CharField(max_length=100, blank=True)
    # How many of a player's scores count. Null: all.
    best = models.PositiveSmallIntegerField(null=True, blank=True)
    averages = models.BooleanField(default=False)
    # With fewer tournaments, a player is listed but not ranked.
    least = models.PositiveSmallIntegerField(default=1)

    tournaments: "models.ManyToManyField[Tournament, SeasonEvent]" = models.ManyToManyField(
        Tournament, through="SeasonEvent", related_name="seasons"
    )

    # These follow its own changes. A score never writes here, so a save costs no more.
    version = models.PositiveBigIntegerField(default=0)
    stamp = models.BigIntegerField(default=new_stamp)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    @property
    def live_id(self) -> int:
        return LIVE_IDS_BELOW - self.pk


class SeasonEvent(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="events")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="season_events")
    weight = models.DecimalField(max_digits=4, decimal_places=2, default=Decimal(1))

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "tournament"], name="event_once_in_a_season"),
            models.CheckConstraint(condition=models.Q(weight__gt=0), name="weight_is_positive"),
        ]
