from django.db import models

LONGEST_PLACE = 300


class Mirrored(models.Model):
    """What a tournament or a meeting needs in order to stand on two installations."""

    # The same at both ends. Null until it is first mirrored.
    mirror_uid = models.UUIDField(null=True, blank=True, db_index=True)
    # The other end is in charge, so this one takes no change. `run_at` says where that is.
    is_mirror = models.BooleanField(default=False)
    run_at = models.CharField(max_length=LONGEST_PLACE, blank=True)
    # When the other end was last heard from, once that is a while ago.
    quiet_since = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True
