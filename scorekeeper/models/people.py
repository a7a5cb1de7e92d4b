import uuid

from django.contrib.auth.models import AbstractUser
from django.db import models

from ..rules.names import LONGEST_NAME


class Organizer(AbstractUser):
    """The only kind of account. Referees and players come in by link."""


class Player(models.Model):
    """A person, kept from one event to the next on the roster of those events' owner."""

    uid = models.UUIDField(default=uuid.uuid4, editable=False)
    # Null in a kitchen game, whose players are on no roster and are cleared with it.
    owner = models.ForeignKey(Organizer, models.PROTECT, null=True, related_name="players")
    name = models.CharField(max_length=LONGEST_NAME)
    club = models.CharField(max_length=LONGEST_NAME, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "uid"], name="player_once_on_a_roster"),
            models.CheckConstraint(condition=~models.Q(name=""), name="player_has_a_name"),
        ]

    def __str__(self) -> str:
        return self.name
