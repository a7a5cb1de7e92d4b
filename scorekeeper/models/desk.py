"""What the boards tell the desk."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .current import CurrentQuerySet
from .fields import SIDE_CHOICES
from .match import Match
from .people import Player


class Incident(models.Model):
    """A breach of seated play."""

    class Breach(models.TextChoices):
        LEFT_CHAIR = "left-chair", _("Left the chair")
        MOVED_CHAIR = "moved-chair", _("Moved the chair")
        MOVED_TABLE = "moved-table", _("Moved the table")
        MOVED_BOARD = "moved-board", _("Moved the board")

    class Penalty(models.TextChoices):
        WARNING = "warning", _("Warning")
        SHOT = "shot", _("Loss of the shot")
        FORFEIT = "forfeit", _("Forfeit of the match")

    match = models.ForeignKey(Match, models.CASCADE, related_name="incidents")
    round_number = models.PositiveSmallIntegerField()
    side = models.CharField(max_length=1, choices=SIDE_CHOICES)
    player = models.ForeignKey(Player, models.PROTECT, related_name="incidents")
    breach = models.CharField(max_length=12, choices=Breach)
    penalty = models.CharField(max_length=8, choices=Penalty)
    at = models.DateTimeField(default=timezone.now)
    is_current = models.BooleanField(default=True)

    objects = CurrentQuerySet.as_manager()

    class Meta:
        ordering = ["id"]


class Alert(models.Model):
    """Something at a board that needs an organizer, until one closes it."""

    class Kind(models.TextChoices):
        CALL = "call", _("The organizer is called")
        CONFLICT = "conflict", _("Two devices disagree")
        DISPUTE = "dispute", _("A player disputes the result")
        CHANGED = "changed", _("A player changed the score")

    match = models.ForeignKey(Match, models.CASCADE, related_name="alerts")
    kind = models.CharField(max_length=8, choices=Kind)
    raised_by = models.CharField(max_length=200)
    detail = models.CharField(max_length=300, blank=True)
    at = models.DateTimeField(default=timezone.now)
    is_open = models.BooleanField(default=True)

    class Meta:
        ordering = ["id"]
