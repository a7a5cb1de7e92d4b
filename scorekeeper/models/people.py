import uuid

from django.contrib.auth.models import AbstractUser
from django.db import models

from ..rules.names import LONGEST_NAME
from .organization import Organization
from .ownership import OwnedQuerySet, after_saving

MOST_EARLIER_NAMES = 20


class Organizer(AbstractUser):
    """The only kind of account. Referees and players come in by link."""


class Player(models.Model):
    """A person, kept from one event to the next on the roster of those events' organization."""

    uid = models.UUIDField(default=uuid.uuid4, editable=False)
    # Null in a kitchen game, whose players are on no roster and are cleared with it.
    organization = models.ForeignKey(
        Organization, models.PROTECT, null=True, blank=True, related_name="players"
    )
    # The organization's owner: see models.ownership.
    owner = models.ForeignKey(Organizer, models.PROTECT, null=True, related_name="players")
    name = models.CharField(max_length=LONGEST_NAME)
    club = models.CharField(max_length=LONGEST_NAME, blank=True)
    # From renames and merges, so that a file with the old spelling still finds this player.
    earlier_names = models.JSONField(default=list, blank=True)

    objects = OwnedQuerySet.as_manager()

    class Meta:
        base_manager_name = "objects"
        constraints = [
            models.UniqueConstraint(fields=["organization", "uid"], name="player_once_on_a_roster"),
            models.CheckConstraint(condition=~models.Q(name=""), name="player_has_a_name"),
        ]

    def __str__(self) -> str:
        return self.name

    def remember_names(self, *names: str) -> None:
        known = dict.fromkeys([*self.earlier_names, *names])
        self.earlier_names = [name for name in known if name != self.name][-MOST_EARLIER_NAMES:]


models.signals.post_save.connect(after_saving, Player)
