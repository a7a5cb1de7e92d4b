from django.db import models
from django.utils.translation import gettext_lazy as _

from ..rules.names import LONGEST_NAME
from .current import CurrentQuerySet
from .people import Player
from .tournament import Tournament


class Team(models.Model):
    """An entry of one player or two. In doubles, a team of one is waiting for a partner."""

    class Attendance(models.TextChoices):
        EXPECTED = "expected", _("Expected")
        HERE = "here", _("Checked in")
        ABSENT = "absent", _("Absent")
        LEFT = "left", _("Withdrawn")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="teams")
    # A name that the team was entered under, in place of its players' names.
    title = models.CharField(max_length=2 * LONGEST_NAME + 3, blank=True)
    # Derived: the title or the players' names, with a club or number where two would be the same.
    name = models.CharField(max_length=4 * LONGEST_NAME)
    seed = models.PositiveSmallIntegerField()
    attendance = models.CharField(max_length=8, choices=Attendance, default=Attendance.EXPECTED)
    pinned_board = models.PositiveSmallIntegerField(null=True, blank=True)
    # Names such as "Juniors". Each has its own awards.
    categories = models.JSONField(default=list, blank=True)
    # Where places are all that is known of a tournament: its own, and its last stage's tier.
    final_place = models.PositiveSmallIntegerField(null=True, blank=True)
    final_tier = models.CharField(max_length=LONGEST_NAME, blank=True)
    is_current = models.BooleanField(default=True)
    players: "models.ManyToManyField[Player, Member]" = models.ManyToManyField(
        Player, through="Member", related_name="teams"
    )

    objects = CurrentQuerySet.as_manager()

    class Meta:
        ordering = ["seed", "id"]

    def __str__(self) -> str:
        return self.name


class Member(models.Model):
    """A player's place in a team. One who was replaced is kept, but is not current."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.PROTECT, related_name="memberships")
    position = models.PositiveSmallIntegerField(default=0)
    # Has checked in at a meeting's door. The pair is checked in when the partner has too.
    awaits_partner = models.BooleanField(default=False)
    is_current = models.BooleanField(default=True)

    objects = CurrentQuerySet.as_manager()

    class Meta:
        ordering = ["position", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["team", "position"],
                condition=models.Q(is_current=True),
                name="one_player_in_a_position",
            ),
            models.CheckConstraint(condition=models.Q(position__lte=1), name="two_to_a_team"),
        ]
