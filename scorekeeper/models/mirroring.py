"""The two ends of mirroring: an `Uplink` in the hall, and a `Mirror` on the hosted site."""

from typing import Any

from django.db import models
from django.utils import timezone

from .meeting import Meeting
from .mirrored import LONGEST_PLACE
from .tournament import Tournament

Subject = Tournament | Meeting


def whose(subject: Subject) -> dict[str, Any]:
    """The field of an uplink or a mirror that names it."""
    return {"meeting" if isinstance(subject, Meeting) else "tournament": subject}


_ONE_SUBJECT = models.Q(tournament__isnull=False, meeting__isnull=True) | models.Q(
    tournament__isnull=True, meeting__isnull=False
)


class Uplink(models.Model):
    """Where an event of this installation is mirrored. The token is in no database."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, null=True, related_name="uplink")
    meeting = models.OneToOneField(Meeting, models.CASCADE, null=True, related_name="uplink")
    site = models.CharField(max_length=LONGEST_PLACE)
    # Tells the far end that this is the installation in charge.
    key = models.CharField(max_length=64)
    # Whether the server sends by itself.
    is_on = models.BooleanField(default=True)
    # Whether the QR codes for spectators lead there.
    is_advertised = models.BooleanField(default=False)
    # Whether the next update is to take the place of what the far end has.
    replaces = models.BooleanField(default=False)
    # The far end's revision that is to give way. Null until it has said, as it may be empty.
    replaced_revision = models.CharField(max_length=64, null=True, blank=True)  # noqa: DJ001
    # By `mirror_uid`: each slug at the far end, and for an event that came from there, its ids.
    slugs = models.JSONField(default=dict, blank=True)
    far_ids = models.JSONField(default=dict, blank=True)

    # As of the last answer. `fault` is one of queries.uplinks.FAULTS, or empty.
    fault = models.CharField(max_length=16, blank=True)
    fault_detail = models.CharField(max_length=300, blank=True)
    sent_at = models.DateTimeField(null=True, blank=True)
    sent_version = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=_ONE_SUBJECT, name="an_uplink_has_a_subject")
        ]

    @property
    def subject(self) -> Subject:
        subject = self.tournament or self.meeting
        assert subject
        return subject


class Mirror(models.Model):
    """What is known of the hall's event. A mirrored meeting has one, and so has each division."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, null=True, related_name="mirror")
    meeting = models.OneToOneField(Meeting, models.CASCADE, null=True, related_name="mirror")
    key_digest = models.CharField(max_length=64)
    # Random, and replaced by every update. The next one must name it, so none counts out of turn.
    revision = models.CharField(max_length=32, blank=True)
    heard_at = models.DateTimeField(default=timezone.now)
    was_handed_back = models.BooleanField(default=False)

    # By part, and then by the hall's id: the id here.
    ids = models.JSONField(default=dict, blank=True)
    # The hall's digest of its setup and of each match, and the version and time of its last change.
    digests = models.JSONField(default=dict, blank=True)
    mark = models.JSONField(default=list, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=_ONE_SUBJECT, name="a_mirror_has_a_subject")
        ]
