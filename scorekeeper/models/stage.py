from collections.abc import Iterable
from copy import copy

from django.db import models
from django.utils.translation import gettext_lazy as _

from ..rules.formats import Format, parse_format
from ..rules.names import LONGEST_NAME
from .current import CurrentQuerySet
from .fields import new_stamp
from .team import Team
from .tournament import Tournament


def tier_name(pool_name: str) -> str:
    """What `Stage.tier_playoffs` calls a pool. A lone pool has no name of its own."""
    return pool_name if len(pool_name) > 1 else pool_name.upper() or "A"


class Stage(models.Model):
    """A part of a tournament, with its rules and the way it is filled from the stage before."""

    class Kind(models.TextChoices):
        ROUND_ROBIN = "round_robin", _("Round robin")
        FIXED_GAMES = "fixed_games", _("A fixed number of games each")
        SWISS = "swiss", _("Swiss")
        ROTATING_PARTNERS = "rotating_partners", _("Rotating partners")
        SINGLE_ELIMINATION = "single_elimination", _("Single elimination")
        DOUBLE_ELIMINATION = "double_elimination", _("Double elimination")

    class Grouping(models.TextChoices):
        SNAKE = "snake", _("Mixed: pools of even strength")
        TIERS = "tiers", _("By rank: the best in A, the next in B")
        SAME_POOLS = "same_pools", _("Each pool carries on by itself")

    class CutBy(models.TextChoices):
        OVERALL = "overall", _("By overall rank")
        PER_POOL = "per_pool", _("So many from each pool")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=LONGEST_NAME)
    kind = models.CharField(max_length=20, choices=Kind)

    # Formats have every number spelled out, so that a changed default rewrites no result.
    format = models.CharField(max_length=60)
    semifinal_format = models.CharField(max_length=60, blank=True)
    final_format = models.CharField(max_length=60, blank=True)
    tiebreaks = models.JSONField(default=list, blank=True)
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    # For a walkover or a bye. Null: a full win.
    walkover_points = models.PositiveSmallIntegerField(null=True, blank=True)
    # Games each, or the slots of a Swiss or of rotating partners.
    slots = models.PositiveSmallIntegerField(null=True, blank=True)
    third_place = models.BooleanField(default=False)
    # A knockout in which those who entered alone play doubles, each with one partner throughout.
    paired_up = models.BooleanField(default=False)
    # Partners go by seed, the first with the last. Otherwise a knockout has the first with the
    # second, and rotating partners are by lot.
    strong_with_weak = models.BooleanField(default=False)
    counts_for_twenties = models.BooleanField(default=True)

    # Each pool's size, from A down. Where given, it overrules the count and the size below.
    pool_sizes = models.JSONField(default=list, blank=True)
    # Without a count, as many pools as keep them within the size; without either, one.
    pool_count = models.PositiveSmallIntegerField(null=True, blank=True)
    pool_size = models.PositiveSmallIntegerField(null=True, blank=True)
    grouping = models.CharField(max_length=12, choices=Grouping, default=Grouping.SNAKE)
    # How many come through (to each tier, where there are tiers). Null: everyone.
    cut = models.PositiveSmallIntegerField(null=True, blank=True)
    cut_by = models.CharField(max_length=8, choices=CutBy, default=CutBy.OVERALL)
    # By the name of a tier, what its bracket has in place of the stage's `cut` (0 for no playoff),
    # `third_place`, `format` or `final_format`: {"B": {"cut": 2}, "C": {"cut": 0}}.
    tier_playoffs = models.JSONField(default=dict, blank=True)

    draw_seed = models.PositiveIntegerField(null=True, blank=True)
    # Lists of team ids, best first, as they had qualified at the draw. A later correction is
    # noticed by comparing with this.
    intake = models.JSONField(default=list, blank=True)
    # Matches take the next free board, rather than one that the draw gave them.
    boards_float = models.BooleanField(default=False)
    is_current = models.BooleanField(default=True)

    objects = CurrentQuerySet.as_manager()

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "position"],
                condition=models.Q(is_current=True),
                name="one_stage_in_a_position",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_bracket(self) -> bool:
        return self.kind in (self.Kind.SINGLE_ELIMINATION, self.Kind.DOUBLE_ELIMINATION)

    @property
    def is_rotating(self) -> bool:
        return self.kind == self.Kind.ROTATING_PARTNERS

    @property
    def has_partners(self) -> bool:
        """Whether a side is two entrants."""
        return self.is_rotating or (self.paired_up and self.is_bracket)

    @property
    def fewest_teams(self) -> int:
        """That it takes to play a match."""
        return 4 if self.has_partners else 2

    def side_size(self, team_size: int) -> int:
        """How many people play on a side, in an event whose entries are of that size."""
        return 2 if self.has_partners else team_size

    def seeded_sides(self, teams: Iterable[int]) -> dict[int, tuple[int, ...]]:
        """A bracket's sides in seed order, each under its first team. Partners stand together."""
        sides = zip(*[iter(teams)] * self.side_size(1), strict=False)
        return {side[0]: side for side in sides}

    @property
    def can_differ_by_tier(self) -> bool:
        return self.is_bracket and self.grouping != self.Grouping.SNAKE

    def for_pool(self, name: str) -> "Stage":
        """The settings as they hold in one pool, only to be read."""
        own = self.tier_playoffs.get(tier_name(name))
        if not own:
            return self
        stage = copy(self)
        stage.tier_playoffs = {}
        if "format" in own:
            stage.semifinal_format = stage.final_format = ""
        for setting, value in own.items():
            setattr(stage, setting, value)
        return stage

    @property
    def match_format(self) -> Format:
        return parse_format(self.format)

    def format_for(self, role: str) -> str:
        special = {
            "semifinal": self.semifinal_format,
            "third_place": self.semifinal_format,
            "final": self.final_format,
            "reset": self.final_format,
        }
        return special.get(role) or self.format


class Pool(models.Model):
    """A group within a stage; in an elimination stage, one bracket."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="pools")
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    # Replaced whenever one of its matches changes.
    stamp = models.BigIntegerField(default=new_stamp)
    is_current = models.BooleanField(default=True)

    objects = CurrentQuerySet.as_manager()

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(
                fields=["stage", "position"],
                condition=models.Q(is_current=True),
                name="one_pool_in_a_position",
            ),
        ]

    def __str__(self) -> str:
        return self.name


class PoolEntry(models.Model):
    class Status(models.TextChoices):
        PLAYING = "playing", _("Playing")
        WALKOVERS = "walkovers", _("Withdrawn, with walkovers for the rest")
        ANNULLED = "annulled", _("Withdrawn, with all games annulled")

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="entries")
    team = models.ForeignKey(Team, models.CASCADE, related_name="entries")
    seed = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    is_current = models.BooleanField(default=True)

    objects = CurrentQuerySet.as_manager()

    class Meta:
        ordering = ["seed"]
        constraints = [
            models.UniqueConstraint(
                fields=["pool", "team"],
                condition=models.Q(is_current=True),
                name="team_once_in_a_pool",
            ),
        ]


class TieDecision(models.Model):
    """The order of teams that nothing else separates. It holds only while just those are level."""

    class Kind(models.TextChoices):
        SHOOT_OUT = "shoot-out", _("Shoot-out")
        RULING = "ruling", _("Ruling")

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="decisions")
    kind = models.CharField(max_length=10, choices=Kind)
    order = models.JSONField()  # team ids, best first
    note = models.CharField(max_length=200, blank=True)
    is_current = models.BooleanField(default=True)

    objects = CurrentQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
