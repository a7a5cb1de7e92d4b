from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """The last form that an organizer sent from one page, so that sending it again does nothing."""

    # Digests: of the page's token, and of all that was sent.
    page = models.CharField(max_length=64, primary_key=True)
    form = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    # Where it led, and the [level, text] of each message. Null while it is being carried out.
    answer = models.JSONField(null=True, blank=True)
