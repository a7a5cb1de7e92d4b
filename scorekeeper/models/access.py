"""Secrets that let somebody in. None of these travels in an archive."""

from django.db import models
from django.utils import timezone

from .fields import new_secret
from .people import Organizer
from .team import Team
from .tournament import Tournament


class ScoringLink(models.Model):
    """Lets its holder score some boards, one team's matches, or (with neither) the whole event.

    The secret is stored as it is, because a lost card must be printable again.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="links")
    secret = models.CharField(max_length=32, unique=True, default=new_secret)
    label = models.CharField(max_length=100, blank=True)
    boards = models.JSONField(default=list, blank=True)
    team = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="links")
    is_revoked = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]


class Invitation(models.Model):
    """Makes whoever opens it, once, a co-organizer."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="invitations")
    secret = models.CharField(max_length=32, unique=True, default=new_secret)
    created_at = models.DateTimeField(default=timezone.now)
    is_spent = models.BooleanField(default=False)


class ApiToken(models.Model):
    organizer = models.ForeignKey(Organizer, models.CASCADE, related_name="api_tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=100, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    is_revoked = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
