from collections.abc import Sequence
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from ..rules.formats import Format, parse_format
from ..rules.sides import Pair
from .current import CurrentQuerySet
from .fields import SIDE_CHOICES
from .people import Player
from .stage import Pool
from .team import Team
from .tournament import Tournament

# The columns that say who plays a match, side by side.
SIDE_COLUMNS = ("team_a_id", "partner_a_id", "team_b_id", "partner_b_id")


def sides_of(*teams: int | None) -> Pair[tuple[int, ...]]:
    """From the SIDE_COLUMNS: each side's one team, two partners, or nobody yet."""
    return Pair(tuple(filter(None, teams[:2])), tuple(filter(None, teams[2:])))


def side_columns(a: Sequence[int], b: Sequence[int]) -> dict[str, Any]:
    """The reverse of `sides_of`."""
    return dict(zip(SIDE_COLUMNS, [*(*a, None, None)[:2], *(*b, None, None)[:2]], strict=True))


class Match(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        READY = "ready", _("Ready")
        PLAYING = "playing", _("Playing")
        FINISHED = "finished", _("Finished")

    class Declared(models.TextChoices):
        """A result that somebody gave, whatever the rounds say."""

        WALKOVER = "walkover", _("Walkover")
        FORFEIT = "forfeit", _("Forfeit")
        ABSENT = "absent", _("Both absent")
        BYE = "bye", _("Bye")

    class Ending(models.TextChoices):
        PLAYED = "played", _("Played")
        TIME = "time", _("Ended on time")
        WALKOVER = "walkover", _("Walkover")
        FORFEIT = "forfeit", _("Forfeit")
        ABSENT = "absent", _("Both absent")
        BYE = "bye", _("Bye")
        ANNULLED = "annulled", _("Annulled")
        UNNEEDED = "unneeded", _("Not needed")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches")
    pool = models.ForeignKey(Pool, models.CASCADE, related_name="matches")
    slot = models.PositiveSmallIntegerField()
    board = models.PositiveSmallIntegerField(null=True, blank=True)
    format = models.CharField(max_length=60)
    team_a = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="+")
    team_b = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="+")
    # Where people enter alone and play doubles: the second player of each side.
    partner_a = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="+")
    partner_b = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="+")
    is_current = models.BooleanField(default=True)
    # Raised by changes to its own rounds, shots, result or sides, and by nothing else.
    version = models.PositiveIntegerField(default=0)

    # Its place in a bracket: see draws.brackets.BracketMatch.
    key = models.CharField(max_length=16, blank=True)
    section = models.CharField(max_length=8, blank=True)
    step = models.PositiveSmallIntegerField(default=0)
    position = models.PositiveSmallIntegerField(default=0)
    role = models.CharField(max_length=12, blank=True)
    source_a = models.CharField(max_length=24, blank=True)
    source_b = models.CharField(max_length=24, blank=True)

    # At the board. Seats are numbered as in rules.turns.
    first_seat = models.PositiveSmallIntegerField(default=0)
    light_side = models.CharField(max_length=1, choices=SIDE_CHOICES, default="a")
    # In doubles, whether a side's second player has its first seat.
    seats_swapped_a = models.BooleanField(default=False)
    seats_swapped_b = models.BooleanField(default=False)

    declared = models.CharField(max_length=8, choices=Declared, blank=True)
    declared_winner = models.CharField(max_length=1, choices=SIDE_CHOICES, blank=True)
    # How many rounds had been counted when time ran out.
    horn_after = models.PositiveSmallIntegerField(null=True, blank=True)
    # The side that has yet to confirm a result which its opponent entered.
    awaiting = models.CharField(max_length=1, choices=SIDE_CHOICES, blank=True)

    # Derived from all of the above and the rounds, by services.matches.recomputing.
    state = models.CharField(max_length=8, choices=State, default=State.READY)
    ending = models.CharField(max_length=8, choices=Ending, blank=True)
    winner = models.CharField(max_length=1, choices=SIDE_CHOICES, blank=True)
    rounds_played = models.PositiveSmallIntegerField(default=0)
    score_a = models.PositiveIntegerField(default=0)
    score_b = models.PositiveIntegerField(default=0)
    running_a = models.PositiveIntegerField(default=0)  # in the present game
    running_b = models.PositiveIntegerField(default=0)
    points_a = models.PositiveIntegerField(default=0)  # for the standings
    points_b = models.PositiveIntegerField(default=0)
    twenties_a = models.PositiveIntegerField(null=True, default=0)
    twenties_b = models.PositiveIntegerField(null=True, default=0)
    twenties_complete = models.BooleanField(default=True)

    objects = CurrentQuerySet.as_manager()

    class Meta:
        ordering = ["slot", "id"]
        indexes = [models.Index(fields=["tournament", "board"], name="matches_by_board")]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(team_a=None)
                | models.Q(team_b=None)
                | ~models.Q(team_a=models.F("team_b")),
                name="no_team_plays_itself",
            ),
            models.CheckConstraint(
                condition=models.Q(winner="") | models.Q(state="finished"),
                name="only_a_finished_match_has_a_winner",
            ),
            models.UniqueConstraint(
                fields=["pool", "key"],
                condition=models.Q(is_current=True) & ~models.Q(key=""),
                name="one_match_in_a_bracket_place",
            ),
        ]

    @property
    def match_format(self) -> Format:
        return parse_format(self.format)

    @property
    def sides(self) -> Pair[tuple[int, ...]]:
        return sides_of(self.team_a_id, self.partner_a_id, self.team_b_id, self.partner_b_id)

    @property
    def has_partners(self) -> bool:
        return bool(self.partner_a_id or self.partner_b_id)

    @property
    def is_finished(self) -> bool:
        return self.state == self.State.FINISHED


class Appearance(models.Model):
    """Who really played a match, fixed when its first score is entered."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="appearances")
    side = models.CharField(max_length=1, choices=SIDE_CHOICES)
    position = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="appearances")
    is_current = models.BooleanField(default=True)

    objects = CurrentQuerySet.as_manager()

    class Meta:
        ordering = ["side", "position"]
        constraints = [
            models.UniqueConstraint(
                fields=["match", "side", "position"],
                condition=models.Q(is_current=True),
                name="one_player_in_a_seat",
            ),
        ]
