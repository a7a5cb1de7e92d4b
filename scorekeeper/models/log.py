from django.db import models
from django.utils import timezone

from .match import Match
from .tournament import Tournament

LONGEST_COMMAND_ID = 64


class LogEntry(models.Model):
    """Who did what, and when. It is put into words as it is read, in the reader's language."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    version = models.PositiveBigIntegerField()
    at = models.DateTimeField(default=timezone.now)
    actor = models.CharField(max_length=200)
    action = models.CharField(max_length=32)
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="log")
    details = models.JSONField(default=dict, blank=True)
    # What taking it back would restore, by row id: see services.take_back. Null where it cannot be.
    journal = models.JSONField(null=True, blank=True)
    taken_back = models.BooleanField(default=False)

    class Meta:
        ordering = ["-version", "-id"]
        indexes = [models.Index(fields=["tournament", "-version"], name="log_newest_first")]


class Receipt(models.Model):
    """The first answer to a command, given again if the command is sent again."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="receipts")
    command_id = models.CharField(max_length=LONGEST_COMMAND_ID)
    answer = models.JSONField()
    # What the command did and whose it was, for undo and redo: see queries.history.Note.
    note = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "command_id"], name="a_command_counts_once"),
        ]
