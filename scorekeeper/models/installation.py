from django.db import models


class Installation(models.Model):
    """The first organizer's choices for the whole server: one row, made when it is first needed."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    # Null until somebody chooses, so that the default follows the server's address.
    has_kitchen_table = models.BooleanField(null=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_installation")]
