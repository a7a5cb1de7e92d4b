from django.db import models
from django.utils import timezone

from ..rules.board import BOARD_RADIUS
from .current import CurrentQuerySet
from .fields import SIDE_CHOICES
from .match import Match

PHOTO_NAME_LENGTH = 24


class Round(models.Model):
    """A round as it was entered. Each side uses only the columns that its form needs."""

    class Form(models.TextChoices):
        DISCS = "discs"
        COUNTS = "counts"
        TOTAL = "total"
        POINTS = "points"
        GAME = "game"

    match = models.ForeignKey(Match, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    # A seat, where the referee overruled the turn order.
    starter = models.PositiveSmallIntegerField(null=True, blank=True)
    is_current = models.BooleanField(default=True)
    entered_by = models.CharField(max_length=200)
    entered_at = models.DateTimeField(default=timezone.now)
    # The photo that it was counted from, whose file may have gone since: see queries.photos.
    photo = models.CharField(max_length=PHOTO_NAME_LENGTH, blank=True, default="")

    form_a = models.CharField(max_length=6, choices=Form)
    twenties_a = models.PositiveSmallIntegerField(null=True, blank=True)
    fifteens_a = models.PositiveSmallIntegerField(null=True, blank=True)
    tens_a = models.PositiveSmallIntegerField(null=True, blank=True)
    fives_a = models.PositiveSmallIntegerField(null=True, blank=True)
    total_a = models.PositiveSmallIntegerField(null=True, blank=True)
    points_a = models.PositiveSmallIntegerField(null=True, blank=True)

    form_b = models.CharField(max_length=6, choices=Form)
    twenties_b = models.PositiveSmallIntegerField(null=True, blank=True)
    fifteens_b = models.PositiveSmallIntegerField(null=True, blank=True)
    tens_b = models.PositiveSmallIntegerField(null=True, blank=True)
    fives_b = models.PositiveSmallIntegerField(null=True, blank=True)
    total_b = models.PositiveSmallIntegerField(null=True, blank=True)
    points_b = models.PositiveSmallIntegerField(null=True, blank=True)

    objects = CurrentQuerySet.as_manager()

    class Meta:
        ordering = ["number", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["match", "number"],
                condition=models.Q(is_current=True),
                name="one_current_round_with_a_number",
            ),
            models.CheckConstraint(condition=models.Q(number__gte=1), name="rounds_count_from_1"),
        ]


class Disc(models.Model):
    """A disc at the end of a round: in the hole, or so many mm from the centre."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="discs")
    side = models.CharField(max_length=1, choices=SIDE_CHOICES)
    in_hole = models.BooleanField(default=False)
    x = models.FloatField(null=True, blank=True)
    y = models.FloatField(null=True, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(in_hole=True, x=None, y=None)
                | models.Q(
                    in_hole=False,
                    x__isnull=False,
                    y__isnull=False,
                    x__range=(-BOARD_RADIUS, BOARD_RADIUS),
                    y__range=(-BOARD_RADIUS, BOARD_RADIUS),
                ),
                name="disc_in_the_hole_or_on_the_board",
            ),
        ]


class Shot(models.Model):
    """What the referee saw of one shot: see rules.shots.Shot. The ruling is derived."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="shots")
    round_number = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    moved = models.JSONField(default=dict, blank=True)  # disc number: [x, y], "hole" or "ditch"
    touched = models.JSONField(default=list, blank=True)
    contact = models.BooleanField(default=False)
    penalised = models.BooleanField(default=False)
    is_current = models.BooleanField(default=True)

    objects = CurrentQuerySet.as_manager()

    class Meta:
        ordering = ["round_number", "number", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["match", "round_number", "number"],
                condition=models.Q(is_current=True),
                name="one_current_shot_with_a_number",
            ),
        ]
