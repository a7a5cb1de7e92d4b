"""Secrets that let somebody in. None of these travels in an archive."""

from django.db import models
from django.utils import timezone

from .fields import new_secret
from .meeting import Meeting
from .organization import Organization
from .people import Organizer
from .team import Team
from .tournament import Tournament


class ScoringLink(models.Model):
    """Lets its holder score some boards, one team's matches, or (with neither) the whole event.

    A meeting's link does so in every division, and has no tournament.

    The secret is stored as it is, because a lost card must be printable again.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="links")
    meeting = models.ForeignKey(
        Meeting, models.CASCADE, null=True, blank=True, related_name="links"
    )
    secret = models.CharField(max_length=32, unique=True, default=new_secret)
    label = models.CharField(max_length=100, blank=True)
    boards = models.JSONField(default=list, blank=True)
    team = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="links")
    is_revoked = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(tournament__isnull=False, meeting__isnull=True)
                | models.Q(tournament__isnull=True, meeting__isnull=False, team__isnull=True),
                name="a_link_is_an_events_or_a_meetings",
            ),
        ]

    def is_for(self, tournament: Tournament) -> bool:
        if self.meeting_id:
            return self.meeting_id == tournament.meeting_id
        return self.tournament_id == tournament.pk


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def for_new_organizations(self) -> "InvitationQuerySet":
        return self.filter(tournament=None, meeting=None, organization=None)


class Invitation(models.Model):
    """Makes whoever opens it, once, a co-organizer, one of a meeting's staff, or an officer.

    One that names none of the three lets them start an organization of their own.
    """

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, related_name="invitations"
    )
    meeting = models.ForeignKey(
        Meeting, models.CASCADE, null=True, blank=True, related_name="invitations"
    )
    organization = models.ForeignKey(
        Organization, models.CASCADE, null=True, blank=True, related_name="invitations"
    )
    secret = models.CharField(max_length=32, unique=True, default=new_secret)
    created_at = models.DateTimeField(default=timezone.now)
    is_spent = models.BooleanField(default=False)

    objects = InvitationQuerySet.as_manager()


class ApiToken(models.Model):
    organizer = models.ForeignKey(Organizer, models.CASCADE, related_name="api_tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=100, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    is_revoked = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
